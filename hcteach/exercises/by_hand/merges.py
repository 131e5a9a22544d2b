"""Run a linkage by hand: each new cluster with its height."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import ClassVar

import numpy as np

from hcteach.core import formulas
from hcteach.core.arithmetic import show
from hcteach.core.linkage import Linkage
from hcteach.data.dataset import Dataset
from hcteach.exercises.answers import MalformedError, agrees, read_cluster
from hcteach.exercises.by_hand.marking import Mark, Marking, is_worst
from hcteach.exercises.by_hand.procedures import Merging, Misconception, union, update_of
from hcteach.exercises.by_hand.runs import Run
from hcteach.exercises.by_hand.wrong_merges import backwards, begun_late, wrong_merges
from hcteach.exercises.plain import Plain
from hcteach.exercises.result import Result
from hcteach.exercises.source import as_source
from hcteach.exercises.wording import ROUNDING, as_typed, given, listed, pair, sentences
from hcteach.steps import Method, Option, follow
from hcteach.views.document import Block, MarkedTable, Paragraph, Workings
from hcteach.views.trace import Trace, trace

_UPDATES: dict[formulas.Rule, str] = {
    formulas.single: "is whichever of its entries for j and k is the closer",
    formulas.complete: "is whichever of its entries for j and k is the farther",
    formulas.average: "is (Nj·d(i,j) + Nk·d(i,k))/(Nj + Nk), where N counts a cluster's objects",
    formulas.weighted: "is (d(i,j) + d(i,k))/2, whatever the sizes",
    formulas.centroid: "is (Nj·d(i,j) + Nk·d(i,k))/(Nj + Nk) - Nj·Nk/(Nj + Nk)²·d(j,k)",
    formulas.median: "is d(i,j)/2 + d(i,k)/2 - d(j,k)/4",
    formulas.ward: "is ((Nj + Ni)·d(i,j) + (Nk + Ni)·d(i,k) - Ni·d(j,k))/(Ni + Nj + Nk)",
}


def update_in_words(linkage: Linkage, data: Dataset) -> str:
    """The rule for the new row, as a hint."""
    general = "is αj·d(i,j) + αk·d(i,k) + β·d(j,k) + γ·|d(i,j) - d(i,k)|"
    symbol = "d²" if linkage.squared else data.scale.symbol
    rule = _UPDATES.get(linkage.rule, general).replace("d(", f"{symbol}(")
    return f"When j and k merge, the new entry for another cluster i {rule}."


@dataclass(eq=False, repr=False)
class Merges(Run):
    """The merges of a Lance-Williams method.

    Attributes
    ----------
    denominator
        The largest that a height of a fair variant may have, or 0 for no limit.
    """

    method: Method = field(kw_only=True)
    denominator: int = 0
    form = "merge"
    inverts: ClassVar[bool] = False

    @property
    def linkage(self) -> Linkage:
        """The method's coefficient rule."""
        if self.method.linkage is None:
            raise ValueError(f"{self.method.title} has no Lance-Williams rule to work by hand.")
        return self.method.linkage

    @cached_property
    def run(self) -> Trace:
        """The steps that the hints and the solution show."""
        return trace(self.data, self.method)

    @property
    def closest(self) -> str:
        """The word for the entry that merges."""
        return "largest" if self.data.scale.is_similarity else "smallest"

    @cached_property
    def right(self) -> Merging:
        return self.procedure(self.floats)

    def procedure(self, data: Dataset) -> Merging:
        return Merging.of(self.linkage, data)

    def misconceptions(self) -> Iterable[Misconception]:
        ways = list(wrong_merges(self.linkage, self.floats, self.right))
        late = (begun_late(wrong, self.right, self.given) for wrong in ways if self.given)
        return [*ways, *filter(None, late)]

    def result(self, marking: Marking) -> Result:
        """Also name a merge at the wrong end of the matrix, which shows in a single step."""
        turned = [_is_turned(mark) for mark in marking.marks]
        first = next((step for step, mark in enumerate(marking.marks) if mark.fault), 0)
        if turned[first] and not marking.causes:
            marking = Marking(marking.marks, [backwards(self.right)], turned)
        return super().result(marking)

    def is_fair(self, margin: float) -> bool:
        heights = [float(move.value) for move in self.right_moves]
        can_invert = self.linkage.rule in (formulas.centroid, formulas.median)
        if can_invert and (heights != sorted(heights)) != self.inverts:
            return False
        if self.denominator and not all(_is_simple(h, self.denominator) for h in heights):
            return False
        return super().is_fair(margin)

    def setting(self) -> Iterator[Block | str]:
        """The method, the data, and how its numbers are to be read."""
        is_known = self.linkage.rule in _UPDATES
        yield sentences(
            f"Cluster these {len(self.data)} objects by hand with "
            f"{_spoken(self.method) if is_known else f'the linkage “{self.method.title}”'}.",
            "" if is_known else self._coefficients(),
            "A larger number means more alike." if self.data.scale.is_similarity else "",
            "The numbers are squared distances already: work on them as they stand, and take no "
            "roots."
            if self.data.scale.is_squared and self.data.points is None
            else "",
            "Work on the squared distances. A height is the square root of an entry."
            * self.right.rooted,
        )
        yield from given(self.data)

    def _coefficients(self) -> str:
        count = len(self.data)
        by_sizes = {
            (ni, nj, nk): self.linkage.coefficients(ni, nj, nk)
            for ni in range(1, count)
            for nj in range(1, count - ni)
            for nk in range(1, count - ni - nj + 1)
        }
        written = {
            sizes: f"({', '.join(show(value, prefer_fraction=True) for value in values)})"
            for sizes, values in by_sizes.items()
        }
        if len(set(written.values())) == 1:
            return f"Its coefficients (αj, αk, β, γ) are {written[1, 1, 1]}."
        cases = "; ".join(f"{sizes}: {values}" for sizes, values in written.items())
        return f"Cluster j is the one that comes first. By (Ni, Nj, Nk), (αj, αk, β, γ) is {cases}."

    def question(self) -> Iterator[Block | str]:
        yield from self.setting()
        for number, step in enumerate(self.run.steps[: self.given] if self.given else (), start=1):
            yield Paragraph(f"Step {number} is done for you. {step.board.says}")
            yield Workings(step.board.workings)
        if self.given:
            yield MarkedTable(self.run.steps[self.given].table)
        yield (
            f"List all {self.steps} merges in order. For each, give "
            f"all the objects of the new cluster, and {self._height}. {ROUNDING}"
        )

    @property
    def _height(self) -> str:
        is_cost = self.linkage.rule is formulas.ward and not self.right.rooted
        return "2ΔJ, the entry at which it forms" if is_cost else "its height"

    def example(self) -> str:
        first, second, third = self.data.labels[:3]
        heights = (0.99, "1/3") if self.data.scale.is_similarity else (0.5, "4/3")
        return as_source([([first, second], heights[0]), ([first, second, third], heights[1]), ...])

    def hints(self) -> tuple[str, str, str]:
        step = self.run.steps[self.given]
        return (
            f"Find the {self.closest} entry: its two clusters merge, and the entry is the height. "
            "Then write a new matrix with one row for the new cluster in place of their two.",
            update_in_words(self.linkage, self.data),
            sentences(step.board.says, *(f"Then {line}." for line in step.board.workings[:1]))
            + " Finish that row, and go on in the same way.",
        )

    def working(self) -> Iterable[Block | str]:
        return self.run.blocks

    def read_clusters(self, parts: list[Plain]) -> Option:
        members = read_cluster(parts, self.data.labels)
        if len(members) < 2:
            raise MalformedError("A merge makes a cluster of two objects or more. List them all.")
        return (members,)

    def did(self, mark: Mark) -> str:
        return f"merge {pair(self.data, mark.choice)}"

    def symptom(self, marks: Sequence[Mark], step: int) -> str:
        mark, typed = marks[step], marks[step].claim.value
        if mark.fault == "impossible" and mark.decision:
            clusters = sorted({part for option in mark.decision.options for part in option})
            return (
                f"At step {step + 1} you form {self.data.name(mark.claim.clusters[0])}, but a "
                "merge joins exactly two whole clusters, and at that point you have "
                f"{listed([self.data.name(cluster) for cluster in clusters])}."
            )
        opening = f"At step {step + 1} you {self.did(mark)}"
        if mark.fault == "value":
            return f"{opening}, which is right, but not at {as_typed(typed or 0.0)}."
        if typed is not None and not agrees(typed, mark.value):
            return (
                f"{opening} at {as_typed(typed)}, but they would merge at another {self.quantity}, "
                "and another pair is closer."
            )
        return f"{opening}, but another pair is closer."

    def advice(self, marks: Sequence[Mark], step: int) -> str:
        mark, typed = marks[step], marks[step].claim.value
        if mark.fault == "impossible":
            return "Give each merge a line of its own, with every object of the new cluster."
        if mark.fault == "no value":
            return "Add the entry at which these two clusters merge."
        if mark.fault == "missing" or (not step and mark.fault != "value"):
            before = f"your matrix after step {step}" if step else "the first matrix"
            return f"Look through the whole of {before} for its {self.closest} entry."
        misread = mark.fault == "value" or (typed is not None and not agrees(typed, mark.value))
        formed = [s for s in range(step) if union(marks[s].choice) in mark.choice]
        if misread and not formed:
            return f"Step {step + 1} joins two single objects, so {self._first_entry}."
        if not misread:
            return (
                f"Check your matrix after step {step}, then look through all of it, old rows "
                f"too, for the {self.closest} entry."
            )
        return self._rework(marks, formed[-1])

    @property
    def _first_entry(self) -> str:
        """How to find the height of two single objects."""
        if self.data.points is None:
            return "copy their entry as it is given"
        return "work out their distance from the coordinates again"

    def origin(self, marks: Sequence[Mark], step: int, cause: Misconception) -> int | None:
        if (update := update_of(cause, self.right)) is None:
            return None
        merges = self.right.merges(follow(mark.choice for mark in marks[:step]))
        for earlier, merge in enumerate(islice(merges, step)):
            if not np.allclose(
                merge.updated, update(merge.matrix, merge.clusters, merge.j, merge.k)
            ):
                return earlier
        return None

    def remedy(self, marks: Sequence[Mark], step: int, cause: Misconception) -> str:
        origin = self.origin(marks, step, cause)
        return super().remedy(marks, step, cause) if origin is None else self._rework(marks, origin)

    def _rework(self, marks: Sequence[Mark], step: int) -> str:
        name = self.data.name(union(marks[step].choice))
        return (
            f"Go back to step {step + 1}, work out the row of {name} again, and go on from there."
        )

    def praise(self, marks: Sequence[Mark]) -> str:
        heights = [float(self.data.scale.as_distance(mark.value)) for mark in marks]
        dips = [step for step in range(1, len(marks)) if heights[step] < heights[step - 1] - 1e-9]
        inversion = (
            f"Step {dips[0] + 1} is lower than the step before it. That is an inversion, and no "
            "error of yours."
            if dips
            else ""
        )
        return sentences(super().praise(marks), inversion)


def _is_turned(mark: Mark) -> bool:
    """Whether a step takes the worst entry, with its value right, so it is no misreading."""
    if mark.fault != "choice" or mark.decision is None or mark.claim.value is None:
        return False
    return is_worst(mark.decision, mark.choice) and agrees(mark.claim.value, mark.value)


def _is_simple(value: float, denominator: int) -> bool:
    return abs(Fraction(value).limit_denominator(denominator) - value) < 1e-9


def _spoken(method: Method) -> str:
    title = method.title
    if title.endswith(" linkage"):
        return title[0].lower() + title[1:]
    return "Ward's method" if title == "Ward" else title
