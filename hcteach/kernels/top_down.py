"""The order of a divisive method's splits: always the cluster with the highest score."""

import heapq
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import TOLERANCE, Integers
from hcteach.kernels.links import rising_order
from hcteach.kernels.square import Tree

_TIES_BY_RULE_UP_TO = 1000  # objects; with more, looking at every tied cluster would be slow


class Part(NamedTuple):
    """A cluster: its lowest object number, and where its objects lie in a shared list."""

    first: int
    start: int
    stop: int
    score: float = 0.0
    height: float = 0.0


def divide(
    whole: Part, split: Callable[[Part], tuple[Part, Part]], objects: Integers, k: int
) -> Tree:
    """Split until there are k clusters. The first merges of the tree only hold those together."""
    count = len(objects)
    merges, heights = np.empty((count, 2), dtype=np.intp), np.empty(count - 1)
    children = merges.reshape(-1)  # the spare last row is where the root is written
    queue: list[tuple[float, int, int, Part]] = []

    def add(part: Part, place: int) -> None:
        if part.stop - part.start == 1:
            children[place] = part.first
        else:
            heapq.heappush(queue, (-part.score, part.first, place, part))

    add(whole, 2 * count - 2)
    for merge in range(count - 2, count - k - 1, -1):
        best = heapq.heappop(queue)
        limit, passed_over = best[0] + TOLERANCE * abs(best[0]), []
        while queue and queue[0][0] <= limit and count <= _TIES_BY_RULE_UP_TO:
            rival = heapq.heappop(queue)
            best, rival = (rival, best) if rival[1] < best[1] else (best, rival)
            passed_over.append(rival)
        for rival in passed_over:
            heapq.heappush(queue, rival)
        _, _, place, part = best
        children[place], heights[merge] = count + merge, part.height
        for side, half in enumerate(sorted(split(part))):
            add(half, 2 * merge + side)

    unsplit = sorted((-(place // 2), place, part) for _, _, place, part in queue)  # oldest first
    merge = 0
    for index in rising_order(np.array([part.height for *_, part in unsplit]), True).tolist():
        _, place, part = unsplit[index]
        chain = slice(merge, merge := merge + part.stop - part.start - 1)
        merges[chain, 0] = np.arange(count + chain.start - 1, count + merge - 1)
        merges[chain.start, 0], merges[chain, 1] = part.first, objects[part.start + 1 : part.stop]
        heights[chain], children[place] = part.height, count + merge - 1
    return merges[:-1], heights
