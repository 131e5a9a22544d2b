"""Single linkage on points by Borůvka's algorithm: every tree takes its shortest edge out, at once.

A slot's label in the `kd_tree` is the root slot of its tree. One thread searches for a whole tree,
in the order of the slots, so the result does not depend on how many threads there are.
"""

from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats, Integers
from hcteach.core.threads import in_threads, stretches, thread_count
from hcteach.kernels import kd_tree
from hcteach.kernels.compiling import kernel
from hcteach.kernels.kd_tree import KdTree, Scratch
from hcteach.kernels.progress import Report, share_of
from hcteach.kernels.union_find import find


class _Forest(NamedTuple):
    """By slot. The last three mean something only for a root."""

    neighbours: Integers  # the nearest point in another tree, or -1 if that is not known
    bounds: Floats  # no point in another tree is nearer than this
    parents: Integers
    sizes: Integers
    exits: Integers  # where the tree's shortest edge out starts
    shortest: Floats


def spanning_tree(points: Floats, report: Report) -> tuple[Integers, Floats]:
    """The edges and their squared lengths."""
    count, done, largest = len(points), 0, -1
    tree, objects = kd_tree.of_points(points)
    forest = _Forest(
        np.full(count, -1), np.zeros(count), np.arange(count),
        np.ones(count, dtype=np.intp), np.empty(count, dtype=np.intp), np.full(count, np.inf),
    )  # fmt: skip
    edges, lengths = np.empty((count - 1, 2), dtype=np.intp), np.empty(count - 1)
    while done < count - 1:
        _search_all(tree, forest, largest, share_of(report, done / count, (1 + done / count) / 2))
        done, largest = _join(tree.labels, forest, largest, edges, lengths, done)
        kd_tree.find_label_ranges(tree)
    return objects[edges], lengths


def _search_all(tree: KdTree, forest: _Forest, largest: int, report: Report) -> None:
    count, searches = len(forest.parents), 16 * kd_tree.searches_per_batch(tree)
    shares = stretches(count, -(-count // thread_count()))
    cursors = dict.fromkeys(shares, 0)

    def search(roots: tuple[int, int]) -> int:
        memory = kd_tree.scratch(tree)
        return _search(tree, memory, forest, *roots, largest, cursors[roots], searches)

    while min(cursors.values()) < count:
        cursors = dict(zip(shares, list(in_threads(search, shares)), strict=True))
        report(sum(max(0, min(cursors[a, b], b) - a) for a, b in shares) / count)


@kernel
def _search(
    tree: KdTree,
    memory: Scratch,
    forest: _Forest,
    first_root: int,
    last_root: int,
    largest: int,
    start: int,
    searches: int,
) -> int:
    """Find the shortest edge out of each of these trees. The largest can wait to be found."""
    for slot in range(start, len(forest.parents)):
        root = tree.labels[slot]
        if not first_root <= root < last_root or root == largest:
            continue
        if forest.bounds[slot] < forest.shortest[root]:
            if searches == 0:
                return slot
            searches -= 1
            found, length = kd_tree.nearest(
                tree, memory, slot, forest.shortest[root], (root, root), False
            )
            forest.neighbours[slot], forest.bounds[slot] = found, length
            if found >= 0:
                forest.exits[root], forest.shortest[root] = slot, length
    return len(forest.parents)


@kernel
def _join(
    labels: Integers, forest: _Forest, largest: int, edges: Integers, lengths: Floats, done: int
) -> tuple[int, int]:
    """Add the edges that were found, and label the new trees. Returns the largest one too."""
    parents, sizes, waiting, largest = forest.parents, forest.sizes, largest, max(largest, 0)
    for root in range(len(parents)):
        if labels[root] == root and root != waiting:
            start = forest.exits[root]
            end = forest.neighbours[start]
            one, other = find(parents, root), find(parents, labels[end])
            if one != other:  # a cycle can only be of equal edges, so any of them may go
                edges[done, 0], edges[done, 1], lengths[done] = start, end, forest.shortest[root]
                if sizes[one] < sizes[other]:
                    one, other = other, one
                parents[other], sizes[one], done = one, sizes[one] + sizes[other], done + 1
                largest = one if sizes[one] > sizes[largest] else largest
        forest.shortest[root] = np.inf
    for slot in range(len(parents)):
        labels[slot] = find(parents, labels[slot])
    for slot in range(len(parents)):  # a neighbour that is still outside is still the nearest
        root, neighbour = labels[slot], forest.neighbours[slot]
        if neighbour < 0:
            continue
        if labels[neighbour] == root:
            forest.neighbours[slot] = -1
        elif forest.bounds[slot] < forest.shortest[root]:
            forest.exits[root], forest.shortest[root] = slot, forest.bounds[slot]
    return done, largest
