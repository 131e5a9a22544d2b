"""What surrounds a table without being part of it: rules, comments, footnotes and totals."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from hcteach.core.arithmetic import whole_number
from hcteach.data.columns import listed
from hcteach.reading.grid import Grid, Row
from hcteach.reading.numbers import is_word

TOTAL = re.compile(r"((grand|sub)[ -]?)?(total|totals|totais|sum|soma)( geral)?:?", re.IGNORECASE)
"""The name of a row or a column that adds up the others."""

_RULE = re.compile(r"(:?[-=_]{3,}:?[+ ]?)+|```\w*")  # as in Markdown
_FOOTNOTE = re.compile(r"(source|fonte|notes?|notas?|obs\.?) ?:|[*#†]", re.IGNORECASE)


def filled(row: Row) -> list[str]:
    """The cells of a row that are not blank."""
    return list(filter(None, row.cells))


def is_comment(row: Row) -> bool:
    """Whether a row starts with a # and a space, unlike the label #1 and the error #N/A."""
    return row.cells[0] == "#" or row.cells[0].startswith("# ")


def with_whole_name(row: Row) -> Row:
    """Where spaces separate cells, a name such as Rio de Janeiro has to be put together again."""
    words = list(takewhile(is_word, row.cells))
    return Row(row.number, [" ".join(words), *row.cells[len(words) :]]) if words else row


def tidied(grid: Grid, skip_rows: int | Iterable[int]) -> Grid:
    """A grid without its rules, its empty columns at the left, and the rows that the user names."""
    named = skip_rows if isinstance(skip_rows, Iterable) else [skip_rows]
    skipped = {whole_number(number, "A row to skip", 1) for number in named}
    rows = [
        row
        for row in grid.rows
        if row.number not in skipped and not all(map(_RULE.fullmatch, filter(None, row.cells)))
    ]
    if not rows:
        raise ValueError(f"No rows of {grid.name} are left to read.")
    # A title often stands further left than its table.
    table = [row for row in rows[:200] if len(filled(row)) > 1] or rows
    margin = min(row.cells.index(filled(row)[0]) for row in table)
    if (
        margin
        and grid.separator in (None, "|")
        and not any(any(r.cells[:margin]) for r in rows[200:])
    ):
        rows = [
            Row(number, cells if any(cells[:margin]) else cells[margin:]) for number, cells in rows
        ]
    return replace(grid, rows=rows)


def without_footnotes(rows: list[Row]) -> list[Row]:
    """Leave off the last rows if they are single cells of text, set apart or marked as notes."""
    end = len(rows)
    for index in range(len(rows) - 1, 0, -1):
        cells = filled(rows[index])
        is_marked = bool(_FOOTNOTE.match(" ".join(cells[:2]))) and (
            cells[0] == "#" or not any(c[:1].isdigit() for c in cells[1:2])
        )
        if not is_marked and (len(cells) > 1 or not re.search(r"[^\W\d_]{3}", cells[0])):
            break
        if is_marked or rows[index].number > rows[index - 1].number + 1:
            end = index
    return rows[:end]


def skipped_note(rows: Iterable[Row]) -> list[str]:
    """A sentence that names the rows that were taken for titles, units or footnotes, if any."""
    shown = [f"row {row.number} ({_start_of(row)})" for row in rows]
    return [f"Skipped, as titles, units or notes: {listed(shown)}."] if shown else []


def _start_of(row: Row) -> str:
    text = " ".join(filled(row)[:10])
    return repr(text if len(text) <= 30 else f"{text[:27]}...")
