"""Sort points into the leaves of a k-d tree, and find each node's bounding box."""

from functools import partial

import numpy as np

from hcteach.core.arithmetic import Floats, Integers
from hcteach.core.threads import for_each, stretches
from hcteach.kernels.compiling import kernel
from hcteach.kernels.screen import Singles

_SAMPLE = 16  # points that choose the feature to split on
_SLOTS_PER_PART = 1 << 16


def arrange(points: Floats, leaves: int, width: int) -> tuple[Integers, Floats]:
    """The row in each slot, and its point. Spare slots come last, at infinity."""
    count, slots = len(points), leaves * width
    order = np.minimum(np.arange(slots), count)
    placed = np.full((slots, points.shape[1]), np.inf)
    placed[:count] = points

    def split(span: int, last_span: int, ends: tuple[int, int]) -> None:
        """Halve each node of ``span`` slots at the median of its widest feature, and so on down."""
        rows, part = order[slice(*ends)], placed[slice(*ends)]
        moved, keys = np.arange(len(rows)), np.empty(len(rows))
        while span > last_span:
            _keys(part, moved, span, keys)
            _reorder(moved, keys.reshape(-1, span).argpartition(span // 2, axis=1))
            span //= 2
        rows[:], part[:] = rows[moved], part.take(moved, axis=0)

    # One level at a time until a node fits in the cache, then each node to the bottom.
    span = slots
    while span > width:
        last_span = span // 2 if span > _SLOTS_PER_PART else width
        for_each(partial(split, span, last_span), stretches(slots, span))
        span = last_span
    part_full = slice(count - count % width, count - count % width + width)
    spare_last = order[part_full].argsort(kind="stable")
    order[part_full], placed[part_full] = (
        order[part_full][spare_last],
        placed[part_full][spare_last],
    )
    return order, placed


@kernel
def _keys(points: Floats, rows: Integers, span: int, keys: Floats) -> None:
    for start in range(0, len(rows), span):
        node, widest, most = rows[start : start + span], 0, -1.0
        for feature in range(points.shape[1]):
            low, high = np.inf, -np.inf
            for place in range(0, span, 1 + span // _SAMPLE):
                value = points[node[place], feature]
                low, high = min(low, value), max(high, value if value < np.inf else high)
            if high - low > most:
                widest, most = feature, high - low
        node_keys = keys[start:]
        for place in range(span):
            node_keys[place] = points[np.uintp(node[place]), widest]


@kernel
def _reorder(rows: Integers, places: Integers) -> None:
    for node in range(len(places)):
        own, chosen = rows[node * places.shape[1] :], places[node]
        for place in range(len(chosen)):
            chosen[place] = own[np.uintp(chosen[place])]
        for place in range(len(chosen)):
            own[place] = chosen[place]


def bounding_boxes(
    placed: Floats, sizes: Singles, labels: Integers, leaves: int
) -> tuple[Floats, Floats]:
    """For each node, the corners of the box round its points, and their least size."""
    boxes, smallest = np.empty((2 * leaves, 2, placed.shape[1])), np.full(2 * leaves, np.inf)
    boxes[:, 0], boxes[:, 1] = np.inf, -np.inf
    _fit(placed, sizes, labels, boxes, smallest)
    return boxes, smallest


@kernel
def _fit(placed: Floats, sizes: Singles, labels: Integers, boxes: Floats, smallest: Floats) -> None:
    leaves = len(boxes) // 2
    width = len(placed) // leaves
    for node in range(2 * leaves - 1, 0, -1):
        low, high = boxes[node, 0], boxes[node, 1]
        for slot in range((node - leaves) * width, (node - leaves + 1) * width):
            if slot < 0 or labels[slot] < 0:
                break
            smallest[node] = min(smallest[node], sizes[slot])
            for feature in range(len(low)):
                low[feature] = min(low[feature], placed[slot, feature])
                high[feature] = max(high[feature], placed[slot, feature])
        parent = node // 2
        smallest[parent] = min(smallest[parent], smallest[node])
        for feature in range(len(low)):
            boxes[parent, 0, feature] = min(boxes[parent, 0, feature], low[feature])
            boxes[parent, 1, feature] = max(boxes[parent, 1, feature], high[feature])
    smallest[0] = np.inf
