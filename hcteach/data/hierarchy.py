"""The result of every method: a binary tree of clusters, with a height at each merge."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Floats, Integers, tied, whole_number
from hcteach.core.plurals import counted
from hcteach.data import cells
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.matrices import check_matrix_fits, row_offsets
from hcteach.data.scale import DISTANCE, Scale
from hcteach.data.tree_sums import least_below, sums_above, sums_below


class UndefinedError(ValueError):
    """A statistic has no value for this data."""


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy:
    """A tree over n objects.

    Nodes are numbered as in SciPy: 0 to n - 1 are the objects, and merge t makes node n + t.

    Attributes
    ----------
    merges
        The two nodes that each merge joins, bottom-up, for divisive methods too.
    heights
        The height of each merge, in `scale`.
    scale
        What the heights measure.
    method
        The title of the method that built the tree.
    unsplit
        If a divisive method stopped early, how many of the first merges only hold its final
        clusters together. No cut undoes them.

    Examples
    --------
    >>> import hcteach as hc
    >>> tree = hc.cluster(hc.load("lecture5"), "complete")
    >>> tree.heights.tolist()
    [2.0, 3.0, 5.0, 10.0]
    >>> tree.cut(k=2).tolist(), tree.clusters(height=3)
    ([0, 0, 1, 1, 1], [['1', '2'], ['3'], ['4', '5']])
    """

    merges: Integers
    heights: Floats
    scale: Scale = DISTANCE
    given_labels: tuple[str, ...] | None = None
    method: str = ""
    unsplit: int = 0

    def __post_init__(self) -> None:
        one, other = np.asarray(self.merges, dtype=np.intp).reshape(-1, 2).T
        merges = np.column_stack([np.minimum(one, other), np.maximum(one, other)])
        heights = _level_ties(np.asarray(self.heights, dtype=float))
        for name, array in (("merges", merges), ("heights", heights)):
            array.flags.writeable = False
            object.__setattr__(self, name, array)

    @classmethod
    def from_scipy(
        cls, Z: Any, labels: Iterable[object] | None = None, scale: Scale = DISTANCE
    ) -> Hierarchy:
        """The tree in a SciPy linkage matrix. It undoes `to_scipy` when given the same scale."""
        rows = cells.to_floats(Z)
        if rows.ndim != 2 or rows.shape[1] != 4 or not np.isfinite(rows).all():
            raise ValueError("A SciPy linkage matrix has four finite numbers in each row.")
        count, children = len(rows) + 1, rows[:, :2]
        each_once = np.array_equal(np.sort(children, axis=None), np.arange(2 * count - 2))
        if not each_once or (children.max(axis=1) >= np.arange(count, 2 * count - 1)).any():
            raise ValueError(
                "This is not a SciPy linkage matrix: its first two columns must use each object "
                "and each earlier cluster exactly once."
            )
        names = cells.checked_labels(labels, count)
        return cls(children.astype(np.intp), scale.as_distance(rows[:, 2]), scale, names)

    def __len__(self) -> int:
        return len(self.merges) + 1

    def __repr__(self) -> str:
        by = f" by {self.method}" if self.method else ""
        return f"<Hierarchy of {counted(len(self), 'object')}{by} (height: {self.scale.name})>"

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The name of each object, in input order."""
        return self.given_labels or cells.numbered(len(self))

    @cached_property
    def sizes(self) -> Integers:
        """The number of objects under each node."""
        is_object = self.merges < len(self)
        below = sums_below(self.merges, is_object[:, 0] + 1.0 * is_object[:, 1])
        return np.concatenate([np.ones(len(self), dtype=np.intp), below.astype(np.intp)])

    @cached_property
    def spans(self) -> Integers:
        """For each node, where its objects start and end in `leaf_order`."""
        count, (one, other) = len(self), self.merges.T
        first_object = np.concatenate([np.arange(count), least_below(self.merges, one)])
        in_order = first_object[one] < first_object[other]
        left, right = np.where(in_order, one, other), np.where(in_order, other, one)
        starts = np.zeros(2 * count - 1, dtype=np.intp)
        starts[right] = self.sizes[left]  # so far, from the start of the parent
        starts[left] = parents = sums_above(self.merges, starts[count:])
        starts[right] += parents
        return np.column_stack([starts, self.sizes + starts])

    @cached_property
    def leaf_order(self) -> Integers:
        """The objects from left to right, with the lowest object number first at every node."""
        return np.argsort(self.spans[: len(self), 0])

    def members(self, node: int) -> Cluster:
        """The objects under a node."""
        start, end = self.spans[node]
        return tuple(sorted(self.leaf_order[start:end].tolist()))

    @property
    def inversions(self) -> list[int]:
        """The merges, as positions in `heights`, that lie below a cluster that they contain."""
        rises = self._rises()
        below = np.concatenate([np.full(len(self), -np.inf), rises])
        below = np.maximum(below[self.merges[:, 0]], below[self.merges[:, 1]])
        suspects = np.flatnonzero(rises < below)
        return suspects[~tied(rises[suspects], below[suspects])].tolist()

    def cut(self, k: int | None = None, height: float | None = None) -> Integers:
        """A cluster number per object, in input order, counting from 0 by first appearance.

        Parameters
        ----------
        k
            Undo the last k - 1 merges. This gives exactly k clusters, ties or not.
        height
            Keep each cluster all of whose merges are at or below this height. For
            similarities: at or above it.
        """
        if (k is None) == (height is None):
            raise ValueError("Give either k or height, such as cut(k=3) or cut(height=2.5).")
        if k is not None:
            k = whole_number(k, "k", 1, len(self) - self.unsplit)
            kept = np.arange(len(self) - k)
        else:
            kept = self._merges_up_to(height)
        top = np.arange(2 * len(self) - 1)
        top[self.merges[kept]] = len(self) + kept[:, None]
        while not np.array_equal(higher := top[top], top):  # each pass doubles the reach
            top = higher
        return number_by_appearance(top[: len(self)])

    def clusters(self, k: int | None = None, height: float | None = None) -> list[list[str]]:
        """The labels in each cluster of a `cut`."""
        groups = group_members(self.cut(k, height))
        return [[self.labels[member] for member in group] for group in groups]

    def cophenetic(self) -> Floats:
        """The height at which each two objects first share a cluster, in input order."""
        check_matrix_fits(len(self))
        matrix, places = np.empty((len(self), len(self))), self.spans[: len(self), 0].copy()
        for i, row in self._cophenetic_rows(self.heights):
            row.take(places, out=matrix[i], mode="wrap")  # the other modes make a copy
        return matrix

    def cophenetic_correlation(self, data: Dataset) -> float:
        """How well the tree's heights reproduce the data's proximities: Pearson's r over pairs."""
        if len(data) != len(self):
            raise ValueError(f"The tree has {len(self)} objects but the data has {len(data)}.")
        given, count = data.condensed(), len(self)
        if count < 3 or any(tied(v.min(), v.max()) for v in (given, self.heights)):
            raise UndefinedError(
                "The cophenetic correlation is undefined: it needs at least three objects, and "
                "distances and heights that are not all equal."
            )
        pairs_joined = self.sizes[self.merges].prod(axis=1)
        heights = self.heights / np.abs(self.heights).max()  # or their squares could overflow
        heights -= np.average(heights, weights=pairs_joined)
        mean, unit = given.mean(), np.ptp(given)
        places, offsets = self.spans[:count, 0].copy(), row_offsets(count).tolist()
        products = squares = 0.0
        for i, row in self._cophenetic_rows(heights):
            deviations = (given[offsets[i] + i + 1 : offsets[i] + count] - mean) / unit
            products += float(deviations @ row.take(places[i + 1 :]))
            squares += float(deviations @ deviations)
        spread = math.sqrt(pairs_joined @ heights**2 * squares)
        sign = 1 if data.scale.is_similarity == self.scale.is_similarity else -1
        return float(np.clip(sign * products / spread, -1, 1))

    def coefficient(self) -> float:
        """The mean of 1 - (height at which an object joins) / (height of the root).

        For DIANA this is the divisive coefficient. Near 1, objects sit in tight clusters.
        """
        rises = self._rises()
        if len(self) < 2 or rises[-1] <= 0:
            raise UndefinedError("The coefficient is undefined: no two objects are apart.")
        objects_joined = (self.merges < len(self)).sum(axis=1)
        return float(1 - objects_joined @ rises / rises[-1] / len(self))

    def to_scipy(self) -> Floats:
        """SciPy's linkage matrix. Similarities become distances, as in `Dataset.distances`."""
        return np.column_stack([self.merges, self._rises(), self.sizes[len(self) :]])

    def to_newick(self) -> str:
        """The tree in Newick format. A branch is as long as the heights at its ends differ.

        >>> import hcteach as hc
        >>> data = hc.Dataset.from_points([0, 2, 7], ["a", "b", "Rio, RJ"])
        >>> hc.cluster(data, "single").to_newick()
        "((a:2.0,b:2.0):3.0,'Rio, RJ':5.0);"
        """
        count, merges, starts = len(self), self.merges.tolist(), self.spans[:, 0].tolist()
        rises = [0.0] * count + self._rises().tolist()
        pieces = []
        pending: list[int | str] = [";", 2 * count - 2]
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                pieces.append(node)
            elif node < count:
                pieces.append(_newick_label(self.labels[node]))
            else:
                left, right = sorted(merges[node - count], key=starts.__getitem__)
                pieces.append("(")
                pending += [f":{rises[node] - rises[right]!r})", right]
                pending += [f":{rises[node] - rises[left]!r},", left]
        return "".join(pieces)

    def _cophenetic_rows(self, heights: Floats) -> Iterator[tuple[int, Floats]]:
        """Each object and its row, in `leaf_order`. One array is changed from each to the next."""
        changes: list[list[tuple[int, int, float]]] = [[] for _ in range(len(self))]
        for (one, other), height in zip(
            self.spans[self.merges].tolist(), heights.tolist(), strict=True
        ):
            changes[one[0]].append((*other, height))
            changes[other[0]].append((*one, height))
        row = np.empty(len(self))
        for place, i in enumerate(self.leaf_order.tolist()):
            for start, stop, height in changes[place]:
                row[start:stop] = height
            row[place] = self.scale.floor
            yield i, row

    def _rises(self) -> Floats:
        return np.asarray(self.scale.as_distance(self.heights))

    def _merges_up_to(self, height: object) -> Integers:
        if not isinstance(height, Real) or math.isnan(height):
            raise ValueError(f"The height must be a number, not {height!r}.")
        limit, rises = self.scale.as_distance(float(height)), self._rises()
        is_low = rises <= limit
        if math.isfinite(limit):
            is_low |= tied(rises, limit, magnitude=abs(self.scale.floor))
        is_low[: self.unsplit] = True
        if self.inversions:
            is_low = sums_below(self.merges, 1.0 - is_low) == 0
        return np.flatnonzero(is_low)


def number_by_appearance(groups: Any) -> Integers:
    """Renumber groups as 0, 1, 2... in the order in which they first appear."""
    _, first, inverse = np.unique(groups, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def group_members(numbers: Integers) -> tuple[Cluster, ...]:
    """The objects of cluster 0, of cluster 1, and so on."""
    order = np.argsort(numbers, kind="stable")
    ends = np.cumsum(np.bincount(numbers))[:-1]
    return tuple(tuple(group.tolist()) for group in np.split(order, ends))


def _level_ties(heights: Floats) -> Floats:
    """Give a run of tied heights one value, so that rounding never looks like an inversion."""
    starts_run = np.ones(len(heights), dtype=bool)
    starts_run[1:] = ~tied(heights[1:], heights[:-1])
    return heights[starts_run][np.cumsum(starts_run) - 1]


def _newick_label(label: str) -> str:
    return label if label.isalnum() else "'" + label.replace("'", "''") + "'"
