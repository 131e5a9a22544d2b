"""Large, regular text files: the first rows show the layout, and NumPy reads the body in one go.

Anything irregular gives None, and the file is then read cell by cell, with the same result.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.data.columns import Column
from hcteach.reading.grid import SPACES, Grid
from hcteach.reading.margins import TOTAL
from hcteach.reading.matrix_labels import Labelled, labelled
from hcteach.reading.numbers import find_decimal, is_number, is_word
from hcteach.reading.outline import Outline, find_outline
from hcteach.reading.source import Source
from hcteach.reading.table import Table, table_of, table_of_cells

_HEAD_LINES = 120
_FEWEST_LINES = 2 * _HEAD_LINES
_SWAP_MARKS = str.maketrans(".,", ",.")

MakeGrid = Callable[[Source], Grid]


def bulk_table(
    source: Source, make_grid: MakeGrid, header: Any, decimal: str | None
) -> Table | None:
    """The table of points in a large file."""
    if lines := _lines(source):
        with suppress(ValueError):
            grid = make_grid(source._replace(content="\n".join(lines[:_HEAD_LINES])))
            outline = find_outline(grid, header)
            first, last = outline.body[0].number, outline.body[-1].number
            is_unbroken = (last, len(outline.body)) == (_HEAD_LINES, last - first + 1)
            if is_unbroken and _is_plain(source, grid):
                return _table(grid, outline, lines[first - 1 :], decimal)
    return None


def bulk_matrix(
    source: Source, make_grid: MakeGrid, decimal: str | None
) -> tuple[Labelled, Floats, str] | None:
    """The labels, numbers and decimal mark of a large, full square with nothing around it."""
    if lines := _lines(source):
        with suppress(ValueError):
            grid = make_grid(source._replace(content="\n".join([*lines[:2], lines[-1]])))
            if len(grid.rows) == 3 and _is_plain(source, grid):
                return _matrix(grid, lines, decimal)
    return None


def _lines(source: Source) -> list[str]:
    if isinstance(source.content, bytes):
        return []
    text = source.content
    lines = (text.replace("\r\n", "\n") if "\r" in text else text).split("\n")
    while lines and not lines[-1].strip():
        lines.pop()
    return lines if len(lines) >= _FEWEST_LINES else []


def _is_plain(source: Source, grid: Grid) -> bool:
    """Whether NumPy will divide the lines as the csv module does."""
    text = str(source.content)
    has_padded_quote = '"' in text and grid.separator != SPACES and f'{grid.separator} "' in text
    has_late_comment = "#" in text and text.count("\n#") > sum(
        r.cells[0][:1] == "#" for r in grid.rows if r.number > 1
    )
    return grid.separator != "|" and not has_padded_quote and not has_late_comment


def _load(lines: list[str], grid: Grid, dtype: Any, decimal: str = ".", only: Any = None) -> Any:
    """An array with a row per line. A decimal comma swaps the two marks in text cells too."""
    separator = None if grid.separator == SPACES else grid.separator
    if decimal == ",":
        lines = "\n".join(lines).translate(_SWAP_MARKS).split("\n")
        separator = separator and separator.translate(_SWAP_MARKS)
    rows = np.loadtxt(lines, dtype, None, separator, usecols=only, ndmin=1, quotechar='"')
    if len(rows) != len(lines):
        raise ValueError("There are blank lines, or line breaks in cells.")
    return rows


def _texts(cells: Any, decimal: str = ".") -> list[str]:
    texts = cells.tolist()
    if decimal == ",":
        texts = "\n".join(texts).translate(_SWAP_MARKS).split("\n")
    return list(map(str.strip, texts))


def _table(grid: Grid, outline: Outline, lines: list[str], decimal: str | None) -> Table | None:
    head, width = table_of(grid, outline, decimal), len(outline.body[0].cells)
    clean = {
        c.position: c for c in head.columns if c.values is not None and np.isfinite(c.values).all()
    }
    shows_decimal = any(np.fmod(c.values, 1).any() for c in clean.values() if c.values is not None)
    try:
        kinds = [("", float if position in clean else object) for position in range(width)]
        rows = _load(lines, grid, kinds, head.decimal)
        fields, swapped = [rows[name] for name in rows.dtype.names], head.decimal
        if not shows_decimal and any((np.rint(fields[at]) != fields[at]).any() for at in clean):
            raise ValueError("The decimal mark has to be found from the whole file.")
    except ValueError:  # a cell further down is no plain number
        clean, shows_decimal, swapped = {}, False, "."
        rows = _load(lines, grid, [("", object)] * width)
        fields = [rows[name] for name in rows.dtype.names]
    cells = {at: _texts(field, swapped) for at, field in enumerate(fields) if at not in clean}

    def read_texts(position: int) -> list[str]:
        return _texts(_load(lines, grid, object, only=position))

    numbers = outline.body[0].number + np.arange(len(lines))
    table = table_of_cells(
        grid, outline, cells, numbers, head.decimal if shows_decimal else decimal
    )
    columns: list[Column] = table.columns
    for position, column in clean.items():
        values = np.where(np.isfinite(fields[position]), fields[position], np.nan)
        columns.append(replace(column, values=values, read_texts=partial(read_texts, position)))
    columns.sort(key=lambda column: column.position)
    return table if clean or _has_no_margins(table) else None


def _has_no_margins(table: Table) -> bool:
    """Whether a row that has no number is an object all the same: not blank, a rule or a note."""
    gaps = [np.isnan(column.values) for column in table.columns if column.values is not None]
    bare = np.flatnonzero(np.all(gaps, axis=0)).tolist()
    texts = ("".join(column.texts[row] for column in table.columns) for row in bare)
    return len(table.rows) - 1 not in bare and all(text[:1].isalnum() for text in texts)


def _matrix(
    grid: Grid, lines: list[str], decimal: str | None
) -> tuple[Labelled, Floats, str] | None:
    first, second, last = grid.rows
    has_corner = not first.cells[0] and is_number(last.cells[-1])
    has_header = has_corner or all(map(is_word, first.cells[1:]))
    margin = len(last.cells) - (len(lines) - has_header)
    is_labelled = has_corner or (is_word(second.cells[0]) and is_word(last.cells[0]))
    if margin != is_labelled or TOTAL.fullmatch(last.cells[0]):
        return None
    body = lines[has_header:]
    decimal = decimal or find_decimal(
        [second.cells[margin:], last.cells[margin:]], grid.separator, grid.name
    )
    rows = _load(
        body, grid, [("label", object, (margin,)), ("entries", float, (len(body),))], decimal
    )
    if not np.isfinite(rows["entries"]).all():
        return None
    names = _texts(rows["label"][:, 0], decimal) if margin else None
    matrix = labelled(
        grid, first if has_header else None, names, [last._replace(cells=last.cells[margin:])], []
    )
    order = matrix.column_order or slice(None)
    return matrix, rows["entries"][:, order], decimal
