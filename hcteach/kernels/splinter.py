"""DIANA with running sums: moving an object costs one row of the matrix, and not a whole block.

Each object's sum over its own cluster is carried from split to split, and each diameter is made
from those of the two halves, so even a tree that sheds one object at a time takes quadratic time.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hcteach.core.arithmetic import TOLERANCE, Floats, Integers
from hcteach.kernels.progress import Report
from hcteach.kernels.square import Tree
from hcteach.kernels.top_down import Part, divide

_CANCELLATION = 8  # a running sum that has shrunk this many times is added up afresh
_BLOCK_ENTRIES = 1 << 18


def diana(matrix: Floats, split: Callable[..., tuple[int, float]], report: Report) -> Tree:
    """The tree of a square matrix with a zero diagonal. Heights are diameters."""
    count = len(matrix)
    objects, totals = np.arange(count), matrix.sum(axis=1)
    stale_below = np.abs(totals) / _CANCELLATION
    pending, splits, pairs_parted = [(0, count)], [], 0
    while pending:
        start, stop = pending.pop()
        members = objects[start:stop]
        if len(members) == 2:
            middle, widest = start + 1, matrix.item(*members.tolist())
        else:
            for i in members[np.abs(totals[members]) < stale_below[members]].tolist():
                totals[i] = matrix[i].take(members).sum()
                stale_below[i] = abs(totals[i]) / _CANCELLATION
            moved, widest = split(matrix, members, totals)
            middle = start + moved
        splits.append((objects.item(start), objects.item(middle), start, middle, stop, widest))
        pending += [(a, b) for a, b in ((start, middle), (middle, stop)) if b - a > 1]
        pairs_parted += (middle - start) * (stop - middle)
        report(2 * pairs_parted / count**2)

    diameters: dict[tuple[int, int], float] = {}
    halves = {}
    for first_left, first_right, start, middle, stop, widest in reversed(splits):
        left, right = diameters.pop((start, middle), widest), diameters.pop((middle, stop), widest)
        diameters[start, stop] = max(left, right, widest)
        halves[start, stop] = (
            Part(first_left, start, middle, left, left),
            Part(first_right, middle, stop, right, right),
        )
    whole = Part(0, 0, count, diameters[0, count], diameters[0, count])
    return divide(whole, lambda part: halves[part.start, part.stop], objects, count)


def split(
    matrix: Floats, members: Integers, totals: Floats, magnitude: float = 0.0
) -> tuple[int, float]:
    """Move the splinter group to the front of ``members``, and update their ``totals``.

    Returns its size, and the largest entry between it and the rest.
    """
    stays, (to_splinter, to_rest) = _splinter(matrix, members, totals[members], magnitude)
    totals[members] = np.where(stays, to_rest, to_splinter)
    splinter, rest = members[~stays], members[stays]
    members[: len(splinter)], members[len(splinter) :] = splinter, rest
    return len(splinter), _widest_between(matrix, splinter, rest)


def _splinter(
    matrix: Floats, members: Integers, totals: Floats, magnitude: float
) -> tuple[NDArray[np.bool_], Floats]:
    """Which members stay, and each member's sums over the splinter group and over the rest."""
    count, stays, sums = len(members), np.ones(len(members)), np.zeros((2, len(members)))
    to_splinter, to_rest = sums
    to_rest += totals
    means = np.empty_like(sums)
    mean_a, mean_b = means
    most = totals.item(totals.argmax())
    mover = (totals >= most - TOLERANCE * max(abs(most), magnitude * count)).argmax()
    for moved in range(1, count):
        row = matrix[members[mover]].take(members)
        to_splinter += row
        to_rest -= row
        stays[mover] = 0
        if moved == count - 1:
            break
        np.divide(to_splinter, moved, out=mean_a)
        np.divide(to_rest, count - moved - 1, out=mean_b)
        means *= stays
        gains = mean_b - mean_a
        most = gains.item(gains.argmax())
        largest = max(means.item(means.argmax()), -means.item(means.argmin()))
        margin = TOLERANCE * max(most, largest, magnitude)
        if most <= margin:
            break
        mover = (gains >= most - margin).argmax()
    return stays > 0, sums


def _widest_between(matrix: Floats, one: Integers, other: Integers) -> float:
    step = 1 + _BLOCK_ENTRIES // len(other)
    blocks = (one[start : start + step, None] for start in range(0, len(one), step))
    return max(float(matrix.take(rows * len(matrix) + other).max()) for rows in blocks)
