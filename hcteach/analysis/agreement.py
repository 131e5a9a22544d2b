"""How far two trees, or a tree and some known groups, say the same."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from hcteach.core.arithmetic import TOLERANCE, Floats, Integers
from hcteach.data.hierarchy import Hierarchy, UndefinedError, number_by_appearance

MAX_COPHENETIC_OBJECTS = 30_000
"""Above this, two trees are compared by their cuts alone."""


@dataclass(frozen=True, repr=False)
class Agreement:
    """The result of `agreement`. A measure that is undefined, or was not asked for, is None.

    Attributes
    ----------
    objects
        How many objects were compared.
    cophenetic
        Pearson's r between the heights at which the two trees join each pair.
    k, adjusted_rand
        The adjusted Rand index of the cuts into k clusters: 1 if equal, about 0 if unrelated.
    """

    objects: int
    cophenetic: float | None = None
    k: int | None = None
    adjusted_rand: float | None = None

    def __repr__(self) -> str:
        measures = []
        if self.adjusted_rand is not None:
            measures.append(f"adjusted Rand index {self.adjusted_rand:.3f} at k = {self.k}")
        if self.cophenetic is not None:
            measures.append(f"cophenetic correlation {self.cophenetic:.3f}")
        return f"<Agreement on {self.objects:,} objects: {', '.join(measures) or 'undefined'}>"


def agreement(tree: Hierarchy, other: Any, k: int | None = None) -> Agreement:
    """Compare a tree with another, matching objects by label, or with known groups.

    Parameters
    ----------
    other
        A tree, compared on the labels that both have; or a group per object, in input order.
    k
        Also compare the cuts into k clusters. For known groups, by default their number.

    Examples
    --------
    >>> import hcteach as hc
    >>> line = [0, 3, 7, 12, 18]
    >>> agreement(hc.cluster(line, "single"), hc.cluster(line, "complete"), k=2)
    <Agreement on 5 objects: adjusted Rand index -0.154 at k = 2, cophenetic correlation 0.285>
    >>> agreement(hc.cluster([0, 1, 9, 10]), ["low", "low", "high", "high"]).adjusted_rand
    1.0
    """
    if not isinstance(tree, Hierarchy):
        raise ValueError("agreement starts from a Hierarchy, such as hc.cluster(data, method).")
    if not isinstance(other, Hierarchy):
        if np.shape(other) != (len(tree),):
            raise ValueError(f"Give a second tree, or a group for each of the {len(tree)} objects.")
        groups = number_by_appearance(np.asarray(other, dtype=str))
        k = int(groups.max()) + 1 if k is None else k
        return Agreement(len(tree), None, k, adjusted_rand(tree.cut(k), groups))
    here, there = _matched(tree, other)
    rand = None if k is None else adjusted_rand(tree.cut(k)[here], other.cut(k)[there])
    correlation = None
    if len(here) <= MAX_COPHENETIC_OBJECTS:
        with suppress(UndefinedError):
            correlation = _correlation(_from_the_root(tree, here), _from_the_root(other, there))
    elif k is None:
        raise ValueError(
            f"Comparing every pair has a limit of {MAX_COPHENETIC_OBJECTS:,} objects, and these "
            f"trees share {len(here):,}. Give k, to compare their cuts."
        )
    return Agreement(len(here), correlation, k, rand)


def adjusted_rand(first: Integers, second: Integers) -> float:
    """Hubert and Arabie's index of two partitions, each given as cluster numbers from 0.

    It counts the pairs that both put together, on a scale from chance (0) to all of them (1).
    """

    def pairs_together(numbers: Integers) -> int:
        sizes = np.unique(numbers, return_counts=True)[1]
        return int(sizes @ (sizes - 1)) // 2

    in_first, in_second = pairs_together(first), pairs_together(second)
    in_both = pairs_together(first * (second.max() + 1) + second)
    if in_first == in_second == in_both:
        return 1.0
    by_chance = in_first * in_second / (len(first) * (len(first) - 1) // 2)
    return (in_both - by_chance) / ((in_first + in_second) / 2 - by_chance)


def _matched(tree: Hierarchy, other: Hierarchy) -> tuple[Integers, Integers]:
    """The positions, in each tree, of the objects that both have."""
    if len(tree) != len(other) and not (tree.given_labels or other.given_labels):
        raise ValueError(
            f"The trees have {len(tree)} and {len(other)} objects, and no labels to match them by. "
            "Give the data labels, or take one from the other with data.subset."
        )
    if tree.labels == other.labels:
        return np.arange(len(tree)), np.arange(len(tree))
    position = {label: index for index, label in enumerate(other.labels)}
    shared = [(i, position[label]) for i, label in enumerate(tree.labels) if label in position]
    if len(shared) < 2:
        raise ValueError(
            f"Objects are matched by label, but the trees share {len(shared)}: one starts with "
            f"{tree.labels[0]!r} and the other with {other.labels[0]!r}."
        )
    here, there = np.array(shared).T
    return here, there


def pair_heights(tree: Hierarchy, objects: Integers) -> Iterator[Floats]:
    """The cophenetic matrix of some objects, row by row above its diagonal, in linear memory."""
    if len(objects) < 2:
        return
    # Two leaves are joined by the latest of the merges that close the gaps between them.
    gaps = np.argsort(tree.spans[tree.merges, 1].min(axis=1))
    occupied, places = np.unique(tree.spans[objects, 0], return_inverse=True)
    gaps = np.maximum.reduceat(gaps[: occupied[-1]], occupied[:-1])
    joins = np.zeros(len(objects), dtype=np.intp)
    for row, place in enumerate(places[:-1].tolist()):
        np.maximum.accumulate(gaps[place:], out=joins[place + 1 :])
        np.maximum.accumulate(gaps[:place][::-1], out=joins[:place][::-1])
        yield tree.heights[joins[places[row + 1 :]]]


def _from_the_root(tree: Hierarchy, objects: Integers) -> Iterator[Floats]:
    """`pair_heights` on a scale where sums of squares neither cancel nor overflow."""
    unit = (np.abs(tree.heights).max(initial=0) or 1.0) * (-1 if tree.scale.is_similarity else 1)
    return ((row - tree.heights[-1]) / unit for row in pair_heights(tree, objects))


def _correlation(xs: Iterator[Floats], ys: Iterator[Floats]) -> float:
    sums = np.zeros(6)
    for x, y in zip(xs, ys, strict=True):
        sums += np.array([len(x), x.sum(), y.sum(), x @ x, y @ y, x @ y])
    _, x, y, xx, yy, xy = (sums / max(sums[0], 1)).tolist()
    if xx - x * x <= TOLERANCE * xx or yy - y * y <= TOLERANCE * yy:
        raise UndefinedError("A tree whose heights are all equal has no correlation.")
    return float(np.clip((xy - x * y) / np.sqrt((xx - x * x) * (yy - y * y)), -1, 1))
