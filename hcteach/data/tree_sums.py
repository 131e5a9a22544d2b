"""Totals up and down a tree, by array operations and at any depth.

Each pass doubles the number of levels that a total covers, so a chain of a million takes twenty.
Values are by merge, and ``merges`` is as in `Hierarchy`.
"""

from collections.abc import Iterator

import numpy as np

from hcteach.core.arithmetic import Floats, Integers


def _ancestors(merges: Integers) -> Iterator[Integers]:
    """Each merge's parent, grandparent, 4th ancestor, 8th... A spare last merge is above all."""
    spare = len(merges)
    parents = np.full(2 * spare + 2, spare)
    parents[merges] = np.arange(spare)[:, None]
    up = parents[spare + 1 :]
    while up.min() < spare:
        yield up
        up = up[up]


def sums_below(merges: Integers, values: Floats, fading: float = 1.0) -> Floats:
    """Each merge's value plus those of the merges under it, times ``fading`` for each level."""
    totals = np.append(values, 0.0)
    for up in _ancestors(merges):
        totals += fading * np.bincount(up, weights=totals)
        totals[-1], fading = 0, fading * fading
        if fading < 1e-30:
            break
    return totals[:-1]


def least_below(merges: Integers, values: Integers) -> Integers:
    """The least of each merge's value and those of the merges under it."""
    least = np.append(values, 0)
    for up in _ancestors(merges):
        np.minimum.at(least, up, least.copy())
    return least[:-1]


def sums_above(merges: Integers, values: Integers) -> Integers:
    """Each merge's value plus those of its ancestors."""
    totals = np.append(values, 0)
    for up in _ancestors(merges):
        totals += totals[up]
    return totals[:-1]
