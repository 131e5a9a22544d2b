"""Prim's algorithm on points of many features, in linear memory and behind the `screen`."""

from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats, Integers
from hcteach.core.threads import stretches
from hcteach.kernels import screen
from hcteach.kernels.compiling import helper, kernel, read_only
from hcteach.kernels.progress import Report
from hcteach.kernels.rows import least, position, squared_distance
from hcteach.kernels.screen import Singles

_BLOCK = 256
_OPERATIONS_PER_BATCH = 2**31


class _Outside(NamedTuple):
    """The points that are not yet in the tree. They are kept at the front of each list."""

    objects: Integers
    nearest: Integers  # in the tree
    reach: Floats  # the squared distance to it
    marks: Singles  # a rough distance above this cannot improve on it
    errors: Floats
    coarse: Singles  # by block, feature and place in the block
    scale: float


def spanning_tree(points: Floats, report: Report) -> tuple[Integers, Floats]:
    """The edges and their squared lengths."""
    count, points = len(points), read_only(points)
    rows, _, scale = screen.coarse_copy(points)
    errors = screen.ROUNDING * np.linalg.norm(rows.astype(float), axis=1)
    blocks = np.pad(rows, ((0, -count % _BLOCK), (0, 0))).reshape(-1, _BLOCK, rows.shape[1])
    outside = _Outside(
        np.arange(count), np.zeros(count, dtype=np.intp), np.full(count, np.inf),
        np.full(count, np.inf, dtype=np.float32), errors, blocks.transpose(0, 2, 1).copy(), scale,
    )  # fmt: skip
    edges, lengths = np.empty((count - 1, 2), dtype=np.intp), np.empty(count - 1)
    query, rough, place = rows[0].copy(), np.empty(_BLOCK, dtype=np.float32), 0
    for ends in stretches(count - 1, _OPERATIONS_PER_BATCH // points.size):
        place = _grow(points, outside, query, rough, edges, lengths, place, *ends)
        report(1 - (1 - ends[1] / count) ** 2)
    return edges, lengths


@kernel
def _grow(
    points: Floats,
    outside: _Outside,
    query: Singles,
    rough: Singles,
    edges: Integers,
    lengths: Floats,
    place: int,
    start: int,
    stop: int,
) -> int:
    """Take the point at ``place`` into the tree, and find the next. Returns that one's place."""
    objects, nearest, reach, marks, errors, coarse, scale = outside
    for edge in range(start, stop):
        left, newest = len(edges) - edge, objects[place]
        _take_out(outside, place, left, query)
        for first in range(0, left, _BLOCK):
            screen.rough_distances(coarse[first // _BLOCK], query, rough)
            own_marks = marks[first : min(first + _BLOCK, left)]
            for passed in range(_first_passed(rough, own_marks), len(own_marks)):
                i = first + passed
                if rough[passed] <= own_marks[passed] and reach[i] > 0:
                    length = squared_distance(points[newest], points[objects[i]])
                    if length < reach[i]:
                        reach[i], nearest[i] = length, newest
                        marks[i] = screen.pass_mark(length, scale, errors[i], len(query))
        lengths[edge] = least(reach[:left])
        place = position(reach[:left], lengths[edge])
        edges[edge, 0], edges[edge, 1] = nearest[place], objects[place]
    return place


@helper
def _take_out(outside: _Outside, place: int, last: int, query: Singles) -> None:
    """Make a point the query, and move the last one into its place."""
    objects, nearest, reach, marks, errors, coarse, _ = outside
    for feature in range(len(query)):
        row = coarse[place // _BLOCK, feature]
        query[feature] = row[place % _BLOCK]
        row[place % _BLOCK] = coarse[last // _BLOCK, feature, last % _BLOCK]
    objects[place], nearest[place], reach[place] = objects[last], nearest[last], reach[last]
    marks[place], errors[place] = marks[last], errors[last]


@helper
def _first_passed(rough: Singles, marks: Singles) -> int:
    first = len(marks)
    for i in range(len(marks)):
        first = min(first, i if rough[i] <= marks[i] else len(marks))
    return first
