"""The trials of `two_means` for many points: compiled, on all cores, and mostly skipping points.

A point's distance from the plane changes by no more than the plane moves, so it is looked at
again only when the plane's moves add up to that distance.
"""

import math

import numpy as np
from numpy.typing import NDArray

from hcteach.core.arithmetic import TOLERANCE, Floats, Integers
from hcteach.core.threads import for_each, stretches
from hcteach.kernels.compiling import helper, kernel, reduction
from hcteach.kernels.rows import squared_distance
from hcteach.kernels.two_means import MAX_ROUNDS, Trials

_THREADS_FROM = 20_000  # numbers in the cluster


def two_means(points: Floats, draws: Floats) -> Trials:
    """What `two_means.two_means` gives, but for rounding. The points must not all be equal."""
    count, features = points.shape
    points = points - points[0]
    points -= np.einsum("if->f", points) / count
    starts, gains = np.empty((len(draws), 2), dtype=np.intp), np.empty(len(draws))
    sides, radii = np.zeros((len(draws), count), dtype=bool), np.sqrt(np.vecdot(points, points))

    def run(ends: tuple[int, int]) -> None:
        memory = np.empty(count), np.empty(count, dtype=np.intp), np.empty((5, features))
        _trials(points, radii, draws, starts, sides, gains, *memory, *ends)

    for_each(run, stretches(len(draws), 1 if points.size >= _THREADS_FROM else len(draws)))
    return Trials(starts, sides, gains)


@kernel
def _trials(
    points: Floats,
    radii: Floats,
    draws: Floats,
    starts: Integers,
    sides: NDArray[np.bool_],
    gains: Floats,
    safe: Floats,
    due: Integers,
    vectors: Floats,
    start: int,
    stop: int,
) -> None:
    for trial in range(start, stop):
        first, reach = int(draws[trial, 0] * len(points)), 0.0
        for i in range(len(points)):
            reach += squared_distance(points[i], points[first])
            safe[i] = reach
        second = 0
        while second < len(points) - 1 and safe[second] <= draws[trial, 1] * reach:
            second += 1
        starts[trial, 0], starts[trial, 1] = first, second
        gains[trial] = _converge(points, radii, first, second, sides[trial], safe, due, vectors)


@helper
def _converge(
    points: Floats,
    radii: Floats,
    first: int,
    second: int,
    sides: NDArray[np.bool_],
    safe: Floats,
    due: Integers,
    vectors: Floats,
) -> float:
    """Run one trial, and return the fall in the SSE."""
    count, features = points.shape
    one, other, sums, total, normal = vectors[0], vectors[1], vectors[2], vectors[3], vectors[4]
    for f in range(features):
        one[f], other[f], sums[f] = points[first, f], points[second, f], points[second, f]
        total[f] = normal[f] = 0.0
    radius = 0.0
    for i in range(count):
        safe[i], radius = -np.inf, max(radius, radii[i])
        _add(total, points[i], 1.0)
    sides[second], size = True, 1
    offset = turned = shifted = gap = 0.0
    for turn in range(MAX_ROUNDS):
        gap, previous, offset, change = squared_distance(one, other), offset, 0.0, 0.0
        for f in range(features):
            unit = (other[f] - one[f]) / math.sqrt(gap)
            change, offset = (
                change + (unit - normal[f]) ** 2,
                offset + unit * (one[f] + other[f]) / 2,
            )
            normal[f] = unit
        turned, shifted = turned + math.sqrt(change), shifted + abs(offset - previous)
        waiting = moves = 0
        for i in range(count):
            due[waiting] = i
            waiting += safe[i] <= radii[i] * turned + shifted
        for i in due[:waiting]:
            past = _dot(points[i], normal) - offset
            safe[i] = radii[i] * turned + shifted + abs(past) - 2 * TOLERANCE * radius
            if abs(past) > TOLERANCE * radius and (past > 0) != sides[i]:
                sides[i], size, moves = past > 0, size + (1 if past > 0 else -1), moves + 1
                _add(sums, points[i], 1.0 if past > 0 else -1.0)
        if turn and not moves:
            break
        for f in range(features):
            one[f], other[f] = (total[f] - sums[f]) / (count - size), sums[f] / size
    return gap * size * (count - size) / count


@helper
def _add(total: Floats, point: Floats, sign: float) -> None:
    for f in range(len(total)):
        total[f] += sign * point[f]


@reduction
def _dot(a: Floats, b: Floats) -> float:
    total = 0.0
    for f in range(len(a)):
        total += a[f] * b[f]
    return total
