"""The top of a large tree, with each cluster below it drawn as one leaf."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats, Integers
from hcteach.data.hierarchy import Hierarchy


class Top(NamedTuple):
    """The last merges of a tree.

    Attributes
    ----------
    tree
        A tree whose objects are the collapsed clusters, in the same order from left to right.
    leaf_of
        For each object of the whole tree, the leaf that holds it.
    sizes, heights
        For each leaf, how many objects it holds, and the height at which they became one cluster.
    """

    tree: Hierarchy
    leaf_of: Integers
    sizes: Integers
    heights: Floats

    def shared(self, numbers: Integers) -> Integers:
        """For each leaf, the cluster number that all its objects have in a cut, or else -1."""
        shared = np.empty(len(self.tree), dtype=np.intp)
        shared[self.leaf_of] = numbers
        shared[self.leaf_of[shared[self.leaf_of] != numbers]] = -1
        return shared


def top_of(tree: Hierarchy, leaves: int) -> Top:
    """The tree above its cut into this many clusters. A cluster's label is its size in brackets.

    >>> import hcteach as hc
    >>> top = top_of(hc.cluster([0, 1, 3, 10, 30], "single"), 3)
    >>> top.tree.labels, top.tree.heights.tolist()
    (('(3)', '4', '5'), [7.0, 20.0])
    """
    count = len(tree)
    if leaves >= count:
        floors = np.full(count, tree.scale.floor)
        return Top(tree, np.arange(count), np.ones(count, dtype=np.intp), floors)
    hidden = count - leaves
    leaf_of = (replace(tree, unsplit=0) if tree.unsplit else tree).cut(leaves)
    sizes = np.bincount(leaf_of)
    merges = tree.merges[hidden:] - count - hidden + leaves
    heights, labels = np.full(leaves, tree.scale.floor), [f"({size:,})" for size in sizes]
    for place in map(tuple, np.argwhere(merges < leaves)):
        node = member = int(tree.merges[hidden:][place])
        while member >= count:
            member = int(tree.merges[member - count, 0])
        merges[place] = leaf = leaf_of[member]
        if node < count:
            labels[leaf] = tree.given_labels[node] if tree.given_labels else str(node + 1)
        else:
            heights[leaf] = tree.heights[node - count]
    top = Hierarchy(merges, tree.heights[hidden:], tree.scale, tuple(labels), tree.method)
    return Top(top, leaf_of, sizes, heights)
