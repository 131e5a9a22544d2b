"""Take the labels off a proximity matrix: a header, a first column, both, or PHYLIP's names."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from hcteach.data.columns import listed
from hcteach.reading.grid import SPACES, Grid, Row
from hcteach.reading.margins import TOTAL, filled, skipped_note, with_whole_name, without_footnotes
from hcteach.reading.numbers import is_number, is_word, parse_number

_PHYLIP_NAME = re.compile(r"(\S{10})(\d+\.\d+)")  # a name of ten characters touches its number


class Labelled(NamedTuple):
    """A matrix apart from its labels.

    Attributes
    ----------
    rows, margin
        The rows of entries, and how many cells were taken from the left of each.
    labels, columns
        The objects in the order of the rows, and the names in the header.
    column_order
        For each object, its column, if the header has another order than the rows.
    """

    rows: list[Row]
    margin: int
    labels: list[str] | None
    columns: list[str] | None
    column_order: list[int] | None
    notes: list[str]


def split_labels(grid: Grid, has_labels: bool | None, similarities: bool) -> Labelled:
    """``has_labels`` says whether the first column holds labels, where numbers leave it unclear."""
    rows = _without_totals(without_footnotes(grid.rows))
    start = next((i for i, row in enumerate(rows) if any(map(is_number, row.cells))), None)
    if start is None:
        raise ValueError(f"{grid.name} has no rows of numbers.")
    start += _details_above(rows[start:])
    above, body, header = rows[:start], rows[start:], None
    used = {row.number for row in body}
    if phylip := _phylip_rows(grid, body):
        body, has_labels, above = phylip, True, []
    elif has_labels is not False and _is_header_of_numbers(body):
        header, body, above = body[0], body[1:], []
    if grid.separator == SPACES:
        body = [with_whole_name(row) for row in body]
    header = header or _header_of_words(above, body)
    if has_labels is None:
        has_labels = _has_row_labels(grid, header, body)
    if has_labels and above and above[-1] is not header:
        candidate = with_whole_name(above[-1]) if grid.separator == SPACES else above[-1]
        if _is_first_object(candidate, header, body, similarities):
            body = [candidate, *body]

    names = [row.cells[0] for row in body] if has_labels else None
    entries = [Row(number, cells[has_labels:]) for number, cells in body]
    used |= {body[0].number, header.number if header else 0}
    return labelled(grid, header, names, entries, [r for r in grid.rows if r.number not in used])


def labelled(
    grid: Grid, header: Row | None, names: list[str] | None, entries: list[Row], skipped: list[Row]
) -> Labelled:
    """Match a header to the labels of the rows."""
    columns = header and _column_names(header, names, entries)
    sources = ["the first column"] * bool(names) + ["the header"] * bool(columns)
    notes = [f"Labels: {' and '.join(sources) or 'none, so objects are numbered from 1'}."]
    labels, order = _aligned(grid, names, columns, notes)
    return Labelled(
        entries, int(bool(names)), labels, columns, order, notes + skipped_note(skipped)
    )


def _without_totals(rows: list[Row]) -> list[Row]:
    if len(rows) > 1 and TOTAL.fullmatch(rows[-1].cells[0]):
        rows = rows[:-1]
    for row in rows[:10]:
        if len(filled(row)) > 2 and TOTAL.fullmatch(filled(row)[-1]):
            is_short = len(row.cells) < len(rows[-1].cells)  # it has no corner
            end = row.cells.index(filled(row)[-1])
            return [Row(r.number, r.cells[: end + (is_short and r is not row)]) for r in rows]
    return rows


def _details_above(rows: list[Row]) -> int:
    """How many rows to pass over, if details such as "Year,2024" stand above a header."""
    narrow = len(list(takewhile(lambda row: len(filled(row)) <= 2, rows)))
    wordy = len(list(takewhile(lambda row: not any(map(is_number, row.cells)), rows[narrow:])))
    return narrow + wordy if wordy and narrow + wordy < len(rows) else 0


def _phylip_rows(grid: Grid, rows: list[Row]) -> list[Row]:
    """If the first row is PHYLIP's count of objects, their rows, each joined to its overflow."""
    first, *rest = rows
    if len(filled(first)) != 1 or not first.cells[0].isdecimal() or not rest:
        return []
    count = int(first.cells[0])
    if is_number(rest[0].cells[0]):
        return (
            rest
            if count == len(rest) and len(filled(rest[0])) in (1, count + 1) and count > 1
            else []
        )
    objects: list[Row] = []
    for number, cells in rest:
        if touching := _PHYLIP_NAME.fullmatch(cells[0]):
            cells = cells if is_number(cells[0]) else [*touching.groups(), *cells[1:]]
        if is_number(cells[0]) and len(rest) > count:
            objects[-1].cells.extend(cells)
        else:
            objects.append(Row(number, list(cells)))
    if len(objects) != count:
        raise ValueError(
            f"Row {first.number} of {grid.name} announces {count} objects, as in a PHYLIP file, "
            f"but {len(objects)} follow. Correct it, or use skip_rows={first.number}."
        )
    return objects


def _counts(cells: Sequence[str]) -> bool:
    return any(list(cells) == [str(n + start) for n in range(len(cells))] for start in (0, 1))


