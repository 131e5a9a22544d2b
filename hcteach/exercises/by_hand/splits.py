"""Run a top-down method by hand: each split with its number."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from hcteach.core.arithmetic import Number
from hcteach.data.dataset import Cluster, Dataset
from hcteach.exercises.answers import MalformedError, read_cluster
from hcteach.exercises.by_hand import splinter
from hcteach.exercises.by_hand.marking import Mark
from hcteach.exercises.by_hand.procedures import Misconception, Splitting, union
from hcteach.exercises.by_hand.runs import Run
from hcteach.exercises.plain import Plain
from hcteach.exercises.source import as_source
from hcteach.exercises.wording import as_typed, given, listed
from hcteach.methods.diana import DIANA
from hcteach.steps import Decision, Option, as_option
from hcteach.views.document import Block
from hcteach.views.trace import trace


@dataclass(eq=False, repr=False)
class Splits(Run):
    """What DIANA and bisecting k-means share."""

    form = "split"
    width = "diameter"

    def example(self) -> str:
        first, *others = self.data.labels
        return as_source([([first], others, 0.5), *[...] * (self.steps > 1)])

    def read_clusters(self, parts: list[Plain]) -> Option:
        if len(parts) == 1:
            parts = parts[0].split("|") if isinstance(parts[0], str) else parts[0]
        if not isinstance(parts, list) or len(parts) != 2:
            raise MalformedError(
                f"A split has two halves. Give both, and then its {self.quantity}."
            )
        return as_option(*(read_cluster(half, self.data.labels) for half in parts))

    def did(self, mark: Mark) -> str:
        return f"split {' from '.join(map(self.data.name, mark.claim.clusters))}"

    def is_wrong_cluster(self, mark: Mark) -> bool:
        """Whether another cluster should have been split, however this one was."""
        return bool(mark.decision and union(mark.choice) not in map(union, mark.decision.best))

    def symptom(self, marks: Sequence[Mark], step: int) -> str:
        mark = marks[step]
        opening = f"At step {step + 1} you {self.did(mark)}"
        if mark.fault == "value":
            typed = as_typed(mark.claim.value or 0.0)
            return f"{opening}, which is right, but the {self.quantity} is not {typed}."
        if mark.fault == "impossible" and mark.decision:
            wholes = [self.data.name(c) for c in sorted(set(map(union, mark.decision.options)))]
            return (
                f"{opening}, but two halves must make up exactly one cluster, and at that point "
                f"you have {listed(wholes)} to split."
            )
        if self.is_wrong_cluster(mark):
            return f"{opening}, but another cluster has a larger {self.width} and goes first."
        return f"{opening}. That is the cluster to split, but these are not its halves."

    def advice(self, marks: Sequence[Mark], step: int) -> str:
        mark = marks[step]
        if mark.fault == "impossible":
            return "Go from the top down, and list every object of each half."
        if mark.fault == "missing" or self.is_wrong_cluster(mark):
            return f"Work out the {self.width} of each cluster that is left, and split the largest."
        return self.recheck(mark)

    @abstractmethod
    def recheck(self, mark: Mark) -> str:
        """How to mend the halves or the number, when the right cluster was split."""


@dataclass(eq=False, repr=False)
class DianaSplits(Splits):
    """Every split of DIANA, with its height."""

    method = DIANA

    def procedure(self, data: Dataset) -> Splitting:
        matrix = data.working_matrix()

        @cache
        def diameter(cluster: Cluster) -> Number:
            return max(matrix[np.ix_(cluster, cluster)].ravel().tolist())

        halves = cache(partial(splinter.splinter_halves, self.floats))
        return Splitting(len(data), diameter, halves, lambda split: diameter(union(split)))

    def decisions(self) -> Iterable[Decision]:
        return (step.decision for step in DIANA.steps(self.floats))

    def misconceptions(self) -> Iterator[Misconception]:
        right, matrix = self.procedure(self.floats), self.floats.proximities()
        for mistake, habit, doing in (
            (
                "splinter-stops-early",
                splinter.stops_at_once,
                "splitting off the first object alone",
            ),
            ("all-positive-move", splinter.moves_all_positive, "working only one DA/DB table"),
            ("db-counts-itself", splinter.counts_itself, "dividing DB by the size of B"),
        ):
            halves = partial(splinter.splinter_halves, self.floats, habit=habit)
            yield Misconception(mistake, replace(right, halves=halves), doing)
        remedy = "Your splits can stay as they are. Correct the heights."
        for between, which in (
            (replace(right, value=lambda split: float(matrix[np.ix_(*split)].mean())), "mean"),
            (replace(right, value=lambda split: float(matrix[np.ix_(*split)].min())), "least"),
        ):
            doing = f"taking the {which} distance between the two halves"
            yield Misconception("height-not-diameter", between, doing, remedy=remedy)
        halved = replace(right, value=lambda split: right.value(split) / 2)
        yield Misconception("heights-halved", halved, "halving the diameter", remedy=remedy)
        yield Misconception(
            "largest-cluster-split", replace(right, width=len), "splitting by the number of objects"
        )

    def question(self) -> Iterator[Block | str]:
        yield f"Run DIANA by hand on these {len(self.data)} objects, until each stands alone."
        yield from given(self.data)
        yield (
            f"List the {self.steps} splits from the top down, always splitting the cluster with "
            "the largest diameter. For each, give the two halves and the height."
        )

    def hints(self) -> tuple[str, str, str]:
        first, second, *_ = trace(self.data, DIANA).steps
        return (
            "The object with the largest mean distance to the others starts a splinter group A. "
            "The rest, B, may then follow it one at a time.",
            "For each object of B, DA is its mean distance to A, and DB to the others in B. Move "
            "the one with the largest DB - DA and work the table again, until none is positive. "
            "The height is the largest distance in the cluster that is split.",
            f"{first.board.says} {second.board.says} Go on in the same way.",
        )

    def working(self) -> Iterable[Block]:
        return trace(self.data, DIANA).blocks

    def recheck(self, mark: Mark) -> str:
        whole = self.data.name(union(mark.choice))
        if mark.fault == "choice":
            return (
                f"Check which object of {whole} has the largest mean distance to the others, then "
                "work a fresh DA/DB table after every move."
            )
        return f"Find the largest distance between any two objects of {whole}."
