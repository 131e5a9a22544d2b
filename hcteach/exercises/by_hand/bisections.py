"""Run bisecting k-means by hand. Each 2-means starts from the two objects farthest apart."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations, islice

import numpy as np

from hcteach.core.arithmetic import Floats, Integers, Number, show, show_with_decimal
from hcteach.data.dataset import Cluster, Dataset
from hcteach.exercises.by_hand.marking import Mark
from hcteach.exercises.by_hand.procedures import Misconception, Splitting, union
from hcteach.exercises.by_hand.splits import Splits
from hcteach.exercises.wording import ROUNDING, given, listed, pair, point
from hcteach.methods.bisecting import SSE_IN_WORDS
from hcteach.methods.division import divided, splittable
from hcteach.methods.lloyd import cluster_means, lloyd, squared_distances, squared_error
from hcteach.steps import Decision, Heading, Option, Table, as_option, lowest_numbers
from hcteach.views.document import Block, MarkedTable, Title


@dataclass(eq=False, repr=False)
class Bisections(Splits):
    """The first splits of bisecting k-means, each with the SSE that is left.

    Attributes
    ----------
    k
        The number of clusters at which to stop.
    starts
        The first two centres of the first split, if not the two objects farthest apart.
    """

    k: int = 3
    starts: Cluster = ()
    quantity = "SSE"
    width = "SSE"

    @property
    def steps(self) -> int:
        return self.k - 1

    @property
    def _points(self) -> Floats:
        return self.data.euclidean_points("2-means")

    def _spreads(self, cluster: Cluster) -> Decision:
        squares = squared_distances(self._points, self._points)
        pairs: dict[Option, Number] = {(p,): squares.item(p) for p in combinations(cluster, 2)}
        return Decision.among("Which two objects are farthest apart?", pairs, largest=True)

    def _starts(self, cluster: Cluster) -> Cluster:
        is_first = self.starts and len(cluster) == len(self.data)
        return self.starts if is_first else self._spreads(cluster).best[0][0]

    def _rounds(self, cluster: Cluster) -> list[tuple[Floats, Integers]]:
        """The two centres of each round, and the side to which they draw each object."""
        points, starts = self._points[list(cluster)], self._points[list(self._starts(cluster))]
        first = squared_distances(points, starts).argmin(axis=1)
        sides = [first, *lloyd(points, first)]
        centres = [starts, *(cluster_means(points, side) for side in sides)]
        return list(zip(centres, [*sides, sides[-1]], strict=True))

    def _halves(self, last_round: int, cluster: Cluster) -> list[Option]:
        sides = self._rounds(cluster)[last_round][1]
        return [as_option(*(np.array(cluster)[sides == side].tolist() for side in (0, 1)))]

    def procedure(self, data: Dataset) -> Splitting:
        points = data.working_points("2-means")
        error = cache(lambda cluster: squared_error(points[list(cluster)]))
        halves = cache(partial(self._halves, -1))
        return Splitting(len(data), error, halves, lambda split: error(split[0]) + error(split[1]))

    def decisions(self) -> Iterator[Decision]:
        right = self.procedure(self.floats)
        for move in islice(right(lowest_numbers), self.steps):
            cluster = union(move.choice)
            wholes = set(map(union, move.decision.options))
            yield Decision.among("", {(whole,): right.width(whole) for whole in wholes}, True)
            if not self.starts:
                yield self._spreads(cluster)
            for centres, _ in self._rounds(cluster):
                for to_both in squared_distances(self._points[list(cluster)], centres).tolist():
                    yield Decision.among("", {((0,),): to_both[0], ((1,),): to_both[1]})

    def misconceptions(self) -> Iterator[Misconception]:
        right = self.procedure(self.floats)
        remedy = "Your splits can stay as they are. Work out each SSE again."

        def lengths(cluster: Cluster) -> float:
            points = self._points[list(cluster)]
            return float(np.linalg.norm(points - points.mean(axis=0), axis=1).sum())

        yield Misconception(
            "one-round-only",
            replace(right, halves=partial(self._halves, 0)),
            "keeping the first assignment to the two starting objects",
        )
        yield Misconception(
            "mean-for-sum",
            replace(right, value=lambda split: sum(right.width(c) / len(c) for c in split)),
            "averaging the squared distances in each half",
            remedy=remedy,
        )
        yield Misconception(
            "not-squared",
            replace(right, value=lambda split: sum(map(lengths, split))),
            "adding up plain distances to the centres",
            remedy=remedy,
        )
        yield Misconception(
            "largest-cluster-split", replace(right, width=len), "splitting by the number of objects"
        )
        yield Misconception(
            "error-before-split",
            replace(right, value=lambda split: right.width(union(split))),
            "taking the SSE of the cluster before it is split",
            remedy=remedy,
        )

    def question(self) -> Iterator[Block | str]:
        everything = tuple(range(len(self.data)))
        if self.k == 2:
            yield (
                "Split these points in two by running 2-means until nothing changes. Take "
                f"{self._names(self._starts(everything))} as the first two centres."
            )
        else:
            yield (
                f"Run bisecting k-means on these points until there are {self.k} clusters. Always "
                "split the cluster with the largest SSE. Start each 2-means from the cluster's two "
                "objects that are farthest apart, and run it until nothing changes."
            )
        yield from given(self.data)
        yield (
            f"{'Give' if self.k == 2 else 'For each split in order, give'} the two halves, and "
            f"the sum of their two SSEs. {ROUNDING}"
        )

    def _names(self, objects: Cluster) -> str:
        return listed([self.data.labels[member] for member in objects])

    def hints(self) -> tuple[str, str, str]:
        everything = tuple(range(len(self.data)))
        return (
            "A round of 2-means gives each object to the nearer centre, and then moves each "
            "centre to the mean of its objects. Comparing squared distances is enough.",
            f"Repeat the round until no object changes sides. {SSE_IN_WORDS}",
            f"Starting from {self._names(self._starts(everything))}, the first round gives "
            f"{pair(self.data, self._halves(0, everything)[0])}. Find their means, and see "
            "whether any object is now nearer to the other one.",
        )

    def working(self) -> Iterator[Block | str]:
        right, name = self.procedure(self.data), self.data.name
        clusters: tuple[Cluster, ...] = (tuple(range(len(self.data))),)
        for number, (halves, total) in enumerate(self.model_claims, start=1):
            cluster = union(halves)
            yield Title(f"Split {number}")
            errors = [
                f"{name(c)} has {show_with_decimal(right.width(c))}" for c in splittable(clusters)
            ]
            yield (
                f"By SSE, {listed(errors)}. Split {name(cluster)}, starting from "
                f"{self._names(self._starts(cluster))}."
            )
            yield from self._round_tables(cluster)
            parts = " + ".join(show(right.width(half)) for half in halves)
            yield (
                f"Nothing changed, so the halves are {pair(self.data, halves)}. Their SSE is "
                f"{parts} = {show_with_decimal(total or 0.0)}."
            )
            clusters = divided(clusters, halves)

    def _round_tables(self, cluster: Cluster) -> Iterator[MarkedTable]:
        objects = tuple(Heading.of(self.data, (member,)) for member in cluster)
        for number, (centres, sides) in enumerate(self._rounds(cluster), start=1):
            squares = squared_distances(self._points[list(cluster)], centres).T.round(2)
            rows = tuple(Heading(point(centre)) for centre in centres)
            table = Table(
                f"Round {number}: squared distance to each centre", rows, objects, squares
            )
            yield MarkedTable(
                table, frozenset(zip(sides.tolist(), range(len(cluster)), strict=True))
            )

    def recheck(self, mark: Mark) -> str:
        if mark.fault == "choice":
            return "Find the mean of each half, and check that every object is nearer to its own."
        return "Find the mean of each half, and add up the squared distances to it."
