"""The known ways to get a linkage wrong, each as a procedure that can be run."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from hcteach.core import formulas
from hcteach.core.arithmetic import Numbers
from hcteach.core.formulas import Coefficients, Rule, Value
from hcteach.core.linkage import Linkage
from hcteach.data.dataset import Cluster, Dataset
from hcteach.exercises.by_hand.procedures import Merging, Misconception, by_definition, update_of
from hcteach.methods.agglomeration import Merge
from hcteach.methods.lance_williams import updated_matrix

_ONLY_HEIGHTS = "Your clusters can stay as they are. Correct the heights."
_START_AGAIN = "Start again from the numbers that are given."
_RULES = {
    formulas.single: "keeping the nearer of the two entries, which is single linkage",
    formulas.complete: "keeping the farther of the two entries, which is complete linkage",
    formulas.average: "weighing the two rows by size, which is UPGMA",
    formulas.weighted: "taking the plain mean of the two rows, which is WPGMA",
    formulas.centroid: "measuring between the clusters' means, which is UPGMC",
    formulas.median: "putting each new centre midway between the old ones, which is WPGMC",
    formulas.ward: "using Ward's coefficients",
}
_WEIGHTS_DIFFER = ", so their weights differ"
_WEIGHTS_EQUAL = ", but here their sizes do not count"
_CONFUSIONS: dict[tuple[Rule, Rule], tuple[str, str]] = {
    (formulas.single, formulas.complete): ("single-complete-confused", ""),
    (formulas.complete, formulas.single): ("single-complete-confused", ""),
    (formulas.average, formulas.weighted): ("wpgma-for-upgma", _WEIGHTS_DIFFER),
    (formulas.weighted, formulas.average): ("upgma-for-wpgma", _WEIGHTS_EQUAL),
    (formulas.average, formulas.centroid): ("average-centroid-confused", ""),
    (formulas.centroid, formulas.median): ("centroid-median-confused", _WEIGHTS_DIFFER),
    (formulas.median, formulas.centroid): ("centroid-median-confused", _WEIGHTS_EQUAL),
}


def wrong_merges(linkage: Linkage, data: Dataset, right: Merging) -> Iterator[Misconception]:
    """The misconceptions of a linkage, given the ``right`` way, with the likeliest first."""
    ways = _Ways(linkage, data, right)
    suitable = [
        rule
        for rule in _RULES
        if rule is not linkage.rule
        and not (data.scale.is_similarity and rule(1, 1, 1)[2])  # no centres without distances
    ]
    for rule in suitable:
        if confusion := _CONFUSIONS.get((linkage.rule, rule)):
            yield Misconception(confusion[0], ways.with_rule(rule), _RULES[rule], confusion[1])
    yield from ways.wrong_averages()
    if not data.scale.is_similarity:
        yield from ways.wrong_coefficients()
    if linkage.squared:
        yield from ways.wrong_powers()
    yield backwards(right)
    if linkage.rule is formulas.ward:
        yield from ways.wrong_ward()
    for rule in suitable:
        if (linkage.rule, rule) not in _CONFUSIONS:
            yield Misconception("other-linkage", ways.with_rule(rule), _RULES[rule])
    if linkage.rule is not formulas.ward:
        yield from ways.wrong_heights()


def begun_late(wrong: Misconception, right: Merging, steps: int) -> Misconception | None:
    """A wrong update as it is made by someone for whom the first ``steps`` were done."""
    if (update := update_of(wrong, right)) is None:
        return None

    def late(matrix: Numbers, clusters: tuple[Cluster, ...], j: int, k: int) -> Numbers:
        is_done = len(right.matrix) - len(clusters) < steps
        return (right.update if is_done else update)(matrix, clusters, j, k)

    return replace(wrong, procedure=replace(right, update=late))


def backwards(right: Merging) -> Misconception:
    """Merging at the wrong end of the matrix."""
    turned = replace(right, largest=not right.largest)
    remedy = f"Start again, and take the {'largest' if right.largest else 'smallest'} entry."
    if right.largest:
        doing = "merging at the smallest entry, as if these were distances"
        return Misconception("similarity-as-distance", turned, doing, remedy=remedy)
    doing = "merging at the largest entry of the matrix"
    return Misconception("farthest-pair-merged", turned, doing, remedy=remedy)


class _Ways:
    """Changes to one part of the right procedure."""

    def __init__(self, linkage: Linkage, data: Dataset, right: Merging) -> None:
        self.linkage, self.data, self.right = linkage, data, right

    def with_rule(self, rule: Rule) -> Merging:
        return replace(self.right, update=partial(updated_matrix, Linkage(rule), self.data.scale))

    def over_pairs(self, summary: Callable[[Any], Any]) -> Merging:
        """Measure two clusters by a summary of the block of entries between them."""
        matrix = self.right.matrix
        return replace(self.right, update=by_definition(lambda a, b: summary(matrix[np.ix_(a, b)])))

    def reporting(self, change: Callable[[Any], Any]) -> Merging:
        return replace(self.right, report=lambda merge: change(self.right.height(merge)))

    def wrong_averages(self) -> Iterator[Misconception]:
        if self.linkage.rule is formulas.median:
            doing = "taking the median of the entries between the two clusters"
            yield Misconception("median-of-distances", self.over_pairs(np.median), doing)
        if self.linkage.rule is not formulas.average:
            return
        yield Misconception(
            "divided-by-size-sum",
            self.over_pairs(lambda block: block.sum() / sum(block.shape)),
            "adding up the entries between two clusters and dividing by the number of objects",
        )
        doing = "adding up the entries between two clusters without dividing"
        yield Misconception("total-for-average", self.over_pairs(np.sum), doing)
        if self.data.scale.is_similarity:
            return
        yield Misconception(
            "divided-by-size-sum",
            self.with_rule(lambda ni, nj, nk: (1 / (nj + nk), 1 / (nj + nk), 0, 0)),
            "dividing the sum of the two rows by Nj + Nk without first weighing them by Nj and Nk",
            _WEIGHTS_DIFFER,
        )
        if not self.data.scale.is_squared:
            centroid = Merging.of(Linkage(formulas.centroid), self.data)
            centroid = replace(centroid, matrix=self.right.matrix**2, rooted=True)
            yield Misconception("average-centroid-confused", centroid, _RULES[formulas.centroid])

    def wrong_coefficients(self) -> Iterator[Misconception]:
        rule = self.linkage.rule

        def beta_times(factor: int, ni: Value, nj: Value, nk: Value) -> Coefficients:
            alpha_j, alpha_k, beta, gamma = rule(ni, nj, nk)
            return alpha_j, alpha_k, factor * beta, gamma

        if self.linkage.coefficients(2, 1, 2)[2]:
            doing = "leaving out the term β·d(j,k)"
            if rule is formulas.centroid:
                doing += ", which turns centroid linkage into average linkage"
            yield Misconception("beta-dropped", self.with_rule(partial(beta_times, 0)), doing)
            doing = "giving the term β·d(j,k) the opposite sign"
            yield Misconception("beta-sign", self.with_rule(partial(beta_times, -1)), doing)
        if self.linkage.coefficients(2, 1, 2) != self.linkage.coefficients(1, 1, 1):
            if rule not in (formulas.average, formulas.centroid):  # there it is WPGMA or WPGMC
                stale = self.with_rule(lambda ni, nj, nk: rule(1, 1, 1))
                yield Misconception("stale-sizes", stale, "counting every cluster as one object")
            swapped = self.with_rule(lambda ni, nj, nk: rule(ni, nk, nj))
            doing = "weighing each row by the size of the other cluster"
            yield Misconception("weights-swapped", swapped, doing, _WEIGHTS_DIFFER)

    def wrong_powers(self) -> Iterator[Misconception]:
        right = self.right
        plain = replace(right, matrix=np.sqrt(right.matrix.astype(float)), rooted=False)
        doing = "running the recurrence on plain distances"
        yield Misconception("not-squared", plain, doing, remedy=_START_AGAIN)
        if right.rooted:
            return
        for rooted, doing in (
            (True, "squaring the numbers and taking roots at the end, as SciPy does"),
            (False, "squaring numbers that were squared already"),
        ):
            twice = replace(right, matrix=right.matrix**2, rooted=rooted)
            yield Misconception("squared-twice", twice, doing, remedy=_START_AGAIN)

    def wrong_ward(self) -> Iterator[Misconception]:
        matrix = self.right.matrix
        squares = self.data.working_matrix(squared=True)
        unit = float(matrix.sum() / squares.sum()) if squares.any() else 1.0  # 1/2 if it holds ΔJ

        def error_of_union(a: Cluster, b: Cluster) -> float:
            return float(matrix[np.ix_(a + b, a + b)].sum() / len(a + b))

        yield Misconception(
            "smallest-variance",
            replace(self.right, update=by_definition(error_of_union)),
            "scoring a merge by the whole squared error of the new cluster",
        )

        def total_error(merge: Merge) -> float:
            parts = merge.clusters[merge.j], merge.clusters[merge.k]
            others = (error_of_union(c, ()) for c in merge.clusters if c not in parts)
            return error_of_union(*parts) + sum(others)

        if not self.right.rooted:
            totals = replace(self.right, report=total_error)
            doing = "keeping a running total of the costs"
            yield Misconception("total-for-rise", totals, doing, remedy=_ONLY_HEIGHTS)
        asked = "√(2ΔJ)" if self.right.rooted else "2ΔJ" if unit == 1 else "ΔJ"
        scales: dict[str, Callable[[Merge], float]] = {
            "ΔJ": lambda merge: float(merge.score / unit / 2),
            "2ΔJ": lambda merge: float(merge.score / unit),
            "√(2ΔJ)": lambda merge: abs(float(merge.score / unit)) ** 0.5,
        }
        for name, report in scales.items():
            if name != asked:
                doing = f"giving {name} where {asked} is asked for"
                scaled = replace(self.right, report=report)
                yield Misconception("ward-scales", scaled, doing, remedy=_ONLY_HEIGHTS)
        gaps = replace(self.with_rule(formulas.centroid), matrix=squares)
        doing = "using the squared distance between the centres with no factor for their sizes"
        yield Misconception("size-factor-dropped", gaps, doing)

    def wrong_heights(self) -> Iterator[Misconception]:
        scale = self.data.scale
        halved = self.reporting(lambda height: height / 2)
        doing = "halving the entry at which two clusters merge"
        yield Misconception("heights-halved", halved, doing, remedy=_ONLY_HEIGHTS)
        if scale.is_similarity:
            yield Misconception(
                "similarity-as-distance",
                self.reporting(scale.as_distance),
                "turning the similarities into distances",
                remedy="Your clusters can stay as they are. Give each height as a similarity.",
                instead="Heights come out in the unit that went in.",
            )
        elif self.linkage.rule is not formulas.single:
            given = self.data.proximities()

            def closest(merge: Merge) -> float:
                return float(given[np.ix_(merge.clusters[merge.j], merge.clusters[merge.k])].min())

            yield Misconception(
                "height-as-distance",
                replace(self.right, report=closest),
                "reading the height from the original matrix, at the closest two objects",
                remedy="Your clusters can stay. Read each height from the updated matrix.",
            )
