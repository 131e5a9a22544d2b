"""Turn whatever a student hands in into plain JSON, the only form in which answers are judged."""

import json
import math
from collections.abc import Iterator, Mapping, MappingView, Set
from decimal import Decimal
from itertools import count, islice
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np

from hcteach.data.cells import index_labels, is_frame

type Plain = Any  # None, a bool, a finite number, text, or lists and dicts of these

MAX_VALUES, MAX_TEXT, _MAX_DEPTH = 100_000, 100_000, 12

UNREADABLE = "$unreadable"
"""The only key of the dict that stands for something JSON cannot hold. Its value says what."""

FRAME = "$frame"
"""The key of a DataFrame's rows. Its ``"index"`` and ``"columns"`` stand beside it."""


class _TooLargeError(Exception):
    pass


def to_plain(answer: object) -> Plain:
    """``answer`` as plain JSON. It never fails, and converting twice changes nothing.

    >>> from fractions import Fraction
    >>> to_plain([({"B", "A"}, Fraction(9, 2)), np.arange(2), ...])
    [[['A', 'B'], '9/2'], [0, 1], None]
    """
    try:
        return _convert(answer, 0, count())
    except _TooLargeError:
        return {UNREADABLE: "something far larger than any answer"}
    except Exception as error:  # a student's generator or class runs their code
        return {UNREADABLE: f"something that raised {type(error).__name__} when it was read"}


def is_blank(plain: Plain) -> bool:
    """Whether nothing has been filled in.

    >>> is_blank(to_plain([(..., ...), None])), is_blank(" "), is_blank(0)
    (True, True, False)
    """
    if isinstance(plain, list | dict):
        return all(map(is_blank, plain.values() if isinstance(plain, dict) else plain))
    return plain is None or (isinstance(plain, str) and plain.strip() in ("", "...", "…"))


def _convert(value: Any, depth: int, seen: Iterator[int]) -> Plain:
    def each(items: Any) -> list[Plain]:
        return [_convert(item, depth + 1, seen) for item in islice(items, MAX_VALUES + 1)]

    if next(seen) > MAX_VALUES or depth > _MAX_DEPTH:
        raise _TooLargeError
    if value is None or value is ... or type(value).__name__ == "NAType":
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise _TooLargeError
        return value.encode(errors="replace").decode()
    if isinstance(value, Real | Decimal):
        return _number(value)
    if is_frame(value):
        rows = each(value.to_numpy(dtype=object))
        return {FRAME: rows, "index": each(value.index), "columns": each(value.columns)}
    if hasattr(value, "to_dict") and hasattr(value, "index"):  # a Series
        labelled = index_labels(value.index)
        return _convert(value.to_dict() if labelled else value.tolist(), depth, seen)
    if isinstance(value, np.ndarray):
        if value.size > MAX_VALUES:
            raise _TooLargeError
        return _convert(value.tolist(), depth, seen)
    if isinstance(value, Mapping):
        if all(isinstance(key, str | Integral) for key in value):
            return dict(zip(map(str, each(value)), each(value.values()), strict=True))
        return each(value.items())
    if isinstance(value, list | tuple | range | Iterator | MappingView):
        return each(value)
    if isinstance(value, Set):
        return sorted(each(value), key=json.dumps)
    return {UNREADABLE: f"a {type(value).__name__}"}


def _number(value: Any) -> Plain:
    approximate = float(value)
    if not math.isfinite(approximate):
        return None if math.isnan(approximate) else str(approximate)
    if isinstance(value, Rational):
        return (
            int(value.numerator)
            if value.denominator == 1
            else f"{value.numerator}/{value.denominator}"
        )
    return approximate
