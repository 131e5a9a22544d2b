"""Cut a tree into clusters."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

from hcteach.core.arithmetic import show, whole_number
from hcteach.data.dataset import Cluster
from hcteach.exercises.answers import MalformedError, read_cluster, read_list
from hcteach.exercises.by_hand.marking import Claim, as_claims
from hcteach.exercises.by_hand.merges import Merges
from hcteach.exercises.mistakes import MISTAKES
from hcteach.exercises.plain import Plain
from hcteach.exercises.result import Result
from hcteach.exercises.source import as_source
from hcteach.exercises.tie_breaks import under_ties
from hcteach.exercises.wording import NO_KNOWN_CAUSE, drawn, listed, sentences
from hcteach.views.document import Block, Title


@dataclass(eq=False, repr=False)
class Cut(Merges):
    """The clusters of a linkage at one level.

    Attributes
    ----------
    k
        How many clusters the cut leaves.
    by_height
        State the cut as a height between two merges, and not as k.
    shows_tree
        Give the dendrogram in place of the data.
    """

    k: int = 3
    by_height: bool = False
    shows_tree: bool = False

    def __post_init__(self) -> None:
        whole_number(self.k, "k", 2, len(self.data) - 1)

    @cached_property
    def _level(self) -> str:
        if not self.by_height:
            return f"into {self.k} clusters"
        below, above = (claim.value or 0 for claim in self.model_claims[-self.k :][:2])
        return f"at the height {show(Fraction(round(float(below + above) * 10), 20))}"

    def _partition(self, claims: Sequence[Claim], k: int) -> set[Cluster]:
        holder = {i: (i,) for i in range(len(self.data))} | {
            member: members for (members,), _ in claims[: len(self.data) - k] for member in members
        }
        return set(holder.values())

    @cached_property
    def _cuts(self) -> dict[tuple[str, str], set[Cluster]]:
        """The partition by each mistake and what it does, with the right one under no mistake."""
        claims = as_claims(self.right_moves, "merge")
        cuts = {
            ("", ""): self._partition(claims, self.k),
            ("cut-off-by-one", "cutting one merge too high"): self._partition(claims, self.k - 1),
            ("cut-off-by-one", "cutting one merge too low"): self._partition(claims, self.k + 1),
        }
        for wrong in self.targeted:
            cuts[wrong.mistake, wrong.doing] = self._partition(self.claims(wrong.procedure), self.k)
        return cuts

    def is_fair(self, margin: float) -> bool:
        distinct = set(map(frozenset, self._cuts.values()))
        return len(distinct) == len(self._cuts) and super().is_fair(
            margin * (1 + 3 * self.shows_tree)
        )

    def question(self) -> Iterator[Block | str]:
        if self.shows_tree:
            yield f"Cut this tree {self._level}, and list the objects of each cluster."
            yield from drawn(self.run)
        else:
            yield from self.setting()
            yield f"Cut the tree {self._level}, and list the objects of each cluster."

    def example(self) -> str:
        return as_source([list(self.data.labels[:2]), list(self.data.labels[2:])])

    def hints(self) -> tuple[str, str, str]:
        (members,), _ = self.model_claims[0]
        return (
            "Draw a level line across the dendrogram. Each vertical line that it crosses carries "
            "one cluster: all the leaves below it."
            if self.shows_tree
            else super().hints()[0],
            f"Start from {len(self.data)} single objects. Each merge leaves one cluster fewer, "
            "and only the merges below the cut are made.",
            f"The first merge makes {self.data.name(members)}. Make the first "
            f"{len(self.data) - self.k} merges in all, and stop.",
        )

    def working(self) -> Iterator[Block | str]:
        yield from drawn(self.run) if self.shows_tree else self.run.blocks
        yield Title("The cut")
        yield (
            f"Cutting {self._level} keeps the first {len(self.data) - self.k} merges, which leaves "
            f"{listed([self.data.name(cluster) for cluster in sorted(self._cuts['', ''])])}."
        )

    def _named(self, partition: set[Cluster]) -> list[list[str]]:
        return [[self.data.labels[member] for member in cluster] for cluster in sorted(partition)]

    def model_answer(self) -> Any:
        return self._named(self._cuts["", ""])

    def wrong_answers(self) -> Mapping[str, Any]:
        return {mistake: self._named(cut) for (mistake, _), cut in self._cuts.items() if mistake}

    def read(self, plain: Plain) -> Any:
        labels, items = self.data.labels, read_list(plain, "clusters")
        if isinstance(plain, dict) and "index" not in plain:
            if not any(isinstance(value, list) for value in plain.values()):
                items = _grouped(list(plain), list(plain.values()))
            else:
                items = list(plain.values())
        elif len(items) == len(labels) and all(isinstance(item, int | float) for item in items):
            items = _grouped(labels, items)  # a cluster number for each object
        clusters = [read_cluster(item, labels) for item in items]
        members = [member for cluster in clusters for member in cluster]
        if odd := [label for i, label in enumerate(labels) if members.count(i) != 1]:
            raise MalformedError(
                f"Every object belongs in exactly one cluster. Check {listed(odd)}."
            )
        return set(clusters)

    def _explanation(self, mistake: str) -> str:
        if self.by_height and mistake == "cut-off-by-one":
            return "A cut at a height keeps every merge below it, and undoes every merge above it."
        return MISTAKES[mistake].explanation

    def judge(self, answer: Any) -> Result:
        right = self._cuts["", ""]
        runs = under_ties(lambda choose: list(islice(self.right(choose), len(self.data) - self.k)))
        if any(answer == self._partition(as_claims(run, "merge"), self.k) for run in runs):
            return Result.marked(1, f"Those are the {self.k} clusters.")
        score, kept = len(answer & right) / max(len(answer), self.k), sorted(answer & right)
        names = listed([self.data.name(cluster) for cluster in kept]) if kept else ""
        found = next((key for key, cut in self._cuts.items() if cut == answer), None)
        return Result.marked(
            score,
            sentences(
                f"{names} {'are' if len(kept) > 1 else 'is'} right." if kept else "",
                f"{self.data.name(min(answer - right))} is not a cluster at this level.",
                f"Your partition comes from {found[1]}. {self._explanation(found[0])}"
                if found
                else NO_KNOWN_CAUSE,
            ),
            "Next: draw the cut across the tree, and list the leaves under each line it crosses."
            if self.shows_tree or (found and found[0] == "cut-off-by-one")
            else "Next: work the merges again, and stop at the cut.",
            mistakes=found[:1] if found else [],
        )


def _grouped(labels: Sequence[str], numbers: Sequence[Plain]) -> list[Plain]:
    groups: dict[str, list[str]] = {}
    for label, number in zip(labels, numbers, strict=True):
        groups.setdefault(str(float(number) if isinstance(number, int) else number), []).append(
            label
        )
    return list(groups.values())
