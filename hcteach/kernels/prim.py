"""Prim's algorithm on a condensed matrix, which it reads once and neither copies nor changes."""

import numpy as np

from hcteach.core.arithmetic import Floats, Integers
from hcteach.core.threads import stretches
from hcteach.data.matrices import object_count, row_offsets
from hcteach.kernels.compiling import kernel, read_only
from hcteach.kernels.progress import Report
from hcteach.kernels.rows import count_below, drop_first, least, position, read_row

_ENTRIES_PER_BATCH = 1 << 24


def spanning_tree(pairs: Floats, sign: float, report: Report) -> tuple[Integers, Floats]:
    """The edges and their lengths, for ``sign`` times the matrix."""
    count, pairs = object_count(pairs), read_only(pairs)
    edges, lengths = np.zeros((count - 1, 2), dtype=np.intp), np.empty(count - 1)
    outside, nearest = np.arange(1, count), np.zeros(count - 1, dtype=np.intp)
    reach, row, offsets = np.full(count - 1, np.inf), np.empty(count), row_offsets(count)
    for ends in stretches(count - 1, _ENTRIES_PER_BATCH // count):
        _grow(pairs, offsets, sign, outside, nearest, reach, row, edges, lengths, *ends)
        report(1 - (1 - ends[1] / count) ** 2)
    return edges, lengths


@kernel
def _grow(
    pairs: Floats,
    offsets: Integers,
    sign: float,
    outside: Integers,
    nearest: Integers,
    reach: Floats,
    row: Floats,
    edges: Integers,
    lengths: Floats,
    start: int,
    stop: int,
) -> None:
    """``outside[i]`` is at ``reach[i]`` from ``nearest[i]``, its nearest object in the tree."""
    for edge in range(start, stop):
        left, newest = len(edges) - edge, edges[edge - 1, 1] if edge else 0
        before = count_below(outside[:left], newest)
        read_row(pairs, offsets, newest, outside[:left], before, before, row)
        for i in range(left):
            if sign * row[i] < reach[i]:
                reach[i], nearest[i] = sign * row[i], newest
        lengths[edge] = least(reach[:left])
        place = position(reach[:left], lengths[edge])
        edges[edge, 0], edges[edge, 1] = nearest[place], outside[place]
        drop_first(outside[place:left])
        drop_first(nearest[place:left])
        drop_first(reach[place:left])
