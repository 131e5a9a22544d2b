"""The loop of `square`, compiled, on one triangle of the matrix. It gives the same bits.

Rows are searched only to the right of the diagonal, where they are contiguous. Reading a column
misses the cache at every entry, so that is done once per merge and in loops that do nothing else.
"""

from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import TOLERANCE, Floats, Integers
from hcteach.core.threads import for_each, stretches
from hcteach.data.matrices import object_count, row_offsets
from hcteach.kernels.compiling import helper, kernel
from hcteach.kernels.progress import Report
from hcteach.kernels.rows import count_below, drop_first, rank, read_row, unrank, write_row
from hcteach.kernels.rules import RULES, update_row
from hcteach.kernels.square import Tree
from hcteach.kernels.tournament import first_within, set_score, tournament

_ENTRIES_PER_BATCH = 1 << 21


class Triangle(NamedTuple):
    """The matrix in mid-run. For i < j, d(i, j) is ``pairs[offsets[i] + j]``."""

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


def merge_closest(
    given: Floats,
    rule: str,
    sign: float,
    square: bool,
    in_place: bool,
    report: Report,
    sizes: Floats | None = None,
) -> Tree:
    """Cluster ``sign`` times the condensed matrix, or its squares. Its rows may have ``sizes``."""
    count = object_count(given)
    pairs = given if in_place else np.empty_like(given)
    given = given.view()
    given.flags.writeable = False  # one type of array, so one compilation
    m = Triangle(
        pairs, row_offsets(count), np.zeros(count), np.arange(count), np.arange(count),
        np.ones(count) if sizes is None else sizes.copy(), np.empty(count), np.empty(count),
        np.empty((count - 1, 2), dtype=np.intp), np.empty(count - 1),
    )  # fmt: skip
    least, batch = np.empty(count), _ENTRIES_PER_BATCH // count
    for_each(lambda rows: _load(m, given, sign, square, least, *rows), stretches(count, batch))
    bounds = tournament(least)
    for start, stop in stretches(count - 1, batch):
        _merge_batch(m, bounds, RULES.index(rule), start, stop)
        report(1 - (1 - stop / count) ** 2)
    return m.merges, m.heights


def is_loaded() -> bool:
    """Whether a run would start at once, with no wait for the compiler or its cache."""
    return bool(getattr(_merge_batch, "signatures", ()))


@kernel
def _load(
    m: Triangle, given: Floats, sign: float, square: bool, least: Floats, start: int, stop: int
) -> None:
    for i in range(start, stop):
        source, row = given[_right(m, i)], m.pairs[_right(m, i)]
        for j in range(len(row)):
            row[j] = source[j] * (source[j] if square else sign)
        least[i] = _least_in_row(m, i)


@kernel
def _merge_batch(m: Triangle, bounds: Floats, rule: int, start: int, stop: int) -> None:
    for merge in range(start, stop):
        j, k = _closest_pair(m, bounds)
        others = _merge(m, rule, merge, j, k)
        players = bounds[len(bounds) // 2 :]
        for place in range(others):
            if m.live[place] >= j:
                break
            if m.d_ij[place] < players[m.live[place]]:
                set_score(bounds, m.live[place], m.d_ij[place])
        set_score(bounds, j, _least_in_row(m, j))
        set_score(bounds, k, np.inf)


@helper
def _closest_pair(m: Triangle, bounds: Floats) -> tuple[int, int]:
    """The first pair that ties with the least entry."""
    while True:
        lowest = bounds[1]
        j = first_within(bounds, lowest)
        least = _least_in_row(m, j)
        if least <= lowest:
            break
        set_score(bounds, j, least)
    limit = lowest + TOLERANCE * abs(lowest)
    while first_within(bounds, limit) != j:
        j = first_within(bounds, limit)
        set_score(bounds, j, _least_in_row(m, j))
    row, gone = m.pairs[_right(m, j)], m.gone[j + 1 :]
    first = len(row)
    for place in range(len(row)):
        first = min(first, place if row[place] + gone[place] <= limit else len(row))
    return j, j + 1 + first


@helper
def _merge(m: Triangle, rule: int, merge: int, j: int, k: int) -> int:
    """Put the union of j < k in row j, and in ``d_ij``. Returns how many clusters are left."""
    left = len(m.live) - merge - 1
    d_jk = m.pairs[m.offsets[j] + k]
    m.merges[merge, 0], m.merges[merge, 1], m.heights[merge] = m.nodes[j], m.nodes[k], d_jk
    m.nodes[j], m.gone[k] = len(m.live) + merge, np.inf
    at_j, at_k = count_below(m.live[: left + 1], j), count_below(m.live[: left + 1], k)
    nj, nk = m.sizes[at_j], m.sizes[at_k]
    drop_first(m.live[at_k : left + 1])
    drop_first(m.sizes[at_k : left + 1])
    m.sizes[at_j] = nj + nk

    live, d_ij, d_ik = m.live[:left], m.d_ij, m.d_ik
    read_row(m.pairs, m.offsets, j, live, at_j, at_j + 1, d_ij)
    read_row(m.pairs, m.offsets, k, live, at_k, at_k, d_ik)
    update_row(rule, m.sizes, nj, nk, d_ij[:left], d_ik, d_jk)
    write_row(m.pairs, m.offsets, live, at_j, d_ij)
    return left


@helper
def _right(m: Triangle, i: int) -> slice:
    return slice(m.offsets[i] + i + 1, m.offsets[i] + len(m.gone))


@helper
def _least_in_row(m: Triangle, i: int) -> float:
    row, gone, lowest = m.pairs[_right(m, i)], m.gone[i + 1 :], rank(np.inf)
    for j in range(len(row)):
        lowest = min(lowest, rank(row[j] + gone[j]))
    return unrank(lowest)
