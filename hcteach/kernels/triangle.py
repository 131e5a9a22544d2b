"""A condensed matrix in mid-run, and the merge of two of its rows.

Reading a column misses the cache at every entry, so it is done in loops that do nothing else.
"""

from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats, Integers
from hcteach.data.matrices import row_offsets
from hcteach.kernels.compiling import helper
from hcteach.kernels.rows import count_below, drop_first, read_row, write_row
from hcteach.kernels.rules import update_row


class Triangle(NamedTuple):
    """For i < j, d(i, j) is ``pairs[offsets[i] + j]``."""

    pairs: Floats
    offsets: Integers
    gone: Floats  # infinite for a row that has been merged away, else 0
    nodes: Integers  # the tree node in each row
    live: Integers  # the rows that are left, in order
    sizes: Floats  # in the order of live
    d_ij: Floats  # room for two rows, in the order of live
    d_ik: Floats
    merges: Integers
    heights: Floats


def triangle(pairs: Floats, sizes: Floats) -> Triangle:
    """The state before any merge."""
    count = len(sizes)
    rows = row_offsets(count), np.zeros(count), np.arange(count), np.arange(count), sizes.copy()
    tree = np.empty((count - 1, 2), dtype=np.intp), np.empty(count - 1)
    return Triangle(pairs, *rows, np.zeros(count), np.zeros(count), *tree)


@helper
def merge(m: Triangle, rule: int, done: int, j: int, k: int) -> int:
    """Put the union of j < k in row j, and in ``d_ij``. Returns its place in ``live``."""
    left = len(m.live) - done - 1
    d_jk = m.pairs[m.offsets[j] + k]
    m.merges[done, 0], m.merges[done, 1], m.heights[done] = m.nodes[j], m.nodes[k], d_jk
    m.nodes[j], m.gone[k] = len(m.live) + done, np.inf
    at_j, at_k = count_below(m.live[: left + 1], j), count_below(m.live[: left + 1], k)
    nj, nk = m.sizes[at_j], m.sizes[at_k]
    drop_first(m.live[at_k : left + 1])
    drop_first(m.sizes[at_k : left + 1])
    m.sizes[at_j] = nj + nk

    live, m.d_ij[at_j] = m.live[:left], 0.0
    read_row(m.pairs, m.offsets, j, live, at_j, at_j + 1, m.d_ij)
    read_row(m.pairs, m.offsets, k, live, at_k, at_k, m.d_ik)
    update_row(rule, m.sizes, nj, nk, m.d_ij[:left], m.d_ik, d_jk)
    write_row(m.pairs, m.offsets, live, at_j, m.d_ij)
    return at_j
