"""The nearest-neighbour chain on a condensed matrix.

It reads more columns than the other loops, so it is slower on most data. But no matrix can make
it take more than quadratic time, so it takes over a reducible linkage that they are slow on.
"""

import numpy as np

from hcteach.core.arithmetic import Integers
from hcteach.kernels.compiling import kernel
from hcteach.kernels.rows import count_below, least, position, read_row
from hcteach.kernels.triangle import Triangle, merge


@kernel
def follow_chain(
    m: Triangle, rule: int, chain: Integers, length: int, done: int, searches: int
) -> tuple[int, int]:
    """Go on for so many searches. Returns the chain's length, and how many merges are done."""
    for _ in range(searches):
        live, row = m.live[: len(m.live) - done], m.d_ij[: len(m.live) - done]
        if len(live) == 1:
            break
        if length == 0:
            chain[0], length = live[0], 1
        last, previous = chain[length - 1], chain[max(length - 2, 0)]
        if m.gone[last] or m.gone[previous] or (last == previous and length > 1):
            length = 0  # only rounding can lead a chain through one cluster twice
            continue
        own = count_below(live, last)
        read_row(m.pairs, m.offsets, last, live, own, own + 1, row)
        row[own] = np.inf
        lowest = least(row)
        if row[count_below(live, previous)] > lowest:
            length %= len(chain)
            chain[length], length = live[position(row, lowest)], length + 1
        else:
            merge(m, rule, done, min(last, previous), max(last, previous))
            length, done = length - 2, done + 1
    return length, done
