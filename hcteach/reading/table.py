"""The body of a table of points, column by column."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Integers
from hcteach.data.columns import Column, has_leading_zeros, listed
from hcteach.reading import numbers
from hcteach.reading.grid import Grid
from hcteach.reading.margins import skipped_note
from hcteach.reading.outline import Outline

_CELLS_WEIGHED = 50


@dataclass
class Table:
    """Columns of equal length, each row's number in the file, and notes on what was skipped."""

    name: str
    columns: list[Column]
    rows: Integers
    decimal: str
    notes: list[str]

    def find(self, wanted: Any) -> Column:
        """The column with this heading, in any letter case, or with this number from 1."""
        keys: list[Callable[[Column], str]] = [lambda c: c.name, lambda c: str(c.position + 1)]
        for key in keys if isinstance(wanted, str) else keys[::-1]:
            for fold in (str, lambda text: "".join(text.casefold().split())):
                found = [
                    column for column in self.columns if fold(key(column)) == fold(str(wanted))
                ]
                if len(found) == 1:
                    return found[0]
                if found:
                    places = listed(column.position + 1 for column in found)
                    raise ValueError(f"Columns {places} are all called {wanted!r}. Give a number.")
        raise ValueError(
            f"{self.name} has no column {wanted!r}. Give a number from 1 to {len(self.columns)}, "
            f"or one of: {', '.join(column.name for column in self.columns[:40])}."
        )

    def find_all(self, wanted: Any) -> list[Column]:
        """The columns named by a list, or the one named by a heading or a number."""
        is_list = isinstance(wanted, Iterable) and not isinstance(wanted, str)
        return list(dict.fromkeys(map(self.find, wanted if is_list else [wanted])))

    def place(self, row: int, column: Column) -> str:
        """A cell's place in words."""
        name = f"column {column.heading!r}" if column.heading else column.name
        return f"Row {self.rows[row]}, {name} of {self.name}"


def table_of(grid: Grid, outline: Outline, decimal: str | None) -> Table:
    """Sort the cells into columns, and read the numbers in those that hold mostly numbers."""
    body = outline.body
    cells = dict(enumerate(zip(*(row.cells for row in body), strict=True)))
    rows = np.array([row.number for row in body])
    return table_of_cells(grid, outline, cells, rows, decimal)


def table_of_cells(
    grid: Grid,
    outline: Outline,
    cells: Mapping[int, Sequence[str]],
    rows: Integers,
    decimal: str | None,
) -> Table:
    """Like `table_of`, for cells that are in columns already, by position."""
    header, body = outline
    samples = {position: _measurements(texts) for position, texts in cells.items()}
    numeric = [cells[position] for position, sample in samples.items() if sample]
    decimal = decimal or numbers.find_decimal(numeric, grid.separator, grid.name)
    columns = []
    for position, texts in cells.items():
        sample = samples[position]
        heading = header and " ".join(header.cells[position].split())
        values = numbers.parse_numbers(texts, decimal) if sample else None
        if heading or any(texts):
            read_texts = partial(tuple, texts)
            columns.append(Column(position, heading, values, read_texts, has_leading_zeros(sample)))
    used = {row.number for row in body} | {header.number if header else 0}
    notes = skipped_note(row for row in grid.rows if row.number not in used)
    return Table(grid.name, columns, rows, decimal, notes)


def _measurements(texts: Sequence[str]) -> list[str]:
    """Some numbers from a column in which at least half the cells are meant as numbers; or none."""
    for sample in (texts[:: max(1, len(texts) // _CELLS_WEIGHED)], texts):
        if present := [cell for cell in sample if not numbers.is_missing(cell)]:
            break
    measured = [cell for cell in present if numbers.is_measurement(cell)]
    return measured if 2 * len(measured) >= len(present) else []
