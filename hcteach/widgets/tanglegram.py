"""Leaf orders in which two trees of the same objects are easy to compare."""

from bisect import bisect
from dataclasses import replace

import numpy as np

from hcteach.core.arithmetic import Integers
from hcteach.data.hierarchy import Hierarchy

_ROUNDS = 4


def untangled(one: Hierarchy, other: Hierarchy) -> tuple[Integers, Integers]:
    """An order of each tree's leaves, reached by flips, with few crossings between the two.

    The trees take turns to follow each other. That may miss the fewest crossings, but equal
    trees always get equal orders.
    """
    first = one.leaf_order
    second = _following(other, first)
    for _ in range(_ROUNDS):
        if np.array_equal(first, better := _following(one, second)):
            break
        first, second = better, _following(other, better)
    return first, second


def crossings(first: Integers, second: Integers) -> int:
    """How many pairs of objects the two orders put the other way round.

    >>> crossings(np.array([0, 1, 2]), np.array([2, 0, 1]))
    2
    """
    places = np.argsort(second)[first]
    return int(np.triu(places[:, None] > places).sum())


def in_order(tree: Hierarchy, order: Integers) -> Hierarchy:
    """The same tree with its objects renumbered, so that its leaves are drawn in ``order``."""
    renumbered = np.concatenate([np.argsort(order), np.arange(len(tree), 2 * len(tree) - 1)])
    labels = tuple(tree.labels[leaf] for leaf in order)
    return replace(tree, merges=renumbered[tree.merges], given_labels=labels)


def _following(tree: Hierarchy, target: Integers) -> Integers:
    """The order with the fewest crossings against ``target``. Each node can be settled alone."""
    places = [[place] for place in np.argsort(target).tolist()]
    rising = list(places)
    for left, right in tree.merges.tolist():
        few, many = sorted((left, right), key=lambda node: len(places[node]))
        pairs = len(places[few]) * len(places[many])
        crossed = sum(bisect(rising[many], place) for place in places[few])  # with the few first
        if 2 * (crossed if few == left else pairs - crossed) > pairs:
            left, right = right, left
        places.append(places[left] + places[right])
        rising.append(sorted(rising[left] + rising[right]))
    return target[places[-1]]
