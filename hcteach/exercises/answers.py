"""Read numbers, clusters and matrices from an answer in plain JSON, however they were typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Number, Numbers, as_exact, root
from hcteach.data.cells import LARGEST
from hcteach.data.dataset import Cluster
from hcteach.exercises.plain import FRAME, UNREADABLE, Plain, is_blank

_DECIMAL = r"(?:\d{1,30}(?:[.,]\d{0,30})?|[.,]\d{1,30})(?:e[-+]?\d{1,2})?"
_RATIO = re.compile(rf"([-+]?{_DECIMAL})(?:\s*/\s*({_DECIMAL}))?")
_MIXED = re.compile(r"(\d{1,30})\s+(\d{1,30}/\d{1,30})")
_ROOT = re.compile(r"(?:√|sqrt)\s*\(?([^()√s]+)\)?")
_SEPARATORS = re.compile(r"[\s,;{}()\[\]+∪&–-]+")


class MalformedError(ValueError):
    """An answer is not of the shape asked for. The message never says whether it is right."""


def quoted(plain: Plain) -> str:
    """A part of an answer, short enough to repeat in a message."""
    if isinstance(plain, dict) and UNREADABLE in plain:
        return str(plain[UNREADABLE])[:80]
    text = "..." if plain is None else repr(plain)
    return text if len(text) <= 60 else f"{text[:57]}..."


def read_number(plain: Plain) -> Number:
    """A number, exact where it was typed so.

    >>> read_number("47/6"), read_number("7,83"), read_number(4.5), read_number("sqrt(16)")
    (Fraction(47, 6), Fraction(783, 100), Fraction(9, 2), Fraction(4, 1))
    """
    value = None
    if isinstance(plain, str):
        value = _typed_number(plain.strip().casefold().replace("−", "-"))
    elif isinstance(plain, int | float) and not isinstance(plain, bool):
        value = as_exact(plain)
    if value is None or not -LARGEST < value < LARGEST:
        raise MalformedError(
            f'Expected a number, such as 2.5, 10/3 or "10/3", but found {quoted(plain)}.'
        )
    return value


def _typed_number(text: str) -> Number | None:
    if ratio := _RATIO.fullmatch(text):
        top, bottom = (Fraction(part.replace(",", ".")) for part in ratio.groups("1"))
        return top / bottom if bottom else None
    if (mixed := _MIXED.fullmatch(text)) and (part := _typed_number(mixed[2])) is not None:
        return int(mixed[1]) + part
    if (rooted := _ROOT.fullmatch(text)) and (square := _typed_number(rooted[1].strip())):
        return root(square) if square > 0 else None
    return None


def read_number_or_blank(plain: Plain) -> Number | None:
    """A number, or None where it has been left open."""
    return None if is_blank(plain) else read_number(plain)


def slack(truth: Number) -> float:
    """How far work that is rounded to two decimals at every line can drift from ``truth``."""
    size = abs(float(truth))
    return min(0.0101 + 0.0015 * size, 0.05 * size) + 1e-9


def agrees(typed: Number, truth: Number, rivals: Iterable[Number] = ()) -> bool:
    """Whether ``typed`` is ``truth`` but for hand rounding, and no nearer to a mistake's value.

    >>> [agrees(typed, 47 / 6) for typed in (7.83, 7.84, 7.8, 7.9, 8)]
    [True, True, True, False, False]
    >>> agrees(7.8, 47 / 6, rivals=[7.8])
    False
    """
    value, target = float(typed), float(truth)
    error = abs(value - target)
    if abs(target) >= 0.025 and error <= 0.005 + 1e-9 and _has_decimals(value, 2):
        return True
    to_one_decimal = abs(target) >= 1 and error <= 0.05 + 1e-9 and _has_decimals(value, 1)
    if error > slack(target) and not to_one_decimal:
        return False
    return not any(abs(value - float(rival)) < error - 1e-9 for rival in rivals)


def _has_decimals(value: float, places: int) -> bool:
    return abs(value - round(value, places)) < 1e-9


def read_list(plain: Plain, what: str) -> list[Plain]:
    """The items of a list, the rows of a DataFrame, or the (key, value) pairs of a dict."""
    if isinstance(plain, dict) and UNREADABLE not in plain:
        plain = plain[FRAME] if FRAME in plain else [list(item) for item in plain.items()]
    if not isinstance(plain, list):
        raise MalformedError(f"Expected a list of {what}, but found {quoted(plain)}.")
    return plain


def read_cluster(plain: Plain, labels: Sequence[str]) -> Cluster:
    """The objects named, in any order, letter case or nesting.

    >>> [read_cluster(typed, "ABCD") for typed in (["d", "A"], "{A, D}", "AD")]
    [(0, 3), (0, 3), (0, 3)]
    """
    members = _members(plain, labels)
    if not members:
        raise MalformedError("A cluster is empty. List its objects.")
    if len(set(members)) < len(members):
        twice = next(member for member in members if members.count(member) > 1)
        raise MalformedError(f"{labels[twice]} is listed twice in {quoted(plain)}.")
    return tuple(sorted(members))


def _members(plain: Plain, labels: Sequence[str]) -> list[int]:
    if isinstance(plain, list):
        return [member for part in plain for member in _members(part, labels)]
    text = str(int(plain) if isinstance(plain, float) and plain.is_integer() else plain)
    text = unicodedata.normalize("NFKC", text).strip()
    position = {label.casefold(): index for index, label in enumerate(labels)}
    position |= {label: index for index, label in enumerate(labels)}
    words = [word for word in _SEPARATORS.split(text) if word]
    phrases = [phrase.strip() for phrase in text.strip("{}[]()").split(",")]
    for names in ([text], phrases, words, list("".join(words))):
        found = [position.get(name, position.get(name.casefold())) for name in names]
        if plain is not None and None not in found:
            return [index for index in found if index is not None]
    raise MalformedError(
        f"Expected names of objects ({', '.join(labels)}), but found {quoted(plain)}."
    )


def read_rows(plain: Plain, what: str = "rows of numbers") -> list[list[Number | None]]:
    """Rows of numbers, with None for a blank. A bare number is a row of one."""
    rows = read_list(plain, what)
    return [
        [None if cell in ("-", "–") else read_number_or_blank(cell) for cell in _as_row(row)]
        for row in rows
    ]


def _as_row(row: Plain) -> list[Plain]:
    return row if isinstance(row, list) else [row]


def read_points(plain: Plain) -> Numbers:
    """A row of coordinates per point. A flat list is points on a line."""
    rows = read_rows(plain, "points")
    if len(set(map(len, rows))) != 1 or not rows[0] or any(None in row for row in rows):
        raise MalformedError("Every point needs the same number of coordinates, none left open.")
    return np.array(rows, dtype=object)


def read_matrix(plain: Plain, labels: Sequence[str]) -> Numbers:
    """A symmetric matrix with a row per label, given whole or as either triangle.

    A triangle may have its diagonal or not. A flat list is SciPy's condensed vector. Blanks
    are None, and so is the diagonal. A DataFrame is put in order if it has these labels.

    >>> read_matrix([[2], [7, "9/2"]], "ABC")[2].tolist()
    [Fraction(7, 1), Fraction(9, 2), None]
    """
    size = len(labels)
    rows = read_rows(_in_label_order(plain, labels))
    lengths = [len(row) for row in rows if row]
    rows = [row for row in rows if row]
    square = np.full((size, size), None, dtype=object)
    flat = [cell for row in rows for cell in row]
    for skip in (1, 0):
        rising = list(range(1, size + 1 - skip))
        if lengths == rising:
            square[np.tril_indices(size, -skip)] = flat
            break
        if lengths == rising[::-1] or (skip and lengths == [1] * sum(rising)):
            square[np.triu_indices(size, skip)] = flat
            break
    else:
        if lengths != [size] * size:
            raise MalformedError(
                f"Expected a matrix of {size} rows and columns, or one triangle of it, but found "
                f"rows of {quoted(lengths)[1:].rstrip(']') or 'no'} values."
            )
        square[:] = rows
    return _symmetric(square, labels)


def _in_label_order(plain: Plain, labels: Sequence[str]) -> Plain:
    if not (isinstance(plain, dict) and FRAME in plain):
        return plain
    try:
        rows, columns = (
            [[str(name).casefold() for name in plain[axis]].index(x.casefold()) for x in labels]
            for axis in ("index", "columns")
        )
        if len(plain["index"]) == len(plain["columns"]) == len(labels):
            return [[plain[FRAME][row][column] for column in columns] for row in rows]
    except LookupError, TypeError, ValueError:
        pass
    return plain


def _symmetric(square: Numbers, labels: Sequence[str]) -> Numbers:
    below: Any = np.tril_indices(len(square), -1)
    lower, upper = square[below], square.T[below]
    if not any(lower):
        lower = upper if any(upper) or all(cell is None for cell in lower) else lower
    elif any(upper):
        for row, column, one, other in zip(*below, lower, upper, strict=True):
            if one is not None and other is not None and not agrees(one, other):
                raise MalformedError(
                    f"The matrix is not symmetric: it has two values for {labels[column]} and "
                    f"{labels[row]}. One triangle is enough."
                )
        lower = np.where(np.equal(lower, None), upper, lower)  # type: ignore[call-overload]
    result = np.full(square.shape, None, dtype=object)
    result[below] = result.T[below] = lower
    return result
