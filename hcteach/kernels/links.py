"""Put merges and edges in order."""

import numpy as np

from hcteach.core.arithmetic import Floats, Integers, tied
from hcteach.kernels.square import Tree


def in_height_order(merges: Integers, heights: Floats) -> Tree:
    """Sort and renumber the merges. None may be lower than one that it contains."""
    count, order = len(merges) + 1, rising_order(heights)
    numbers = np.arange(2 * count - 1)
    numbers[count + order] = numbers[count:].copy()
    return numbers[merges.take(order, axis=0)], heights[order]


def rising_order(values: Floats, despite_rounding: bool = False) -> Integers:
    """A stable `argsort`, by way of the unstable one, which is several times as fast.

    >>> rising_order(np.array([0.1 + 0.2, 0.3, 0.0]), despite_rounding=True).tolist()
    [2, 0, 1]
    """
    order = values.argsort()
    rising = values[order]
    equal = tied(rising[1:], rising[:-1]) if despite_rounding else rising[1:] == rising[:-1]
    if not equal.any():
        return order
    ranks, bits = np.concatenate([[0], np.cumsum(~equal)]), len(values).bit_length()
    return np.sort(ranks << bits | order) & ((1 << bits) - 1)


def find(parents: Integers, item: int) -> int:
    """The root of an item's set. The path is halved on the way."""
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item


def name_nodes(edges: Integers, parents: Integers, nodes: Integers) -> None:
    """Merge along each edge in turn, and write the two nodes that it joins in its place.

    ``parents`` and ``nodes`` start as 0, 1, 2... Large trees run this same text compiled.
    """
    for merge in range(len(edges)):
        one, other = find(parents, edges[merge, 0]), find(parents, edges[merge, 1])
        edges[merge, 0], edges[merge, 1] = nodes[one], nodes[other]
        if nodes[one] < nodes[other]:  # the newer cluster is as a rule the larger
            one, other = other, one
        parents[other], nodes[one] = one, len(parents) + merge
