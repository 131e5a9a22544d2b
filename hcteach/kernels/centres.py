"""Ward, centroid and median linkage on points, in linear memory: a cluster is a centre and a size.

A slot's label in the `kd_tree` is its node in the hierarchy, so a higher label is a newer cluster.
Until the end, the objects go by the numbers of their first slots.
"""

from typing import NamedTuple

import numpy as np

from hcteach.core import formulas
from hcteach.core.arithmetic import Floats, Integers
from hcteach.core.threads import in_threads, stretches
from hcteach.kernels import kd_tree
from hcteach.kernels.compiling import helper, kernel
from hcteach.kernels.kd_tree import HIGHEST_LABEL, KdTree, Scratch
from hcteach.kernels.links import in_height_order
from hcteach.kernels.progress import Report
from hcteach.kernels.square import Tree
from hcteach.kernels.tournament import first_within, set_score, tournament

_OVERGROWN = 8  # times the mean size
_SHORT_CHAIN = 32  # links that it is no great loss to find again


def ward(points: Floats, report: Report) -> Tree:
    """The nearest-neighbour chain. Heights are 2ΔJ."""
    count, done = len(points), 0
    merges, heights = np.empty((count - 1, 2), dtype=np.intp), np.empty(count - 1)
    tree, objects = kd_tree.of_points(points)
    while done < count - 1:
        tree = _rebuilt(tree) if done else tree
        first_new = count + done
        chain, length, cursor = np.empty(len(tree.labels), dtype=np.intp), 0, 0
        memory, stop = kd_tree.scratch(tree), _next_rebuild(tree, count, done)
        while done < stop:
            done, length, cursor = _follow_chain(
                tree, memory, chain, length, cursor, first_new, merges, heights, done, stop,
                kd_tree.searches_per_batch(tree),
            )  # fmt: skip
            report(done / count)
    return in_height_order(_renamed(merges, objects), heights)


@kernel
def _follow_chain(
    tree: KdTree,
    memory: Scratch,
    chain: Integers,
    length: int,
    cursor: int,
    first_new: int,
    merges: Integers,
    heights: Floats,
    done: int,
    stop: int,
    searches: int,
) -> tuple[int, int, int]:
    """Step from each cluster to its nearest, and merge when the step leads back."""
    count = len(merges) + 1
    for _ in range(searches):
        if length == 0:  # starting at an older cluster keeps sizes even, and so searches short
            while not 0 <= tree.labels[cursor] < first_new:
                cursor += 1
                if cursor == len(chain):
                    cursor, first_new = 0, HIGHEST_LABEL
            chain[0], length = cursor, 1
        last, previous = chain[length - 1], chain[max(length - 2, 0)]
        if tree.labels[last] < 0 or tree.labels[previous] < 0:
            length = 0  # only rounding can lead a chain through one cluster twice
            continue
        back = kd_tree.cost(tree, last, previous, True) if length > 1 else np.inf
        nearer, _cost = kd_tree.nearest(
            tree, memory, last, back, (HIGHEST_LABEL, HIGHEST_LABEL), True
        )
        if nearer >= 0:
            length %= len(chain)
            chain[length], length = nearer, length + 1
            continue
        union, _freed = _merge(tree, last, previous, False, merges, done)
        for child in (merges[done, 0], merges[done, 1]):  # nor may it fake an inversion
            back = max(back, heights[child - count]) if child >= count else back
        heights[done], done, length = back, done + 1, length - 2
        overgrown = tree.sizes[union] * (count - done) > _OVERGROWN * count
        if length == 1 or (length <= _SHORT_CHAIN and overgrown):
            length, cursor = 0, (cursor + 1) % len(chain)  # its start may be an outlier: skip it
        if done == stop:
            break
    return done, length, cursor


class _Queue(NamedTuple):
    """Each cluster's nearest among those that are older, as it was when last searched."""

    bounds: Floats  # a tournament of the slots
    partners: Integers  # by node
    slots: Integers  # by node; -1 once it has merged


