"""Random tables and matrices, saved in random ways, give their own numbers or a refusal."""

import csv
import io

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

import hcteach as hc
from hcteach.reading import bulk
from tests.reading.test_grid import workbook

NAMES = ["ant", "João", "NA", "Rio, RJ", "O'Neil (x)", "007", "=1+1", "a;b", 'the "one"']
amounts = st.integers(1, 999_99).map(lambda cents: cents / 100)


@st.composite
def saving(draw):
    """A function that writes rows as some program or person would."""
    separator = draw(st.sampled_from([",", ";", "\t", "xlsx"]))
    decimal, end = draw(st.sampled_from(".,")), draw(st.sampled_from(["\n", "\r\n", "\r"]))
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]))
    above = draw(st.sampled_from([[], [["Field survey"]], [["Field survey"], []]]))
    below = draw(st.sampled_from([[], [[], []], [[], ["Collected by us"]]]))
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    spare = draw(st.integers(0, 1))

    def save(rows):
        rows = above + rows + below
        if separator == "xlsx":
            return workbook(S=[[f" {c}" if c == "=1+1" else c for c in row] for row in rows])
        width, text = max(map(len, rows)) + spare, io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting).writerows(
            [c if isinstance(c, str) else f"{c:g}".replace(".", decimal) for c in row]
            + [""] * (width - len(row))
            for row in rows
        )
        return text.getvalue().encode(encoding)

    return save


@settings(max_examples=120)
@given(st.data(), st.integers(3, 6), st.integers(1, 3), st.booleans(), saving())
def test_a_table_survives_any_way_of_saving(data, count, width, has_labels, save):
    assume(has_labels or width > 1)  # a lone column of 1,5 is refused as ambiguous
    row = st.lists(amounts | amounts.map(lambda x: -x), min_size=width, max_size=width)
    points = data.draw(st.lists(row, min_size=count, max_size=count))
    labels = data.draw(st.permutations(NAMES))[:count]
    rows = [["name", *"xyz"[:width]], *([a, *p] for a, p in zip(labels, points, strict=True))]
    content = save([row[1 - has_labels :] for row in rows])
    read = hc.read_points(content, keep_totals=True, quiet=True)
    assert read.points.tolist() == points
    assert read.given_labels == (tuple(labels) if has_labels else None)


@settings(max_examples=120)
@given(st.data(), st.integers(3, 6), st.booleans(), st.booleans(), saving())
def test_a_matrix_survives_any_layout(data, count, has_header, has_labels, save):
    size = count * (count - 1) // 2
    pairs = data.draw(st.lists(amounts, min_size=size, max_size=size))
    labels = data.draw(st.permutations(NAMES))[:count]
    is_kept = data.draw(st.sampled_from([np.greater_equal, np.less_equal, np.add]))
    order = data.draw(st.permutations(range(count))) if has_header and has_labels else range(count)
    square = squareform(pairs).tolist()
    rows = [
        [labels[i]] * has_labels + [square[i][j] if is_kept(i + 1, j + 1) else "" for j in order]
        for i in range(count)
    ]
    header = [[""] * has_labels + [labels[j] for j in order]] * has_header
    read = hc.read_distances(save(header + rows), quiet=True)
    assert read.condensed().tolist() == pairs
    assert read.given_labels == (tuple(labels) if has_header or has_labels else None)


def outcome(read, text, **options):
    try:
        data = read(text, quiet=True, **options)
    except ValueError as error:
        return str(error)
    numbers = data.pairs if data.points is None else data.points
    return data.labels, data.features, data.notes, numbers.tolist()


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize(
    "late_row",
    [
        *("z|1.5|2|k", "z|NA|2|k", "z||2|k", "z|inf|2|k", "z|1.5|2.125|k", "p1|1|2|k"),
        *("z|1.5", "z|1|2|k|3", "", "|||", "---|---|---|---", "Source:|||", "Total|9|9|k"),
        *('"z.z,z"|1|2|k', '"z|1|2|k', "# z|1|2|k"),
    ],
)
def test_a_large_table_reads_in_bulk_as_it_does_cell_by_cell(separator, late_row, monkeypatch):
    rows = ["Survey", "name|x|y|kind", *(f"p{i}|{i % 17}.25|{i % 7}|k" for i in range(240))]
    for lines in ([*rows, late_row], [*rows, late_row, "end|1|2|k"]):
        text = "\r\n".join(lines).replace("|", separator)
        text = text.replace(".", ",") if separator == ";" else text
        in_bulk = outcome(hc.read_points, text, drop_incomplete=True)
        with monkeypatch.context() as patch:
            patch.setattr(bulk, "_FEWEST_LINES", 10**9)
            assert in_bulk == outcome(hc.read_points, text, drop_incomplete=True)


@pytest.mark.parametrize("has_header", [False, True])
@pytest.mark.parametrize("has_labels", [False, True])
def test_a_large_square_is_read_in_bulk(has_header, has_labels, monkeypatch):
    monkeypatch.setattr("hcteach.reading.files.split_labels", None)
    square = np.abs(np.subtract.outer(*[np.arange(240) ** 2 / 4] * 2))
    step = -1 if has_header and has_labels else 1
    names = [f"p.{i}" for i in range(240)]
    rows = [[""] * has_labels + names[::step]] * has_header + [
        [name] * has_labels + [str(d).replace(".", ",") for d in row[::step]]
        for name, row in zip(names, square.tolist(), strict=True)
    ]
    data = hc.read_distances("\n".join(map(";".join, rows)), quiet=True)
    assert np.array_equal(data.distances(), square)
    assert data.given_labels == (tuple(names) if has_header or has_labels else None)
