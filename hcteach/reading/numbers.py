"""Numbers as people write them, with a decimal point or a decimal comma."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.reading.grid import SPACES, StoredNumber

_MARKS_WEIGHED = 1000
_PLAIN_SIGNS = str.maketrans("−–\xa0\u202f\u2009'’", "--     ", "€£¥")
_CURRENCY = re.compile(r"(R|US)?\$")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")  # as accountants write it
_DIGIT = re.compile(r"\d")
_SIMPLE = re.compile(r"-?\d{1,20}([.,]\d+)?")
_NUMBER = {
    mark: re.compile(
        rf"[-+]?([1-9]\d{{0,2}}([{group} ]\d{{3}})+([{mark}]\d*)?"
        rf"|\d*([{mark}]\d*)?([eE][-+]?\d+)?)(?P<percent> ?%)?"
    )
    for mark, group in (".,", ",.")
}
_WITH_UNIT = re.compile(r"[<>≤≥~≈]? ?[-+−]?[\d.,]*\d( ?[a-zµ°℃²³/]{1,4}| ?°[CF]| [A-Z]\w?)?")
_MISSING = re.compile(r"|n[./]?[ad]\.?|s/d|nan|null|none|<na>|[-–—?.*]+|#[^ ]+[!?]|#n/[ad]", re.I)


def parse_number(cell: str, decimal: str = ".") -> float | None:
    """The finite number in a cell, or None.

    >>> [parse_number(cell, ",") for cell in ("7,5", "1.234,5", "−2", "50%", "7.5", "n/a")]
    [7.5, 1234.5, -2.0, 0.5, None, None]
    """
    if isinstance(cell, StoredNumber):
        return float(cell)
    text = _CURRENCY.sub("", cell.translate(_PLAIN_SIGNS)).strip()
    if negative := _NEGATIVE.fullmatch(text):
        text = f"-{(negative[1] or negative[2]).strip()}"
    if match := _NUMBER[decimal].fullmatch(text.replace("- ", "-")):
        digits = match[0].rstrip("%").replace(" ", "").replace(_other(decimal), "")
        with suppress(ValueError):
            value = float(digits.replace(",", ".")) / (100 if match["percent"] else 1)
            return value if math.isfinite(value) else None
    return None


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    if _SIMPLE.fullmatch(cell):
        return True
    return bool(_DIGIT.search(cell)) and any(parse_number(cell, m) is not None for m in ".,")


def is_missing(cell: str) -> bool:
    """Whether a cell is blank, a mark for no value such as n/a, or a spreadsheet's error."""
    return bool(_MISSING.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Whether a cell is text: no number, and no mark for a missing one."""
    return not (is_number(cell) or is_missing(cell))


def is_measurement(cell: str) -> bool:
    """Whether a cell was meant as a number, although it may hold more, as "12 kg" and "<0.1" do."""
    return is_number(cell) or bool(_WITH_UNIT.fullmatch(cell))


def parse_numbers(cells: Sequence[str], decimal: str) -> Floats:
    """The number in each cell, and NaN where there is none."""
    joined = "\0".join(cells)
    if "_" in joined or _other(decimal) in joined:  # Python's float would misread these
        return np.array([parse_number(cell, decimal) for cell in cells], dtype=float)
    plain = joined.replace(",", ".").split("\0") if "," in joined else cells
    values: list[float | None] = []
    unread = iter(plain)
    while len(values) < len(cells):
        try:
            values.extend(map(float, unread))
        except ValueError:  # the numbers before this cell are kept, and the rest follow
            values.append(parse_number(cells[len(values)], decimal))
    numbers = np.array(values, dtype=float)
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def find_decimal(groups: Sequence[Sequence[str]], separator: str | None, name: str) -> str:
    """The decimal mark of a table, given its numeric cells by column. 1.234 alone cannot tell."""
    marks = [mark for mark in ".," if any(mark in "".join(cells) for cells in groups)]
    votes: Counter[str] = Counter()
    doubts = []  # a cell that reads both ways, and the marks of the clear cells in its column
    for cells in groups if marks else ():
        typed = (c for c in cells if ("." in c or "," in c) and not isinstance(c, StoredNumber))
        clear: Counter[str] = Counter()
        doubtful = []
        for cell in islice(typed, max(_MARKS_WEIGHED - votes.total(), 10)):
            fits = [mark for mark in ".," if parse_number(cell, mark) is not None]
            if fits == marks and len(fits) == 1:
                return fits[0]
            if len(fits) == 2:
                doubtful.append(cell)
            elif fits:
                clear.update(fits)
        votes += clear
        doubts += [(cell, clear) for cell in doubtful]
    if votes:
        decimal = votes.most_common(1)[0][0]
        unclear = [cell for cell, clear in doubts if decimal not in cell and clear[decimal]]
    else:
        usual = {",": ".", SPACES: ".", ";": ","}.get(separator or "")
        decimal = usual or "."
        unclear = [cell for cell, _ in doubts if usual is None or usual not in cell]
    if unclear:
        readings = (f'{parse_number(unclear[0], mark):g} (decimal="{mark}")' for mark in ".,")
        raise ValueError(f"In {name}, {unclear[0]} could be {' or '.join(readings)}. Say which.")
    return decimal


def checked_decimal(decimal: str | None) -> str | None:
    """The option as given, if it is a decimal mark."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'The decimal mark is "." or ",", not {decimal!r}.')
    return decimal


def fault(cell: str, decimal: str) -> str:
    """What is wrong with a cell that should be a number, to follow its place in a sentence."""
    if not cell:
        return "is empty"
    if is_number(cell):
        return f"holds {cell!r}, but the decimal mark in this table is {decimal!r}"
    return f"holds {cell[:40]!r}, which is not a number"


def _other(mark: str) -> str:
    return "," if mark == "." else "."