def closest_centres(points: Floats, midway: bool, report: Report) -> Tree:
    """Centroid linkage, or median if ``midway``. Heights are squared distances.

    A union can be nearer to a third cluster than its parts were, so the chain would go wrong.
    Instead each pair is left to its newer cluster, whose choice can then only get worse.
    """
    count, done = len(points), 0
    merges, heights = np.empty((count - 1, 2), dtype=np.intp), np.empty(count - 1)
    tree, objects = kd_tree.of_points(points)
    partners, slots = np.empty(2 * count - 1, dtype=np.intp), np.empty(2 * count - 1, dtype=np.intp)
    kd_tree.find_label_ranges(tree)
    costs = np.full(len(tree.labels), np.inf)
    parts = stretches(len(costs), min(kd_tree.searches_per_batch(tree), 1 + len(costs) // 16))
    for stop in in_threads(
        lambda ends: _first_partners(tree, kd_tree.scratch(tree), partners, costs, *ends), parts
    ):
        report(stop / len(costs) / 3)
    slots[:count] = np.arange(count)
    while True:
        queue = _Queue(tournament(costs), partners, slots)
        memory, stop = kd_tree.scratch(tree), _next_rebuild(tree, count, done)
        while done < stop:
            searches = kd_tree.searches_per_batch(tree)
            done = _merge_closest(
                tree, memory, queue, midway, merges, heights, done, stop, searches
            )
            report((1 + 2 * done / count) / 3)
        if done == count - 1:
            return _renamed(merges, objects), heights
        tree = _rebuilt(tree)
        kd_tree.find_label_ranges(tree)
        left = tree.labels[: count - done]
        costs = np.full(len(tree.labels), np.inf)
        costs[: len(left)] = queue.bounds[len(queue.bounds) // 2 + slots[left]]
        slots[left] = np.arange(len(left))


@kernel
def _first_partners(
    tree: KdTree, memory: Scratch, partners: Integers, costs: Floats, start: int, stop: int
) -> int:
    for slot in range(start, stop):
        if tree.labels[slot] >= 0:
            costs[slot] = _find_partner(tree, memory, partners, slot)
    return stop


@kernel
def _merge_closest(
    tree: KdTree,
    memory: Scratch,
    queue: _Queue,
    midway: bool,
    merges: Integers,
    heights: Floats,
    done: int,
    stop: int,
    searches: int,
) -> int:
    bounds, partners, slots = queue
    for _ in range(searches):
        slot = first_within(bounds, bounds[1])
        partner = slots[partners[tree.labels[slot]]]
        if partner >= 0:
            slots[tree.labels[slot]] = slots[tree.labels[partner]] = -1
            heights[done] = bounds[1]
            slot, freed = _merge(tree, slot, partner, midway, merges, done)
            slots[tree.labels[slot]], done = slot, done + 1
            set_score(bounds, freed, np.inf)
        set_score(bounds, slot, _find_partner(tree, memory, partners, slot))
        if done == stop:
            break
    return done


@helper
def _find_partner(tree: KdTree, memory: Scratch, partners: Integers, slot: int) -> float:
    node = tree.labels[slot]
    found, cost = kd_tree.nearest(tree, memory, slot, np.inf, (node, HIGHEST_LABEL), False)
    partners[node] = tree.labels[found]
    return cost


@helper
def _merge(
    tree: KdTree, j: int, k: int, midway: bool, merges: Integers, done: int
) -> tuple[int, int]:
    """Merge into the slot of the larger cluster, whose centre moves least. Returns that first."""
    if tree.sizes[k] > tree.sizes[j]:
        j, k = k, j
    nj, nk = np.float64(tree.sizes[j]), np.float64(tree.sizes[k])
    alpha_k = formulas.median(1.0, nj, nk)[1] if midway else formulas.centroid(1.0, nj, nk)[1]
    merges[done, 0], merges[done, 1] = tree.labels[j], tree.labels[k]
    kd_tree.merge(tree, j, k, alpha_k, len(merges) + 1 + done)
    return j, k


def _renamed(merges: Integers, objects: Integers) -> Integers:
    return np.concatenate([objects, np.arange(len(objects), 2 * len(objects))])[merges]


def _rebuilt(tree: KdTree) -> KdTree:
    left = np.flatnonzero(tree.labels >= 0)
    return kd_tree.build(tree.centres.take(left, axis=0), tree.sizes[left], tree.labels[left])


def _next_rebuild(tree: KdTree, count: int, done: int) -> int:
    """After how many merges the empty slots and grown boxes cost more than a new tree."""
    left = count - done
    return count - 1 if left < 256 else done + left // (3 if tree.coarse.size else 2)
