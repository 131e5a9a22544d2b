"""Build a minimum spanning tree by hand: each edge with its length."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from hcteach.data.dataset import Dataset
from hcteach.exercises.answers import MalformedError, read_cluster
from hcteach.exercises.by_hand.marking import Claim, Mark
from hcteach.exercises.by_hand.procedures import Misconception, Procedure, edges_of, union
from hcteach.exercises.by_hand.runs import Run
from hcteach.exercises.by_hand.wrong_edges import wrong_edges
from hcteach.exercises.plain import Plain
from hcteach.exercises.source import as_source
from hcteach.exercises.wording import as_typed, edge, given, listed
from hcteach.methods.spanning_tree import PRIM
from hcteach.steps import Method, Option
from hcteach.views.document import Block, Title
from hcteach.views.trace import trace


@dataclass(eq=False, repr=False)
class Edges(Run):
    """The edges of Prim or Kruskal, in the order in which they are added."""

    method: Method = field(kw_only=True)
    form = "edge"
    quantity = "length"

    @property
    def _is_prim(self) -> bool:
        return self.method.generate is PRIM.generate

    def procedure(self, data: Dataset) -> Procedure:
        return edges_of(self.method, data)

    def misconceptions(self) -> Iterable[Misconception]:
        return wrong_edges(self.method, self.floats)

    def question(self) -> Iterator[Block | str]:
        start = self.data.labels[self.method.options.get("start", 1) - 1]
        yield (
            f"Build the minimum spanning tree of these {len(self.data)} objects with "
            f"{self.method.title}'s algorithm{f', starting from {start}' * self._is_prim}."
        )
        yield from given(self.data)
        yield f"List the {self.steps} edges in the order that they are added, with their lengths."

    def example(self) -> str:
        first, second, third = self.data.labels[:3]
        return as_source([(first, second, 0.5), (second, third, 99), ...])

    def hints(self) -> tuple[str, str, str]:
        first, second, *_ = trace(self.data, self.method).steps
        start = f"{first.board.says} {second.board.says} Go on in the same way."
        if self._is_prim:
            return (
                "Keep two lists: the objects that are in the tree, and those that are not.",
                "Among all the edges with exactly one end in the tree, add the shortest.",
                start,
            )
        return (
            "Begin by sorting the edges from the shortest to the longest.",
            "Go down the sorted list. Add an edge unless a path already connects its ends.",
            start,
        )

    def working(self) -> Iterable[Block]:
        ends = Title(f"Step {self.steps + 1}"), Title("Result")
        return takewhile(lambda block: block not in ends, trace(self.data, self.method).blocks)

    def written(self, claims: Sequence[Claim]) -> Any:
        return [(*(self.data.labels[i] for i in union(ends)), length) for ends, length in claims]

    def read_clusters(self, parts: list[Plain]) -> Option:
        ends = read_cluster(parts, self.data.labels)
        if len(ends) != 2:
            raise MalformedError("An edge has two ends. Give both, and then its length.")
        return ends[:1], ends[1:]

    def did(self, mark: Mark) -> str:
        return f"add {edge(self.data, mark.claim.clusters)}"

    def symptom(self, marks: Sequence[Mark], step: int) -> str:
        mark = marks[step]
        opening = f"At step {step + 1} you {self.did(mark)}"
        if mark.fault == "value":
            typed = as_typed(mark.claim.value or 0.0)
            return f"{opening}, which is right, but its length is not {typed}."
        if mark.fault == "choice":
            return f"{opening}, but a shorter edge could be added."
        if self._is_prim:
            return f"{opening}, but the next edge must have exactly one end in the tree."
        return f"{opening}, but its ends are connected already."

    def advice(self, marks: Sequence[Mark], step: int) -> str:
        if marks[step].fault in ("value", "no value"):
            return "Copy the length of that edge from the matrix."
        if not self._is_prim:
            return "Sort all the edges, and draw each one that you add, so that a cycle shows."
        start = self.method.options.get("start", 1) - 1
        inside = sorted({start, *(end for mark in marks[:step] for end in union(mark.choice))})
        names = listed([self.data.labels[member] for member in inside])
        return f"Compare every edge that leads from {names} to an object outside the tree."
