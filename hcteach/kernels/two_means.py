"""Lloyd's iteration for two centres, with all the trials side by side.

With two centres, being nearer to one is lying on its side of the plane midway between them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hcteach.core.arithmetic import TOLERANCE, Floats, Integers

MAX_ROUNDS = 300


class Trials(NamedTuple):
    """By trial: the two starting points, the side of each point, and the fall in the SSE."""

    starts: Integers
    sides: NDArray[np.bool_]
    gains: Floats


def two_means(points: Floats, draws: Floats) -> Trials:
    """A trial for each two uniform numbers in ``draws``, which pick starts as k-means++ does.

    A point changes sides only if it is past the plane by more than rounding.
    """
    count, offsets = len(points), points - points[0]
    slack = TOLERANCE * np.sqrt(np.einsum("if,if->i", offsets, offsets).max())
    sides = np.zeros((len(draws), count), dtype=bool)
    if slack == 0:  # copies of one point: any split is as good
        sides[:, 1:] = True
        return Trials(np.tile([0, 1], (len(draws), 1)), sides, np.zeros(len(draws)))
    starts = np.array([_starts(offsets, *pair) for pair in draws.tolist()])
    sides[np.arange(len(draws)), starts[:, 1]] = True
    one, other, total = offsets[starts[:, 0]], offsets[starts[:, 1]], offsets.sum(axis=0)
    for turn in range(MAX_ROUNDS):
        normal = other - one
        gap = np.vecdot(normal, normal)
        past = normal @ offsets.T - np.vecdot(normal, one + other)[:, None] / 2
        better = np.where(np.abs(past) > slack * np.sqrt(gap)[:, None], past > 0, sides)
        if turn and (better == sides).all():
            break
        sides = better
        sizes, sums = sides.sum(axis=1, keepdims=True), sides @ offsets
        one, other = (total - sums) / (count - sizes), sums / sizes
    return Trials(starts, sides, gap * (sizes * (count - sizes) / count)[:, 0])


def _starts(points: Floats, first_draw: float, second_draw: float) -> tuple[int, int]:
    first = int(first_draw * len(points))
    differences = points - points[first]
    reach = np.einsum("if,if->i", differences, differences).cumsum()
    return first, int(reach.searchsorted(second_draw * reach[-1], side="right"))
