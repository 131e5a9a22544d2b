"""Find the header and the body of a table of points, among titles, units and footnotes."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from hcteach.data.columns import LABEL_NAME
from hcteach.reading.grid import SPACES, Grid, Row
from hcteach.reading.margins import filled, is_comment, with_whole_name, without_footnotes
from hcteach.reading.numbers import is_missing, is_number, is_word, parse_number

_ROWS_WEIGHED = 50
_COLUMNS_WEIGHED = 40
_UNIT_HEADING = re.compile(r"units?|unidades?|[(\[].*[)\]]|text", re.IGNORECASE)
_YEARS = range(1900, 2101)


class Outline(NamedTuple):
    """A name per column, or None if there is no header; and the rows that are objects."""

    header: Row | None
    body: list[Row]


def find_outline(grid: Grid, header: int | bool | None) -> Outline:
    """Split a grid. ``header`` is the header's row number, True for the first row, or False."""
    rows = without_footnotes(grid.rows)
    if grid.separator == SPACES:
        rows = _with_whole_names(rows)
    numeric = _numeric_columns(rows[:_ROWS_WEIGHED])
    if header is None:
        names, body = _guess_header(grid, rows, numeric)
    elif header is False:
        names, body = None, rows
    else:
        number = rows[0].number if header is True else header
        names = next((row for row in rows if row.number == number), None)
        if names is None:
            raise ValueError(
                f"Row {header!r} of {grid.name} cannot be the header: rows count from 1, and it "
                "must not be empty. If there is no header, use header=False."
            )
        body = [row for row in rows if row.number > names.number]
    if names:
        body = body[len(list(takewhile(lambda row: _is_units(row, numeric), body))) :]
    body = [row for row in body if not is_comment(row)]
    if not body:
        raise ValueError(f"{grid.name} has no rows of numbers under its header.")
    return _in_one_width(grid, names, body)


def _with_whole_names(rows: list[Row]) -> list[Row]:
    """Leading words are one name if their number varies. Otherwise they are columns of text."""
    joined = [with_whole_name(row) for row in rows]
    pairs = list(zip(rows, joined, strict=True))
    lost = {len(row.cells) - len(whole.cells) for row, whole in pairs if len(whole.cells) > 1}
    return rows if len(lost) <= 1 else [whole if whole.cells[1:] else row for row, whole in pairs]


def _numeric_columns(rows: list[Row]) -> list[int]:
    """Some of the columns that hold mostly numbers, judged by the rows that hold any."""
    lead: Counter[int] = Counter()
    numeric = set()
    for row in rows:
        cells = dict(enumerate(row.cells[:_COLUMNS_WEIGHED]))
        if numbers := [position for position, cell in cells.items() if is_number(cell)]:
            numeric.update(numbers)
            lead.update(numbers)
            lead.subtract(position for position, cell in cells.items() if is_word(cell))
    return sorted(position for position in numeric if lead[position] >= 0)


def _under(row: Row, positions: list[int]) -> list[str]:
    return [row.cells[position] for position in positions if position < len(row.cells)]


def _guess_header(grid: Grid, rows: list[Row], numeric: list[int]) -> tuple[Row | None, list[Row]]:
    start = next((i for i, row in enumerate(rows) if _has_numbers(row, numeric)), None)
    if start is None:
        return rows[0], rows[1:]
    width = max(len(filled(row)) for row in rows[start : start + _ROWS_WEIGHED])
    if names := _header_of_words(grid, rows, numeric, width):
        return names, rows[rows.index(names) + 1 :]
    above = rows[start - 1] if start and rows[start - 1].number == rows[start].number - 1 else None
    if above and grid.separator == "," and len(above.cells) < width:
        _check_commas_separate(grid, above, rows[start : start + _ROWS_WEIGHED])
    while start and len(filled(rows[start - 1])) == width:  # an object whose values are all n/a
        start -= 1
    if len(rows) > start + 1 and _is_header_of_numbers(grid, rows[start:], numeric):
        return rows[start], rows[start + 1 :]
    return None, rows[start:]


def _has_numbers(row: Row, numeric: list[int]) -> bool:
    return any(map(is_number, _under(row, numeric)))


def _header_of_words(grid: Grid, rows: list[Row], numeric: list[int], width: int) -> Row | None:
    """Of the rows above the numbers, the one with the most distinct names, if it has enough."""
    candidates, fewest = [], width // 2 + 1
    for row in rows:
        count = len(filled(row))
        if _has_numbers(row, numeric):
            if count > 2 or width <= 2:
                break
            fewest = max(fewest, 3)  # this may be a detail such as "Year,2024", above the header
        elif any(map(is_word, _under(row, numeric))) and count + (not row.cells[0]) >= fewest:
            candidates.append(row)
    if grid.separator == SPACES:  # every word of a title is a cell
        candidates = [row for row in candidates[::-1] if len(row.cells) <= width] or candidates
        candidates = [
            row
            for row in rows[:_ROWS_WEIGHED]
            if row.cells[0] == "#" and len(row.cells) == width + 1
        ][-1:] or candidates
    if width == 1:  # a title is then as wide as the header, but has more words
        candidates.sort(key=lambda row: " " in filled(row)[0])
    # Group names above the header repeat, and units below it leave the labels' column blank.
    return max(candidates, key=lambda row: len(set(filled(row))), default=None)


