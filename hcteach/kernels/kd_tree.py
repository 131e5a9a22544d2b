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
from hcteach.kernels.compiling import helper, kernel, reduction
from hcteach.kernels.kd_build import arrange, bounding_boxes
from hcteach.kernels.rows import rank, unrank
from hcteach.kernels.screen import Singles

HIGHEST_LABEL = 2**62

_SCREENED_FROM = 5  # features
_OPERATIONS_PER_BATCH = 2**31


class KdTree(NamedTuple):
    """Clusters by slot, and what each node knows of the slots under it."""

    centres: Floats  # infinite in an empty slot
    sizes: Singles  # exact up to 2**24
    labels: Integers  # -1 in an empty slot
    boxes: Floats  # by node: the low and the high corner
    smallest: Floats  # by node: the least size, infinite if it is empty
    label_ranges: Integers  # by node: its lowest label, and its highest before any merge
    width: int  # slots per leaf
    coarse: Singles  # by leaf, feature and slot; no features if there is no screen
    origin: Floats
    scale: float
    plane: tuple[int, ...]  # (0, 1) for two features, which gets them code of their own; else ()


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
    ranges, plane = np.tile([0, HIGHEST_LABEL], (2 * leaves, 1)), (0, 1) if features == 2 else ()
    return KdTree(
        placed, sizes, labels, boxes, smallest, ranges, width, coarse, origin, scale, plane
    )


def of_points(points: Floats) -> tuple[KdTree, Integers]:
    """The tree of single points, each labelled with its slot, and the point in each slot."""
    count = len(points)
    tree = build(points, np.ones(count, dtype=np.float32), np.arange(count))
    objects = tree.labels[:count].copy()
    tree.labels[:count] = np.arange(count)
    return tree, objects


@kernel
def find_label_ranges(tree: KdTree) -> None:
    """Let `nearest` pass over whole nodes by their labels."""
    leaves, ranges = len(tree.coarse), tree.label_ranges
    for leaf in range(leaves):
        low, high = HIGHEST_LABEL, -1
        for label in tree.labels[leaf * tree.width : (leaf + 1) * tree.width]:
            low, high = min(low, label if label >= 0 else low), max(high, label)
        ranges[leaves + leaf, 0], ranges[leaves + leaf, 1] = low, high
    for node in range(leaves - 1, 0, -1):
        ranges[node, 0] = min(ranges[2 * node, 0], ranges[2 * node + 1, 0])
        ranges[node, 1] = max(ranges[2 * node, 1], ranges[2 * node + 1, 1])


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
    screened = len(tree.plane) == 0 and len(query) > 0
    node = leaves + own // tree.width
    for feature in range(len(query)):
        query[feature] = tree.coarse[node - leaves, feature, own % tree.width]
    error = screen.rounding_error(query) * (math.sqrt(2 * size) if ward else 1.0)

    # Start at the cluster's own leaf, and go on to the sibling of each of its ancestors.
    ancestor, pending = node, 0
    while True:
        at, gap = np.uintp(node), _gap(tree, node, own)
        ruled_out = (
            gap >= best
            or tree.smallest[at] == np.inf
            or (skip[0] <= tree.label_ranges[at, 0] and tree.label_ranges[at, 1] <= skip[1])
            or (ward and gap * ward_factor(size, tree.smallest[at]) >= best)
        )
        if not ruled_out and node < leaves:
            near = 2 * node + int(_gap(tree, 2 * node + 1, own) < _gap(tree, 2 * node, own))
            stack[pending] = near ^ 1
            node, pending = near, pending + 1
            continue
        if not ruled_out:
            first, mark = (node - leaves) * tree.width, np.inf
            if screened:
                mark = screen.pass_mark(best, tree.scale, error, len(query))
                ruled_out = not _any_passes(tree, memory, node - leaves, own, mark, ward)
            for place in range(0 if ruled_out else tree.width):
                if screened and rough[place] > mark:
                    continue
                other = first + place
                value = cost(tree, own, other, ward)
                if value < best and other != own and not skip[0] <= tree.labels[other] <= skip[1]:
                    found, best = other, value
                    if screened:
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
    for feature in range(len(tree.plane) or tree.centres.shape[1]):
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
    for feature in range(len(tree.plane) or tree.centres.shape[1]):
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
    _update_leaf(tree, leaf)
    _update_leaf(tree, freed // tree.width)


@helper
def _update_leaf(tree: KdTree, leaf: int) -> None:
    """Find the leaf's least size and lowest label again, and tell its ancestors."""
    sizes, labels = tree.sizes[leaf * tree.width :], tree.labels[leaf * tree.width :]
    ranked, lowest = rank(np.inf), HIGHEST_LABEL
    for place in range(tree.width):
        ranked = min(ranked, rank(sizes[place] if labels[place] >= 0 else np.inf))
        lowest = min(lowest, labels[place] if labels[place] >= 0 else HIGHEST_LABEL)
    node, smallest, ranges = len(tree.coarse) + leaf, unrank(ranked), tree.label_ranges
    while node and (tree.smallest[node] != smallest or ranges[node, 0] != lowest):
        tree.smallest[node], ranges[node, 0] = smallest, lowest
        smallest, lowest = min(smallest, tree.smallest[node ^ 1]), min(lowest, ranges[node ^ 1, 0])
        node >>= 1


@reduction
def _gap(tree: KdTree, node: int, slot: int) -> float:
    """The squared distance from a centre to a node's box."""
    box, own, total = np.uintp(node), np.uintp(slot), 0.0
    for feature in range(len(tree.plane) or tree.centres.shape[1]):
        value = tree.centres[own, feature]
        below, above = tree.boxes[box, 0, feature] - value, value - tree.boxes[box, 1, feature]
        total += max(below, above, 0.0) ** 2
    return total


@reduction
def _any_passes(
    tree: KdTree, memory: Scratch, leaf: int, own: int, mark: float, ward: bool
) -> bool:
    rough, sizes, size = memory.rough, tree.sizes[leaf * tree.width :], tree.sizes[own]
    screen.rough_distances(tree.coarse[leaf], memory.query, rough)
    if ward:
        for place in range(len(rough)):
            rough[place] *= ward_factor(size, sizes[place])
    passes, rounded_mark = 0, np.float32(mark)  # the mark has room for this rounding
    for place in range(len(rough)):
        passes += rough[place] <= rounded_mark
    return passes > 0
