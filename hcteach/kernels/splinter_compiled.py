"""One split of `splinter`, compiled. It gives the same bits."""

import numpy as np
from numpy.typing import NDArray

from hcteach.core.arithmetic import TOLERANCE, Floats, Integers
from hcteach.kernels.compiling import helper, kernel
from hcteach.kernels.rows import rank, unrank


def split(matrix: Floats, members: Integers, totals: Floats) -> tuple[int, float]:
    """As `splinter.split`."""
    count = len(members)
    memory = np.zeros((3, count)), np.ones(count, dtype=bool), members.copy()
    return _split(matrix, members, totals, *memory)


@kernel
def _split(
    matrix: Floats,
    members: Integers,
    totals: Floats,
    room: Floats,
    stays: NDArray[np.bool_],
    given: Integers,
) -> tuple[int, float]:
    count, to_splinter, to_rest, gains = len(members), room[0], room[1], room[2]
    most = -np.inf
    for i in range(count):
        to_rest[i] = gains[i] = totals[given[i]]
        most = max(most, gains[i])
    margin, moved = TOLERANCE * abs(most), 0
    while True:
        mover = _first_at_least(gains, most - margin)
        row, stays[mover], moved = matrix[given[mover]], False, moved + 1
        for i in range(count):
            distance = row[np.uintp(given[i])]
            to_splinter[i], to_rest[i] = to_splinter[i] + distance, to_rest[i] - distance
        if moved == count - 1:
            break
        highest = largest = rank(0.0)
        for i in range(count):
            mean_a, mean_b = to_splinter[i] / moved, to_rest[i] / (count - moved - 1)
            gains[i] = (mean_b - mean_a) * stays[i]
            highest = max(highest, rank(gains[i]))
            largest = max(largest, rank(max(abs(mean_a), abs(mean_b)) * stays[i]))
        most = unrank(highest)
        margin = TOLERANCE * max(most, unrank(largest))
        if most <= margin:
            break

    front, back = 0, moved
    for i in range(count):
        totals[given[i]] = to_rest[i] if stays[i] else to_splinter[i]
        members[back if stays[i] else front] = given[i]
        front, back = front + (not stays[i]), back + stays[i]
    widest, rest = rank(-np.inf), members[moved:]
    for mover in members[:moved]:
        for i in range(len(rest)):
            widest = max(widest, rank(matrix[mover, np.uintp(rest[i])]))
    return moved, unrank(widest)


@helper
def _first_at_least(values: Floats, limit: float) -> int:
    first = 0
    while values[first] < limit:
        first += 1
    return first
