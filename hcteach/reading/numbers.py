"""Numbers as people write them, with a decimal point or a decimal comma."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.reading.grid import SPACES, StoredNumber

_MARKS_WEIGHED = 1000
_PLAIN_SIGNS = str.maketrans("−–\xa0\u202f\u2009'’", "--     ", "€£¥")
_CURRENCY = re.compile(r"(R|US)?\$")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")  # as accountants write it
_NUMBER = {
    mark: re.compile(
        rf"[-+]?([1-9]\d{{0,2}}([{group} ]\d{{3}})+|\d*)([{mark}]\d*)?"
        r"([eE][-+]?\d+)?(?P<percent> ?%)?"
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
    return parse_number(cell, ".") is not None or parse_number(cell, ",") is not None


def is_missing(cell: str) -> bool:
    """Whether a cell is blank, a mark for no value such as n/a, or a spreadsheet's error."""
    return bool(_MISSING.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Whether a cell is text: no number, and no mark for a missing one."""
    return not (is_missing(cell) or is_number(cell))


def is_measurement(cell: str) -> bool:
    """Whether a cell was meant as a number, although it may hold more, as "12 kg" and "<0.1" do."""
    return is_number(cell) or bool(_WITH_UNIT.fullmatch(cell))


def parse_numbers(cells: Sequence[str], decimal: str) -> Floats:
    """The number in each cell, and NaN where there is none."""
    joined = "\0".join(cells)
    if "_" not in joined and _other(decimal) not in joined:  # then Python's own reading is ours
        plain = joined.replace(",", ".").split("\0") if "," in joined else cells
        with suppress(ValueError):
            values = np.array(plain, dtype=float)
            return np.where(np.isfinite(values), values, np.nan)
        return np.array(
            [_quick_number(*pair, decimal) for pair in zip(plain, cells, strict=True)], float
        )
    return np.array([parse_number(cell, decimal) for cell in cells], dtype=float)


def _quick_number(plain: str, cell: str, decimal: str) -> float | None:
    try:
        return value if math.isfinite(value := float(plain)) else None
    except ValueError:
        return parse_number(cell, decimal)


def find_decimal(groups: Iterable[Iterable[str]], separator: str | None, name: str) -> str:
    """The decimal mark of a table, given its numeric cells by column. 1.234 alone cannot tell."""
    votes: Counter[str] = Counter()
    doubtful: dict[str, str] = {}  # by mark, a cell that reads both ways
    among_decimals: dict[str, str] = {}  # likewise, beside cells that have the other mark alone
    for cells in groups:
        marked = (c for c in cells if ("." in c or "," in c) and not isinstance(c, StoredNumber))
        own: dict[str, str] = {}
        ungrouped = set()
        for cell in islice(marked, max(_MARKS_WEIGHED - votes.total(), 10)):
            fits = [mark for mark in ".," if parse_number(cell, mark) is not None]
            if len(fits) == 2:
                own.setdefault("." if "." in cell else ",", cell)
            elif fits:
                votes[fits[0]] += 1
                ungrouped.add(fits[0])
        doubtful = own | doubtful
        among_decimals |= {mark: own[mark] for mark in own if _other(mark) in ungrouped}
    if votes:
        decimal = votes.most_common(1)[0][0]
        unclear = among_decimals.get(_other(decimal))
    else:
        usual = {",": ".", SPACES: ".", ";": ","}.get(separator or "")
        decimal = usual or "."
        unclear = next((cell for mark, cell in doubtful.items() if mark != usual), None)
    if unclear:
        readings = (f'{parse_number(unclear, mark):g} (decimal="{mark}")' for mark in ".,")
        raise ValueError(f"In {name}, {unclear} could be {' or '.join(readings)}. Say which.")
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
