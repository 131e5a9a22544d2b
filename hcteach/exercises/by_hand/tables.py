"""Numbers to read or work out from a matrix: DIANA's DA/DB table, and the heights in a tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import ClassVar

from hcteach.core.arithmetic import Numbers, show, show_with_decimal
from hcteach.data.dataset import Cluster
from hcteach.exercises.by_hand.runs import is_clear
from hcteach.exercises.by_hand.sheet import Note, Place, Sheet
from hcteach.exercises.wording import ROUNDING, bracketed, drawn, given, listed
from hcteach.methods.diana import DIANA, splinter_means
from hcteach.steps import METHODS, Step
from hcteach.views.document import Block
from hcteach.views.trace import Trace, trace


@dataclass(eq=False, repr=False)
class SplinterTable(Sheet):
    """The DA/DB table of DIANA's first split, when the splinter group has two objects."""

    slips: ClassVar = {
        "db-counts-itself": "dividing DB by the size of B",
        "difference-reversed": "swapping the two groups",
        "total-for-average": "adding up the distances without dividing",
    }

    @cached_property
    def _moves(self) -> list[Step]:
        return list(islice(DIANA.steps(self.data.in_floats()), 2))

    @property
    def _groups(self) -> tuple[Cluster, Cluster]:
        splinter = tuple(sorted(step.choice[0][0] for step in self._moves))
        return splinter, tuple(i for i in range(len(self.data)) if i not in splinter)

    def is_fair(self, margin: float) -> bool:
        are_moves = all(s.kind == "move" and is_clear(s.decision, margin) for s in self._moves)
        return are_moves and super().is_fair(margin)

    def question(self) -> Iterator[Block | str]:
        splinter, rest = self._groups
        yield (
            f"DIANA is splitting these {len(self.data)} objects. So far the splinter group is "
            f"{self.data.name(splinter)}, and the rest is {self.data.name(rest)}."
        )
        yield from given(self.data)
        yield f"For each object of the rest, give DA, DB and DB - DA. {ROUNDING}"

    def hints(self) -> tuple[str, str, str]:
        splinter, rest = self._groups
        (_, name), (value, how) = next(iter(self.lines().items()))
        return (
            "DA says how far an object is from the splinter group, and DB how far it is from the "
            "objects that it would leave behind.",
            f"Both are means. DA has {len(splinter)} terms, and DB has {len(rest) - 1}, since an "
            "object is not compared with itself.",
            f"{name} = {how} = {show_with_decimal(value)}. Its DB is its mean distance to "
            f"{listed([self.data.labels[i] for i in rest[1:]])}.",
        )

    def calculate(self, note: Note, mistake: str) -> None:
        matrix, (splinter, rest) = self._matrix, self._groups
        for i, to_a, to_b in zip(rest, *splinter_means(matrix, splinter, rest), strict=True):
            if mistake == "db-counts-itself":
                to_b *= (len(rest) - 1) / len(rest)
            elif mistake == "difference-reversed":
                to_a, to_b = to_b, to_a
            elif mistake == "total-for-average":
                to_a, to_b = to_a * len(splinter), to_b * (len(rest) - 1)
            row = self.data.labels[i]
            to_a = note(row, f"DA({row})", to_a, self._mean(i, splinter))
            to_b = note(row, f"DB({row})", to_b, self._mean(i, rest))
            note(row, f"DB({row}) - DA({row})", to_b - to_a, f"{show(to_b)} - {bracketed(to_a)}")

    @cached_property
    def _matrix(self) -> Numbers:
        return self.data.working_matrix()

    def _mean(self, i: int, group: Cluster) -> str:
        terms = [show(self._matrix[i, other]) for other in group if other != i]
        return f"({' + '.join(terms)})/{len(terms)}"

    def advice(self, place: Place) -> str:
        row, name = place
        if " - " in name:
            return "subtract DA from DB, and keep the sign."
        group = [self.data.labels[i] for i in self._groups[name.startswith("DB")]]
        return f"average the distances from {row} to {listed([x for x in group if x != row])}."


@dataclass(eq=False, repr=False)
class JoinHeights(Sheet):
    """The heights at which pairs of leaves join, among them neighbours that join last."""

    slips: ClassVar = {
        "height-as-distance": "reading the original matrix",
        "heights-halved": "halving the height",
    }

    @cached_property
    def _tree(self) -> Trace:
        return trace(self.data, "complete")

    @cached_property
    def _pairs(self) -> list[Cluster]:
        order = self._tree.hierarchy.leaf_order.tolist()
        heights = self._tree.hierarchy.cophenetic()
        neighbours = sorted(pairwise(order), key=lambda pair: -heights[pair])
        left, right, _ = self._tree.steps[-2].join  # type: ignore[misc]
        pairs = [neighbours[0], (left[0], right[-1]), neighbours[2], (order[0], order[-1])]
        return sorted({tuple(sorted(pair)) for pair in pairs})

    def is_fair(self, margin: float) -> bool:
        steps = METHODS["complete"].steps(self.data.in_floats())
        if not all(is_clear(step.decision, margin) for step in steps):
            return False
        right, copied = self.values[""], self.values["height-as-distance"]
        return len(right) == 4 and sum(right[pair] != copied[pair] for pair in right) >= 3

    def question(self) -> Iterator[Block | str]:
        yield "Here are the distances between some objects, and a tree that was built from them."
        yield from given(self.data)
        yield from drawn(self._tree)
        pairs = "; ".join(listed([self.data.labels[i] for i in pair]) for pair in self._pairs)
        yield f"At what height does the tree first put each of these pairs together? {pairs}."

    def hints(self) -> tuple[str, str, str]:
        _, how = next(iter(self.lines().values()))
        return (
            "How near two leaves are drawn says nothing. Only the way up from them counts.",
            "Follow both leaves upwards until the paths meet, and read the height of that link.",
            f"The first pair meets at {how.removeprefix('the height of ')}.",
        )

    def calculate(self, note: Note, mistake: str) -> None:
        joins = [step.join for step in self._tree.steps if step.join]
        for pair in self._pairs:
            join = next(join for join in joins if set(pair) <= set(join.members))
            height = join.height / 2 if mistake == "heights-halved" else join.height
            if mistake == "height-as-distance":
                height = self.data.proximities().item(pair)
            names = [self.data.labels[i] for i in pair]
            how = f"the height of the merge that makes {self.data.name(join.members)}"
            note("".join(names), f"the pair {self.data.name(pair)}", height, how)

    def advice(self, place: Place) -> str:
        return "follow both leaves up to the first link that they share, and read its height."
