"""The numbers of a proximity matrix, whether it is square or one triangle."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.reading import numbers
from hcteach.reading.grid import Grid
from hcteach.reading.matrix_labels import Labelled

_NO_ENTRY = (
    "",
    "-",
    "–",
    "—",
    "x",
    "X",
    "*",
    ".",
    "NA",
    "NaN",
    "nan",
)  # on the diagonal, or beyond it


def matrix_values(
    grid: Grid, matrix: Labelled, decimal: str | None
) -> tuple[Floats | list[Floats], str]:
    """A square array or the rows of a triangle, as `Dataset` takes them; and the decimal mark."""
    texts = [row.cells for row in matrix.rows]
    decimal = decimal or numbers.find_decimal(texts, grid.separator, grid.name)
    values = [numbers.parse_numbers(cells, decimal) for cells in texts]

    def refuse(row: int, position: int) -> ValueError:
        cell = texts[row][position] if position < len(texts[row]) else ""
        names = matrix.columns or ()
        name = repr(names[position]) if position < len(names) else position + matrix.margin + 1
        return ValueError(
            f"Row {matrix.rows[row].number}, column {name} of {grid.name} "
            f"{numbers.fault(cell, decimal)}. Every pair needs a number."
        )

    spans = [_span(cells) for cells in texts]
    for row, (start, end) in enumerate(spans):
        for position in start + np.flatnonzero(np.isnan(values[row][start:end])):
            if texts[row][position] not in _NO_ENTRY:
                raise refuse(row, int(position))

    lengths = [end - start for start, end in spans]
    steps = {after - before for before, after in pairwise(lengths)}
    if steps in ({1}, {-1}, set()) and min(lengths) <= 1 and matrix.column_order is None:
        triangle = [row[start:end] for row, (start, end) in zip(values, spans, strict=True)]
        for row, entries in enumerate(triangle):
            if np.isnan(entries).any():
                raise refuse(row, spans[row][0] + int(np.isnan(entries).argmax()))
        return triangle, decimal

    count = len(values)
    _check_square(grid, matrix, [end for _, end in spans])
    square = np.full((count, count), np.nan)
    for row, entries in enumerate(values):
        square[row, : len(entries)] = entries[:count]
    order = matrix.column_order or list(range(count))
    square = square[:, order]
    gaps = np.isnan(square) & ~np.eye(count, dtype=bool)
    if gaps.any():
        # In a triangle, even a shuffled one, each pair is given once; in a square, twice.
        is_triangle = (gaps | gaps.T).sum() > count * (count - 1) / 2
        wrong = gaps & gaps.T if is_triangle else gaps
        if is_triangle and np.triu(gaps).sum() > np.tril(gaps).sum():
            wrong = np.tril(wrong)
        if wrong.any():
            row, column = np.argwhere(wrong)[0].tolist()
            raise refuse(row, order[column])
        square = np.where(gaps, square.T, square)
    return square, decimal


def _span(cells: Sequence[str]) -> tuple[int, int]:
    """Where a row's entries start and end."""
    start, end = 0, len(cells)
    while end and cells[end - 1] in _NO_ENTRY:
        end -= 1
    while start < end and cells[start] in _NO_ENTRY:
        start += 1
    return start, end


def _check_square(grid: Grid, matrix: Labelled, ends: list[int]) -> None:
    count = len(ends)
    if len(set(ends)) == 1 and ends[0] != count and count > 1:
        raise ValueError(
            f"{grid.name} has {count} rows of {ends[0]} numbers, but a matrix is square or one "
            "triangle. If the rows are objects and the columns features, use hc.read_points. If "
            "the first column holds labels, use labels=True."
        )
    for row, end in zip(matrix.rows, ends, strict=True):
        if end > count:
            raise ValueError(
                f"Row {row.number} of {grid.name} has {end} numbers, but there are {count} rows. "
                "Give a square matrix or one triangle of it."
            )
