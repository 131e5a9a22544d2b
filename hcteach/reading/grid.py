"""Any table as rows of text cells. Nothing here decides what a row or a column means."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple
from unicodedata import normalize

lazy from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from hcteach.reading.source import Source, load_source

SPACES = " "
"""The separator that stands for any run of spaces and tabs."""

_SAMPLE_LINES = 40
_SAMPLE_WIDTH = 2000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[ ]*(?=[\r\n])', re.IGNORECASE)  # Excel's own hint
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": SPACES, "spaces": SPACES}
_NUMERIC = re.compile(r"[-+−]?[\d.,]+([eE][-+]?\d+)?")
_COMMA_OUTSIDE_NUMBER = re.compile(r"(?<!\d),|,(?!\d)")


class StoredNumber(str):
    """The text of a cell that a workbook stores as a number. Its point is a decimal point."""

    __slots__ = ()


class Row(NamedTuple):
    """A row's number from 1, as an editor or a spreadsheet shows it, and its trimmed cells."""

    number: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    """The rows of a table that are not empty. They may differ in length.

    Attributes
    ----------
    name
        What to call the table in messages.
    separator, encoding
        How a text file was written. The separator is None for a workbook.
    """

    name: str
    rows: list[Row]
    separator: str | None
    encoding: str


def read_grid(
    source: Any,
    name: str | None = None,
    *,
    separator: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> Grid:
    r"""Read CSV, TSV, text separated by spaces, or a workbook (xlsx, xls, ods).

    Parameters
    ----------
    source
        A path, an open file, bytes, or a text that has a line break.
    name
        The file name, for messages about bytes.
    separator, sheet, encoding
        By default, found from the content. A sheet is given by name, or by number from 1.

    Examples
    --------
    >>> grid = read_grid("id;mark\n\n007;7,5\n")
    >>> grid.separator, grid.rows[-1]
    (';', Row(number=3, cells=['007', '7,5']))
    """
    return grid_of(load_source(source, name, encoding), separator, sheet)


def grid_of(source: Source, separator: str | None, sheet: str | int | None) -> Grid:
    """The grid of a source that is loaded already."""
    name, content, encoding = source
    if isinstance(content, bytes):
        separator, rows = None, _sheet_rows(name, content, sheet)
    else:
        if hint := _SEPARATOR_LINE.match(content):
            separator, content = separator or hint[1], content[hint.end() :]
        separator = _SEPARATOR_NAMES.get(separator or "", separator) or _find_separator(content)
        if len(separator) != 1:
            raise ValueError(
                f'The separator is one character, "tab" or "space", not {separator!r}.'
            )
        rows = _text_rows(name, content, separator)
    if not rows:
        raise ValueError(f"There is nothing in {name}.")
    return Grid(name, rows, separator, encoding)


def _text_rows(name: str, text: str, separator: str) -> list[Row]:
    if separator == SPACES:
        lines: Iterable[str] = (line.strip() + "\n" for line in _lines(text.replace("\t", " ")))
    else:  # a space after a closing quote is no fault
        lines = _lines(re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text))
    # Without strict, one stray quote would swallow the rows after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, start = [], 1
    try:
        for record in reader:
            if any(cells := list(map(str.strip, record))):
                rows.append(Row(start, cells))
            start = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f'Row {start} of {name} has a quote (") that does not close at the end of its cell. '
            "Close it or remove it."
        ) from None
    return rows


def _lines(text: str) -> Iterable[str]:
    return StringIO(text, newline=None)


def _find_separator(text: str) -> str:
    """Of the separators that divide most lines, the one that leaves the most digits in numbers."""
    lines = (line.strip(" \n")[:_SAMPLE_WIDTH] for line in _lines(text[: 2**18]))
    sample = list(islice((s for s in lines if s and not s.startswith("# ")), _SAMPLE_LINES))
    merits = {mark: merit for mark in "\t;|," if (merit := _merit(sample, mark))}
    rivals = [mark for mark, (digits, _) in merits.items() if digits]
    # Spaces are also part of names, so they count only where nothing else is convincing.
    if rivals == [","]:
        table = [line for line in sample[:-1] if ", " not in line] + sample[-1:]
        may_be_spaces = not any(map(_COMMA_OUTSIDE_NUMBER.search, table))
    else:
        ends_in_numbers = bool(merits) and all(map(_NUMERIC.fullmatch, sample[-1].split()[-2:]))
        may_be_spaces = not rivals and (not merits or ends_in_numbers)
    spaced = may_be_spaces and _merit([" ".join(line.split()) for line in sample], SPACES)
    if spaced and spaced[0]:
        merits[SPACES] = spaced
    return max(merits, key=merits.__getitem__, default="\t")


def _merit(lines: list[str], separator: str) -> tuple[int, int] | None:
    """The digits left in numbers, and the rows of the usual width. None if few lines divide."""
    if 3 * sum(separator in line for line in lines) < max(len(lines), 1):
        return None
    rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
    numbers = filter(_NUMERIC.fullmatch, (cell.strip() for row in rows for cell in row))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return (sum(map(str.isdigit, "".join(numbers))), max(widths.values())) if widths else None


def _sheet_rows(name: str, content: bytes, sheet: str | int | None) -> list[Row]:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        titles = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if sheet is not None:
            by_number = {str(number): title for number, title in enumerate(titles, 1)}
            title = sheet if sheet in book.sheet_names else by_number.get(str(sheet), str(sheet))
            if title not in book.sheet_names:
                raise ValueError(f"{name} has no sheet {sheet!r}. It has: {', '.join(titles)}.")
            titles = [str(title)]
        sheets = {title: _cells_of(book, title) for title in titles}
    except CalamineError as error:
        raise ValueError(
            f"{name} cannot be opened as a workbook ({error}). Save it again as xlsx or CSV."
        ) from None
    filled = [title for title, rows in sheets.items() if rows]
    tables = [title for title in filled if _is_table(sheets[title])] or filled
    if len(tables) > 1:
        raise ValueError(
            f"{name} has tables on several sheets: {', '.join(tables)}. "
            f'Choose one, such as sheet="{tables[0]}".'
        )
    return sheets[tables[0]] if tables else []


def _is_table(rows: list[Row]) -> bool:
    """Whether a sheet has more than notes: two rows of two cells."""
    return sum(sum(map(bool, row.cells)) > 1 for row in rows[:_SAMPLE_LINES]) > 1


def _cells_of(book: Any, title: str) -> list[Row]:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    rows = (list(map(_cell_text, values)) for values in sheet.to_python(skip_empty_area=False))
    return [Row(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]


def _cell_text(value: object) -> str:
    if type(value) is float or type(value) is int:
        return StoredNumber(repr(value).removesuffix(".0"))
    return normalize("NFC", str(value).strip())