def _is_header_of_numbers(rows: list[Row]) -> bool:
    first, *rest = rows
    has_corner = not is_number(first.cells[0])
    names = [cell for cell in first.cells[has_corner:] if cell]
    if len(names) < 2 or len(set(names)) < len(names) or not rest:
        return False
    firsts = {row.cells[0] for row in rest}
    if not all(map(is_number, names)):  # a header if it names the rows, or has a name for each
        fits_bare_rows = len(filled(first)) == len(rest) and not any(map(is_word, firsts))
        return fits_bare_rows or len(set(names) & firsts) >= max(2, len(names) - 1)
    if not all(map(str.isdecimal, names)):
        return False
    if has_corner and first.cells[0] and len(first.cells) == len(rest):
        return not any(map(is_word, firsts))
    name_the_rows = len(set(names) ^ firsts) <= 2 * _counts(names)
    if has_corner:
        # A square with a blank diagonal also repeats its first row as its first column.
        diagonal = [row.cells[i : i + 1] for i, row in enumerate(rest, 1)]
        return name_the_rows and (
            _counts(names) or bool(first.cells[0]) or any(c and is_number(c[0]) for c in diagonal)
        )
    widest = max(len(filled(row)) for row in rest)
    return (name_the_rows and widest > len(names)) or (
        _counts(names) and len(rest) == widest == len(names)
    )


def _header_of_words(above: list[Row], body: list[Row]) -> Row | None:
    """The row that repeats the most labels, or else the last that has a name for each column."""
    firsts = {row.cells[0].casefold() for row in body}
    widths = range(len(body), len(body) + 3)

    def merit(row: Row) -> tuple[int, bool, int]:
        names = filled(row)
        return len(firsts & {n.casefold() for n in names}), len(set(names)) in widths, -row.number

    best = max((row for row in above if len(filled(row)) > 1), key=merit, default=None)
    if best and len(filled(body[0])) == 2 and body[0].cells[0].count(" ") and not merit(best)[0]:
        return None
    return best if best and any(merit(best)[:2]) else None


def _has_row_labels(grid: Grid, header: Row | None, body: list[Row]) -> bool:
    firsts = [row.cells[0] for row in body]
    words, widest = sum(map(is_word, firsts)), max(len(filled(row)) for row in body)
    if words and (words > sum(map(is_number, firsts)) or widest == len(body) + 1):
        return True
    if header:
        names = filled(header)
        has_room = not header.cells[0] or is_word(header.cells[0]) or widest > len(names)
        return (
            has_room
            and len(set(firsts) - set(names)) <= (len(firsts) > 2)
            and len(set(firsts)) == len(firsts)
        )
    if not _counts(firsts):
        return False
    if (
        len(body) >= 4
        and [len(filled(row)) for row in body] == list(range(1, len(body) + 1))
        and firsts[0] == "1"
    ):
        raise ValueError(
            f"The first column of {grid.name} runs 1, 2, 3... It could be labels (labels=True) or "
            "part of the matrix (labels=False). Say which."
        )
    return widest == len(body) + 1


def _is_first_object(row: Row, header: Row | None, body: list[Row], similarities: bool) -> bool:
    """A lower triangle that has no diagonal starts with a label alone, which looks like a title."""
    if header:
        return bool(row.cells[0]) and row.cells[0] in header.cells
    entries = [list(filter(is_number, below.cells[1:])) for below in body]
    if any(map(is_word, row.cells[1:])) or list(map(len, entries)) != list(range(1, len(body) + 1)):
        return False

    def values(cells: list[str]) -> set[float]:
        return {parse_number(cell.replace(",", ".")) or 0.0 for cell in cells}

    edge = values([cells[-1] for cells in entries])
    return edge != {max(values(entries[-1]) | {1.0}) if similarities else 0.0}


def _column_names(header: Row, names: list[str] | None, entries: list[Row]) -> list[str]:
    columns = filled(header)
    if names is None:
        return columns[1:] if columns[0] == "#" else columns
    if " ".join(columns).endswith(" ".join(names)):
        return names
    has_corner = header.cells[0] and header.cells[0] not in names
    widest = max(len(row.cells) for row in entries)
    return (
        columns[1:]
        if has_corner and (len(header.cells) > widest or len(columns) > len(names))
        else columns
    )


def _aligned(
    grid: Grid, rows: list[str] | None, columns: list[str] | None, notes: list[str]
) -> tuple[list[str] | None, list[int] | None]:
    """The labels, and each one's column if the header's order is not that of the rows."""
    if rows is None or columns is None:
        return rows or columns, None
    down, across = rows, columns
    if set(down) != set(across):  # R and others change case and punctuation in a header
        down, across = (
            [re.sub(r"\W|_", "", name.casefold()) for name in n] for n in (rows, columns)
        )
    if down == across or down[:-1] == across or down[1:] == across:
        return rows, None
    if sorted(down) == sorted(across):
        position = {name: index for index, name in enumerate(across)}
        return rows, [position[name] for name in down]
    # A triangle that has no diagonal may leave out its empty row and its empty column.
    if across[1:] in (down, down[:-1]):
        return [columns[0], *rows], None
    if across[:-1] in (down, down[1:]):
        return [*rows, columns[-1]], None
    if not set(down) & set(across):
        notes.append("The header repeats none of the labels, so the columns are taken in order.")
        return rows, None
    strays = [
        name
        for name, key in zip(rows + columns, down + across, strict=True)
        if (key in down) != (key in across)
    ]
    raise ValueError(
        f"In {grid.name}, each label must name one row and one column, but these do not: "
        f"{listed(strays or rows)}."
    )
