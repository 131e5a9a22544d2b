"""A k-d tree of cluster centres that finds nearest neighbours exactly while clusters merge.

The tree is complete: node 1 is the root, node i has children 2i and 2i + 1, and every leaf holds
the same number of slots. In low dimensions the leaves are small and most are never visited. In
high dimensions few can be ruled out, so they are large and go through the `screen`.
"""

import math
from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats, Integers
from hcteach.kernels import screen
from hcteach.kernels.compiling import helper, reduction
from hcteach.kernels.kd_build import arrange, bounding_boxes
from hcteach.kernels.rows import least
from hcteach.kernels.screen import Singles

_SCREENED_FROM = 5  # features
_OPERATIONS_PER_BATCH = 2**31


class KdTree(NamedTuple):
    """Clusters by slot, and what each node knows of the slots under it."""

    centres: Floats  # infinite in an empty slot
    sizes: Singles  # exact up to 2**24
    labels: Integers  # -1 in an empty slot
    boxes: Floats  # by node: the low and the high corner
    smallest: Floats  # by node: the least size, infinite if it is empty
    shared: Integers  # by node: a label that all its slots have, or -1
    width: int  # slots per leaf
    coarse: Singles  # by leaf, feature and slot; no features if there is no screen
    origin: Floats
    scale: float


class Scratch(NamedTuple):
    """The working memory of one search at a time."""

    stack: Integers
    query: Singles
    rough: Singles


