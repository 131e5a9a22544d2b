"""Where things go, computed once for matplotlib, the widgets and the worked solutions."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats, Integers, show
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.data.tree_sums import sums_below

MAX_EMBEDDED_OBJECTS = 2000


@dataclass(frozen=True, eq=False)
class Layout:
    """A dendrogram's geometry: leaves at x = 0, 1, 2... and each node at its true height.

    An inverted merge therefore lies below its child, and its link turns downwards.
    """

    tree: Hierarchy

    @cached_property
    def x(self) -> Floats:
        """The position of each node, midway between its two children."""
        count, merges = len(self.tree), self.tree.merges
        positions = np.zeros(2 * count - 1)
        positions[:count] = self.tree.spans[:count, 0]
        from_leaves = (positions[merges[:, 0]] + positions[merges[:, 1]]) / 2
        positions[count:] = sums_below(merges, from_leaves, fading=1 / 2)
        return positions

    @cached_property
    def y(self) -> Floats:
        """The height of each node."""
        return np.concatenate([np.full(len(self.tree), self.tree.scale.floor), self.tree.heights])

    @cached_property
    def links(self) -> Floats:
        """For each merge, four corners (x, y): up from one child, across, down to the other."""
        children = self.tree.merges
        xs = self.x[children[:, [0, 0, 1, 1]]]
        ys = self.y[children[:, [0, 0, 1, 1]]]
        ys[:, 1:3] = self.tree.heights[:, None]
        return np.stack([xs, ys], axis=-1)

    @cached_property
    def limits(self) -> tuple[float, float]:
        """The heights at the bottom and top of the axis, with room to see a merge at zero."""
        scale = self.tree.scale
        rises = scale.as_distance(self.y)
        low, high = float(rises.min()), float(rises.max())
        span = high - low or 1.0
        below = 0.04 * span if rises[len(self.tree) :].min(initial=span) <= low + 0.01 * span else 0
        return scale.as_distance(low - below), scale.as_distance(low + 1.06 * span)

    def share(self, height: float) -> float:
        """How far up the axis a height is, from 0 to 1."""
        bottom, top = self.limits
        return (height - bottom) / (top - bottom)

    def ticks(self) -> list[tuple[float, str]]:
        """Round heights to mark on the axis, with their text."""
        return round_ticks(*self.limits)


def round_ticks(one_end: float, other_end: float, most: int = 6) -> list[tuple[float, str]]:
    """Multiples of 1, 2 or 5 times a power of ten between two different numbers, with their text.

    >>> [text for _, text in round_ticks(0, 8.3)]
    ['0', '2', '4', '6', '8']
    """
    low, high = sorted((one_end, other_end))
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(power * m for m in (1, 2, 5, 10) if (high - low) / (power * m) <= most)
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(m * step, f"{m * step:.10g}") for m in multiples]


def node_clusters(tree: Hierarchy, numbers: Integers) -> Integers:
    """For each node, the cluster number that its objects share in a cut, or -1 above the cut."""
    in_order, (starts, ends) = numbers[tree.leaf_order], tree.spans.T
    runs = np.concatenate([[0], np.cumsum(in_order[1:] != in_order[:-1])])
    return np.where(runs[starts] == runs[ends - 1], in_order[starts], -1)


def cut_height(tree: Hierarchy, k: int) -> float | None:
    """A height at which a line gives the k clusters; None if ties or inversions leave no gap."""
    rises, kept = tree.scale.as_distance(tree.heights), len(tree) - k
    below = rises[:kept].max(initial=0.0)
    above = rises[kept:].min(initial=np.inf if k > 1 else below * 1.06)
    return float(tree.scale.as_distance((below + above) / 2)) if below < above else None


class Plane(NamedTuple):
    """The objects placed in two dimensions.

    Attributes
    ----------
    xy, axes
        A position per object, and a name for each axis.
    is_exact
        Whether these are the data's own coordinates, and not an approximation.
    origin, directions
        For points, the map into the plane: ``(point - origin) @ directions``.
    """

    xy: Floats
    axes: tuple[str, str]
    is_exact: bool
    origin: Floats | None = None
    directions: Floats | None = None


def plane(data: Dataset) -> Plane:
    """A picture of any data: its own points, their principal components, or classical scaling."""
    if data.points is None:
        return _scaled(data)
    count = len(data.features)
    if count <= 2:
        directions = np.eye(count, 2)
        axes = (data.features[0], data.features[1] if count == 2 else "")
        return Plane(data.points @ directions, axes, True, np.zeros(count), directions)
    origin = data.points.mean(axis=0)
    centred = data.points - origin
    _, spread, components = np.linalg.svd(centred, full_matrices=False)
    directions = _two_columns(components.T)
    shares = _two_columns(spread[None] ** 2)[0] / (np.square(spread).sum() or 1.0)
    first, second = (f"component {i + 1} ({shares[i]:.0%} of variance)" for i in (0, 1))
    return Plane(centred @ directions, (first, second), False, origin, directions)


def _scaled(data: Dataset) -> Plane:
    if len(data) > MAX_EMBEDDED_OBJECTS:
        raise ValueError(
            f"A matrix can be drawn as points for up to {MAX_EMBEDDED_OBJECTS:,} objects, and this "
            f"has {show(len(data))}. Draw its dendrogram, or a sample."
        )
    spectrum, vectors = np.linalg.eigh(data.inner_products())
    lengths = np.sqrt(np.where(spectrum > 1e-9 * spectrum[-1], spectrum, 0))
    xy = _two_columns((vectors * lengths)[:, ::-1])
    return Plane(xy, ("approximate map, axis 1", "approximate map, axis 2"), False)


def _two_columns(vectors: Floats) -> Floats:
    """The first two columns, each signed alike on every machine."""
    two = np.pad(vectors, ((0, 0), (0, 1)))[:, :2]
    leading = two[np.abs(two).round(9).argmax(axis=0), [0, 1]]
    return np.asarray(two * np.where(leading < 0, -1, 1))
