"""Runs of a linkage with a point to make: ΔJ, a spanning tree, an inversion, a tie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hcteach.core.arithmetic import show_with_decimal
from hcteach.data.dataset import Dataset
from hcteach.exercises.by_hand.marking import Mark
from hcteach.exercises.by_hand.merges import Merges
from hcteach.exercises.by_hand.procedures import Merging, union
from hcteach.exercises.by_hand.runs import is_clear
from hcteach.exercises.wording import given, pair
from hcteach.methods.lloyd import squared_error
from hcteach.methods.objective import ward_procedure
from hcteach.steps import follow
from hcteach.views.document import Block
from hcteach.views.trace import Trace, trace


@dataclass(eq=False, repr=False)
class WardRises(Merges):
    """Ward's method from the points, with the rise in the squared error for each height."""

    quantity = "ΔJ"

    @cached_property
    def run(self) -> Trace:
        return trace(self.data, ward_procedure(squared_error, name="Ward, with ΔJ for heights,"))

    def procedure(self, data: Dataset) -> Merging:
        right = super().procedure(data)
        return replace(right, matrix=right.matrix / 2, rooted=False)

    @property
    def _height(self) -> str:
        return "ΔJ, the rise in the squared error that the merge causes"

    @property
    def _first_entry(self) -> str:
        return "ΔJ is half of their squared distance. Work that out again"

    def advice(self, marks: Sequence[Mark], step: int) -> str:
        mark = marks[step]
        if mark.fault in ("missing", "choice"):
            return "Work out ΔJ for every pair of clusters at that step, and merge the cheapest."
        if mark.fault != "impossible" and len(union(mark.choice)) > 2:
            return f"Find the means of {pair(self.data, mark.choice)}, and from them ΔJ."
        return super().advice(marks, step)

    def hints(self) -> tuple[str, str, str]:
        first = self.run.steps[0]
        return (
            "Work out ΔJ for every pair of clusters, and merge the pair for which it is least.",
            "ΔJ = Nj·Nk/(Nj + Nk) · ‖cj - ck‖², where c is a cluster's mean and N its size. For "
            "two single objects that is half of their squared distance.",
            f"First {pair(self.data, first.choice)} merge, with ΔJ = "
            f"{show_with_decimal(first.score)}. Find their mean, and from it the ΔJ of joining "
            "them to each other object. The ΔJ of the remaining pairs does not change.",
        )


@dataclass(eq=False, repr=False)
class TreeMerges(Merges):
    """The single-linkage dendrogram, read from a minimum spanning tree."""

    def setting(self) -> Iterator[Block | str]:
        yield (
            f"Find the minimum spanning tree of these {len(self.data)} objects, and read the "
            "single-linkage dendrogram from its edges. You need not update any matrix."
        )
        yield from given(self.data)

    @cached_property
    def run(self) -> Trace:
        return trace(self.data, "kruskal")

    def hints(self) -> tuple[str, str, str]:
        return (
            f"The tree has {self.steps} edges, and each of them is one merge.",
            "Take the tree's edges from the shortest up. An edge merges the two clusters that "
            "hold its ends, and its length is the height.",
            f"{self.run.steps[0].board.says} {self.run.steps[1].board.says} Go on in the same way.",
        )

    def advice(self, marks: Sequence[Mark], step: int) -> str:
        if marks[step].fault == "impossible":
            return super().advice(marks, step)
        return "Find the shortest edge that joins two of the clusters that you have at that point."


@dataclass(eq=False, repr=False)
class InvertingMerges(Merges):
    """A run that is known to have an inversion."""

    inverts = True


@dataclass(eq=False, repr=False)
class TiedMerges(Merges):
    """A run whose first step is a tie, on which the tree depends."""

    def question(self) -> Iterator[Block | str]:
        yield from super().question()
        yield "Where entries tie, take whichever you like. Afterwards, try the other."

    def is_fair(self, margin: float) -> bool:
        runs = [list(self.right(follow([pick]))) for pick in next(iter(self.decisions())).best]
        trees = {frozenset(union(move.choice) for move in run) for run in runs}
        later = (move.decision for run in runs for move in run[1:])
        return len(trees) == len(runs) == 2 and all(is_clear(d, margin) for d in later)