def build(centres: Floats, sizes: Singles, labels: Integers) -> KdTree:
    """The tree of these clusters."""
    count, features = centres.shape
    screened = features >= _SCREENED_FROM
    widest = min(512, 2 ** (features // 2 + 4)) if screened else 24
    leaves = 1 << ((count - 1) // widest).bit_length()
    width = math.ceil(count / leaves)
    width += -width % 64 if screened else 0  # whole vectors
    order, placed = arrange(centres, leaves, width)  # empty slots take row number ``count``
    sizes = np.append(sizes, np.float32(1))[order]
    labels = np.append(labels, -1)[order]
    coarse, origin, scale = np.empty((leaves, 0, width), dtype=np.float32), centres[0].copy(), 1.0
    if screened:
        rows, origin, scale = screen.coarse_copy(centres)
        rows = np.pad(rows, ((0, 1), (0, 0)), constant_values=np.inf)[order]
        coarse = rows.reshape(leaves, width, -1).transpose(0, 2, 1).copy()
    boxes, smallest = bounding_boxes(placed, sizes, labels, leaves)
    shared = np.full(2 * leaves, -1)
    return KdTree(placed, sizes, labels, boxes, smallest, shared, width, coarse, origin, scale)


def scratch(tree: KdTree) -> Scratch:
    """Memory for one thread's searches."""
    query, rough = (np.empty(length, dtype=np.float32) for length in tree.coarse.shape[1:])
    return Scratch(np.empty(64, dtype=np.intp), query, rough)


def searches_per_batch(tree: KdTree) -> int:
    """Few enough to take about a second if no node could be ruled out."""
    return 1 + _OPERATIONS_PER_BATCH // tree.centres.size


@helper
def nearest(
    tree: KdTree, memory: Scratch, own: int, best: float, skip: tuple[int, int], ward: bool
) -> tuple[int, float]:
    """The slot with the least `cost` below ``best``, or -1, and that cost.

    Labels from ``skip[0]`` to ``skip[1]`` are passed over.
    """
    leaves, size, found = len(tree.coarse), np.float64(tree.sizes[own]), -1
    stack, query, rough = memory
    node = leaves + own // tree.width
    for feature in range(len(query)):
        query[feature] = tree.coarse[node - leaves, feature, own % tree.width]
    error = screen.rounding_error(query) * (math.sqrt(2 * size) if ward else 1.0)

    # Start at the cluster's own leaf, and go on to the sibling of each of its ancestors.
    ancestor, pending = node, 0
    while True:
        ruled_out = tree.smallest[node] == np.inf or tree.shared[node] == skip[0]
        if not ruled_out:
            factor = ward_factor(size, tree.smallest[node]) if ward else 1.0
            ruled_out = factor * _gap(tree, node, own) >= best
        if not ruled_out and node < leaves:
            near = 2 * node + int(_gap(tree, 2 * node + 1, own) < _gap(tree, 2 * node, own))
            stack[pending] = near ^ 1
            node, pending = near, pending + 1
            continue
        if not ruled_out:
            first, mark = (node - leaves) * tree.width, np.inf
            if len(query):
                mark = screen.pass_mark(best, tree.scale, error, len(query))
                ruled_out = _least_rough(tree, memory, node - leaves, own, ward) > mark
            for place in range(0 if ruled_out else tree.width):
                if len(query) and rough[place] > mark:
                    continue
                other = first + place
                value = cost(tree, own, other, ward)
                if value < best and other != own and not skip[0] <= tree.labels[other] <= skip[1]:
                    found, best = other, value
                    if len(query):
                        mark = screen.pass_mark(best, tree.scale, error, len(query))
        if pending:
            pending -= 1
            node = stack[pending]
        elif ancestor > 1:
            node, ancestor = ancestor ^ 1, ancestor >> 1
        else:
            return found, best


@helper
def cost(tree: KdTree, one: int, other: int, ward: bool) -> float:
    """The squared distance between two centres, or for Ward 2ΔJ."""
    a, b, total = np.uintp(one), np.uintp(other), 0.0
    for feature in range(tree.centres.shape[1]):
        total += (tree.centres[a, feature] - tree.centres[b, feature]) ** 2
    if ward:
        return total * ward_factor(np.float64(tree.sizes[a]), np.float64(tree.sizes[b]))
    return total


@helper
def ward_factor(nj: float, nk: float) -> float:
    """2ΔJ over the squared distance between the centres. It grows with either size."""
    return (nj * nk + nj * nk) / (nj + nk)


@helper
def merge(tree: KdTree, kept: int, freed: int, pull: float, label: int) -> None:
    """Move one centre a share ``pull`` of the way to the other, and empty the other's slot."""
    leaves, leaf = len(tree.coarse), kept // tree.width
    for feature in range(tree.centres.shape[1]):
        value = tree.centres[kept, feature]
        value += pull * (tree.centres[freed, feature] - value)  # so copies stay exactly in place
        tree.centres[kept, feature], tree.centres[freed, feature] = value, np.inf
        if tree.coarse.shape[1]:
            coarse = (value - tree.origin[feature]) * tree.scale
            tree.coarse[leaf, feature, kept % tree.width] = coarse
            tree.coarse[freed // tree.width, feature, freed % tree.width] = np.inf
        node = leaves + leaf
        while node and not tree.boxes[node, 0, feature] <= value <= tree.boxes[node, 1, feature]:
            tree.boxes[node, int(value > tree.boxes[node, 1, feature]), feature] = value
            node >>= 1
    tree.sizes[kept] += tree.sizes[freed]
    tree.labels[kept], tree.labels[freed] = label, -1
    _update_smallest(tree, leaf)
    _update_smallest(tree, freed // tree.width)


@reduction
def _update_smallest(tree: KdTree, leaf: int) -> None:
    sizes, labels = tree.sizes[leaf * tree.width :], tree.labels[leaf * tree.width :]
    node, smallest = len(tree.coarse) + leaf, np.inf
    for place in range(tree.width):
        size = sizes[place] if labels[place] >= 0 else np.inf
        smallest = size if size < smallest else smallest
    while node and tree.smallest[node] != smallest:
        tree.smallest[node] = smallest
        smallest = min(smallest, tree.smallest[node ^ 1])
        node >>= 1


@reduction
def _gap(tree: KdTree, node: int, slot: int) -> float:
    """The squared distance from a centre to a node's box."""
    box, own, total = np.uintp(node), np.uintp(slot), 0.0
    for feature in range(tree.centres.shape[1]):
        value = tree.centres[own, feature]
        below, above = tree.boxes[box, 0, feature] - value, value - tree.boxes[box, 1, feature]
        total += max(below, above, 0.0) ** 2
    return total


@reduction
def _least_rough(tree: KdTree, memory: Scratch, leaf: int, own: int, ward: bool) -> float:
    rough, sizes, size = memory.rough, tree.sizes[leaf * tree.width :], tree.sizes[own]
    screen.rough_distances(tree.coarse[leaf], memory.query, rough)
    if ward:
        for place in range(len(rough)):
            rough[place] *= ward_factor(size, sizes[place])
    return least(rough)
