"""Loops over one row, each so plain that the compiler can do several entries at a time.

An index is made unsigned where that spares Numba's check for a negative one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hcteach.core.arithmetic import Floats, Integers
from hcteach.kernels.compiling import helper, reduction


@helper
def read_row(
    pairs: Floats, offsets: Integers, j: int, live: Integers, before: int, after: int, row: Floats
) -> None:
    """Copy j's entries: for ``live[:before]`` from its column, for ``live[after:]`` its row."""
    for i in range(before):
        row[i] = pairs[np.uintp(offsets[np.uintp(live[i])] + j)]
    later, values, offset = live[after:], row[after:], offsets[j]
    for i in range(len(later)):
        values[i] = pairs[np.uintp(offset + later[i])]


@helper
def write_row(pairs: Floats, offsets: Integers, live: Integers, own: int, row: Floats) -> None:
    """Store the entries of ``live[own]``."""
    j = live[own]
    for i in range(own):
        pairs[np.uintp(offsets[np.uintp(live[i])] + j)] = row[i]
    later, values, offset = live[own + 1 :], row[own + 1 :], offsets[j]
    for i in range(len(later)):
        pairs[np.uintp(offset + later[i])] = values[i]


@helper
def least(values: Floats) -> float:
    """The smallest of the values."""
    lowest = rank(np.inf)
    for i in range(len(values)):
        lowest = min(lowest, rank(values[i]))
    return unrank(lowest)


@helper
def rank(value: float) -> Any:
    """An integer that sorts as the float does. The compiler vectorises only minima of integers."""
    return _flip_negative(np.float64(value).view(np.int64))


@helper
def unrank(ranked: Any) -> float:
    """The float of a `rank`."""
    return np.int64(_flip_negative(ranked)).view(np.float64)


@helper
def _flip_negative(bits: Any) -> Any:
    return bits ^ ((bits >> 63) & (2**63 - 1))


@helper
def position(values: NDArray[Any], value: float) -> int:
    """Where a value first occurs."""
    first = len(values)
    for i in range(len(values)):
        first = min(first, i if values[i] == value else len(values))
    return first


@helper
def count_below(rising: Integers, value: int) -> int:
    """Where a value is, or would go, in a rising list."""
    low, high = 0, len(rising)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if rising[middle] < value else (low, middle)
    return low


@helper
def drop_first(values: NDArray[Any]) -> None:
    """Move every value one place down."""
    for i in range(len(values) - 1):
        values[i] = values[i + 1]


@reduction
def squared_distance(a: Floats, b: Floats) -> float:
    """Between two points."""
    total = 0.0
    for f in range(len(a)):
        total += (a[f] - b[f]) ** 2
    return total