def _check_commas_separate(grid: Grid, above: Row, body: list[Row]) -> None:
    """Under a header with too few names, some commas between whole numbers may be decimal."""
    numbers = [cell for row in body for cell in row.cells if is_number(cell)]
    could_pair = len(body[0].cells) <= 2 * len(above.cells) and body[0].cells[-1].isdecimal()
    if could_pair and all(re.fullmatch(r"-?\d+", cell) for cell in numbers):
        remedy = 'use separator=";"' if len(above.cells) == 1 else "save it with semicolons"
        raise ValueError(
            f"Row {body[0].number} of {grid.name} ({','.join(body[0].cells[:6])}) has more cells "
            f"than the row above. If its numbers have decimal commas, {remedy}. If not, leave out "
            f"that row with skip_rows={above.number}."
        )


def _is_header_of_numbers(grid: Grid, rows: list[Row], numeric: list[int]) -> bool:
    """Whether the first row names its columns by year, by wavelength, or 0, 1, 2 as pandas does."""
    first, below = rows[0], rows[1:_ROWS_WEIGHED]
    corner, labels = first.cells[0], [row.cells[0] for row in below]
    if not corner and all(labels):
        return 0 not in numeric or (all(map(str.isdecimal, labels)) and labels[0] in "01")
    if LABEL_NAME.fullmatch(corner) and not LABEL_NAME.fullmatch(labels[0]):
        return True
    names = [int(cell) for cell in _under(first, numeric) if cell.isdecimal()]
    steps = {after - before for before, after in pairwise(names)}
    if len(names) < max(2, len(numeric) - is_word(corner)) or min(steps) <= 0:
        return False
    cells = (cell.replace(",", ".") for row in below for cell in _under(row, numeric))
    values = list(filter(None, map(parse_number, cells)))
    are_years = all(name in _YEARS for name in names) and not any(v in _YEARS for v in values)
    if are_years and is_word(corner):
        return True
    is_series = len(steps) == 1 and (len(names) > 2 or names == [0, 1])
    fractions = sum(value % 1 > 0 for value in values) / max(len(values), 1)
    is_odd_label = is_word(corner) and _pattern(corner) not in map(_pattern, labels)
    stands_out = len(names) > 2 and (is_odd_label or fractions > 0.8)
    if are_years or stands_out or (is_series and fractions):
        raise ValueError(
            f"Row {first.number} of {grid.name} ({', '.join(first.cells[:4])}) could name the "
            f"columns (header={first.number}) or be an object (header=False). Say which."
        )
    return False


def _pattern(label: str) -> tuple[bool, bool]:
    """Enough to tell a heading such as gene from labels such as A, B or g1, g2."""
    return len(label) == 1, any(map(str.isdigit, label))


def _is_units(row: Row, numeric: list[int]) -> bool:
    cells = _under(row, numeric)
    label = next((c for at, c in enumerate(row.cells[:2]) if at not in numeric), "")
    has_amount = any(re.search(r"(^|[ <>~])[-+]?\d(?!/)", cell) for cell in cells)
    is_unnamed = is_missing(label) or bool(_UNIT_HEADING.fullmatch(label))
    has_no_units = not label and set(cells) - {""} == {"-"}
    return has_no_units or (is_unnamed and any(map(is_word, cells)) and not has_amount)


def _fitted_header(grid: Grid, header: Row, body: list[Row], lengths: set[int]) -> Row:
    names = header.cells
    if grid.separator == SPACES and len(names) > max(lengths):
        names = names[1:] if names[0] == "#" else names
        if len(names) > max(lengths):
            raise ValueError(
                f"The header of {grid.name} has {len(names)} words for {max(lengths)} columns. Put "
                f"names that have spaces in quotes, or use skip_rows={header.number}."
            )
    # R writes no heading over its row names.
    if lengths == {len(names) + 1} and any(row.cells[-1] for row in body):
        if grid.separator == ",":
            _check_commas_separate(grid, header, body[:_ROWS_WEIGHED])
        if not LABEL_NAME.fullmatch(names[0]):
            names = ["", *names]
    return Row(header.number, names)


def _in_one_width(grid: Grid, header: Row | None, body: list[Row]) -> Outline:
    lengths = Counter(len(row.cells) for row in body)
    header = header and _fitted_header(grid, header, body, set(lengths))
    width = len(header.cells) if header else max(lengths, key=lambda n: (lengths[n], n))
    if set(lengths) == {width}:
        return Outline(header, body)
    for row in body:
        if any(row.cells[width:]):
            raise ValueError(
                f"Row {row.number} of {grid.name} has {len(row.cells)} cells where {width} were "
                f"expected. Put a cell in quotes if it holds the separator, {grid.separator!r}. "
                "For a triangle of distances, use hc.read_distances."
            )
    return Outline(header, [Row(n, (cells + [""] * width)[:width]) for n, cells in body])
