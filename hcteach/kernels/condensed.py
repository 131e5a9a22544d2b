"""The loop of `square`, compiled, on one triangle of the matrix. It gives the same bits.

Rows are searched only to the right of the diagonal, where they are contiguous.
"""

import numpy as np

from hcteach.core.arithmetic import TOLERANCE, Floats
from hcteach.core.threads import for_each, stretches
from hcteach.data.matrices import object_count
from hcteach.kernels.chain import follow_chain
from hcteach.kernels.compiling import helper, kernel, read_only
from hcteach.kernels.progress import Report
from hcteach.kernels.rows import least, rank, unrank
from hcteach.kernels.rules import RULES
from hcteach.kernels.square import Tree
from hcteach.kernels.tournament import first_within, set_score, tournament
from hcteach.kernels.triangle import Triangle, merge, triangle

SEARCHES_PER_ROW = 24
"""Most data needs a few. Past this, the chain is the quicker way to finish."""

_ENTRIES_PER_BATCH = 1 << 21


def merge_closest(
    given: Floats,
    rule: str,
    sign: float,
    square: bool,
    in_place: bool,
    report: Report,
    sizes: Floats | None = None,
    in_any_order: bool = False,
) -> Tree:
    """Cluster ``sign`` times the condensed matrix, or its squares. Its rows may have ``sizes``.

    ``in_any_order`` lets the `chain` take over, which suits reducible linkages only.
    """
    count, number, source = object_count(given), RULES.index(rule), read_only(given)
    pairs = given if in_place else np.empty_like(given)
    m = triangle(pairs, np.ones(count) if sizes is None else sizes)
    minima, batch = np.empty(count), _ENTRIES_PER_BATCH // count
    for_each(lambda rows: _load(m, source, sign, square, minima, *rows), stretches(count, batch))
    bounds, chain = tournament(minima), np.empty(count, dtype=np.intp)
    done = searched = length = 0
    while done < count - 1:
        if in_any_order and searched >= SEARCHES_PER_ROW * count:
            length, done = follow_chain(m, number, chain, length, done, batch)
        else:
            done, searched = _merge_batch(m, bounds, number, done, searched, searched + 4 * batch)
        report(1 - (1 - done / count) ** 2)
    return m.merges, m.heights


def is_loaded() -> bool:
    """Whether a run would start at once, with no wait for the compiler or its cache."""
    return bool(getattr(_merge_batch, "signatures", ()))


@kernel
def _load(
    m: Triangle, given: Floats, sign: float, square: bool, minima: Floats, start: int, stop: int
) -> None:
    for i in range(start, stop):
        source, row = given[_right(m, i)], m.pairs[_right(m, i)]
        for j in range(len(row)):
            row[j] = source[j] * (source[j] if square else sign)
        minima[i] = least(row)


@kernel
def _merge_batch(
    m: Triangle, bounds: Floats, rule: int, done: int, searched: int, enough: int
) -> tuple[int, int]:
    """Merge until enough rows have been searched. Returns the counts of merges and searches."""
    while done < len(m.heights) and searched < enough:
        lowest = bounds[1]
        j = first_within(bounds, lowest)
        set_score(bounds, j, _least_in_row(m, j))
        searched += 1
        if bounds[len(bounds) // 2 + j] > lowest:
            continue
        limit = lowest + TOLERANCE * abs(lowest)  # the first pair that ties with the least goes
        while first_within(bounds, limit) != j:
            j = first_within(bounds, limit)
            set_score(bounds, j, _least_in_row(m, j))
        k = _first_in_row(m, j, limit)
        place, done = merge(m, rule, done, j, k), done + 1
        for i in range(place):
            if m.d_ij[i] < bounds[np.uintp(len(bounds) // 2 + m.live[i])]:
                set_score(bounds, m.live[i], m.d_ij[i])
        set_score(bounds, j, least(m.d_ij[place + 1 : len(m.live) - done]))
        set_score(bounds, k, np.inf)
    return done, searched


@helper
def _right(m: Triangle, i: int) -> slice:
    return slice(m.offsets[i] + i + 1, m.offsets[i] + len(m.gone))


@helper
def _least_in_row(m: Triangle, i: int) -> float:
    row, gone, lowest = m.pairs[_right(m, i)], m.gone[i + 1 :], rank(np.inf)
    for j in range(len(row)):
        lowest = min(lowest, rank(row[j] + gone[j]))
    return unrank(lowest)


@helper
def _first_in_row(m: Triangle, i: int, limit: float) -> int:
    row, gone = m.pairs[_right(m, i)], m.gone[i + 1 :]
    first = len(row)
    for j in range(len(row)):
        first = min(first, j if row[j] + gone[j] <= limit else len(row))
    return i + 1 + first
