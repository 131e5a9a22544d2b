"""Run a linkage by hand, and write its cophenetic matrix."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Numbers
from hcteach.data.dataset import Cluster
from hcteach.exercises.answers import agrees, read_matrix
from hcteach.exercises.by_hand.marking import Claim, Mark
from hcteach.exercises.by_hand.merges import Merges
from hcteach.exercises.by_hand.procedures import union
from hcteach.exercises.mistakes import MISTAKES
from hcteach.exercises.plain import Plain
from hcteach.exercises.result import Result, as_blocks
from hcteach.exercises.source import as_source, lower_triangle, made_up
from hcteach.exercises.wording import ROUNDING, as_typed, listed, pair, sentences
from hcteach.steps import Decision, Option
from hcteach.views.document import Block


@dataclass(eq=False, repr=False)
class Cophenetic(Merges):
    """A cophenetic matrix holds a whole tree, so it is marked as the merges that it implies."""

    def question(self) -> Iterator[Block | str]:
        yield from self.setting()
        yield (
            "Give the cophenetic matrix of the tree: for each pair of objects, the height at "
            f"which they first share a cluster. One triangle is enough. {ROUNDING}"
        )

    def example(self) -> str:
        numbers = made_up()
        return as_source(
            [list(islice(numbers, row)) for row in range(1, len(self.data))], tall=True
        )

    def hints(self) -> tuple[str, str, str]:
        first = self.run.steps[0]
        return (
            "Build the tree first. Then each merge fills in a block of the matrix: the pairs with "
            "one object in each of its two clusters.",
            f"{super().hints()[1]} All the pairs that first meet at a merge get its height.",
            f"{first.board.says} So that is the cophenetic entry of {pair(self.data, first.choice)}"
            f". The whole matrix holds only {self.steps} different numbers.",
        )

    def written(self, claims: Sequence[Claim]) -> Any:
        matrix = np.full((len(self.data),) * 2, None, dtype=object)
        for (members,), height in reversed(claims):
            matrix[np.ix_(members, members)] = height
        return lower_triangle(matrix)

    def wrong_answers(self) -> Mapping[str, Any]:
        copied = lower_triangle(self.data.working_matrix())
        return {**super().wrong_answers(), "height-as-distance": copied}

    def read(self, plain: Plain) -> Any:
        return read_matrix(plain, self.data.labels)

    def judge(self, answer: Any) -> Result:
        readings = [self._as_tree(answer, generous) for generous in (False, True)]
        judged = [(super(Cophenetic, self).judge(claims), claims) for claims in readings if claims]
        if not judged:
            return self._judge_by_blocks(answer)
        result, claims = max(judged, key=lambda reading: self._merit(reading[0]))
        if result.score == 1:
            return result
        merges = [
            f"({number}) {self.data.name(members[0])} at {as_typed(height or 0.0)}"
            for number, (members, height) in enumerate(claims, start=1)
        ]
        reading = f"Your matrix is that of a tree with these steps: {'; '.join(merges)}."
        return replace(result, feedback=as_blocks([reading, *result.feedback]))

    def _merit(self, result: Result) -> tuple[bool, bool, bool, float]:
        is_targeted = bool(set(result.mistakes) & set(self.targets))
        return result.score == 1, is_targeted, bool(result.mistakes), result.score or 0.0

    def choices_are_shown(self, marks: Sequence[Mark]) -> bool:
        return len({mark.claim.value for mark in marks}) == len(marks)  # equal heights fit any tree

    def _as_tree(self, matrix: Numbers, generous: bool) -> list[Claim]:
        """The merges that the matrix implies: lowest first, or if ``generous`` the true order."""
        claims: list[Claim] = []

        def choose(decision: Decision) -> Option:
            merges = [option for option in decision.options if _is_merge(matrix, option)]
            if not merges:
                return decision.best[0]
            preferred = [option for option in merges if generous and option in decision.best]
            heights = {option: matrix[option[0][0], option[1][0]] for option in preferred or merges}
            choice = min(heights, key=lambda option: self.data.scale.as_distance(heights[option]))
            claims.append(Claim((union(choice),), heights[choice]))
            return choice

        return claims if len(list(self.right(choose))) == len(claims) else []

    def _judge_by_blocks(self, matrix: Numbers) -> Result:
        """Mark a matrix that no tree has against the right tree, a merge at a time."""
        moves = self.right_moves
        strays = [
            [
                (i, j)
                for i in move.choice[0]
                for j in move.choice[1]
                if matrix[i, j] is None or not agrees(matrix[i, j], move.value)
            ]
            for move in moves
        ]
        score = strays.count([]) / len(moves)
        if score == 1:
            return Result.marked(1, "Every entry is right.")
        below = np.tril_indices(len(matrix), -1)
        typed, original = matrix[below].tolist(), self.data.proximities()[below].tolist()
        advice = (
            "Next: draw the dendrogram, and for each pair follow both leaves up until they meet."
        )
        if None not in typed and all(map(agrees, typed, original, strict=True)):
            copied = f"This is the original matrix. {MISTAKES['height-as-distance'].explanation}"
            return Result.marked(score, copied, advice, mistakes=["height-as-distance"])
        first = next(cells for cells in strays if cells)[0]
        name, others = (
            listed([self.data.labels[i] for i in sorted(first)]),
            sum(map(len, strays)) - 1,
        )
        return Result.marked(
            score,
            sentences(
                f"The entry for {name} is {'missing' if matrix[first] is None else 'wrong'}.",
                f"{others} more {'are' if others > 1 else 'is'} not right either."
                if others
                else "All the others are right.",
                "No tree has this matrix: once two objects share a cluster, they must have the "
                "same entry for every object outside it." * (None not in typed),
            ),
            advice,
        )


def _is_merge(matrix: Numbers, option: Option) -> bool:
    """Whether two clusters meet at one height, and every other object sees them as one."""
    members = union(option)
    outside = [(other,) for other in range(len(matrix)) if other not in members]
    return _is_level(matrix, *option) and all(_is_level(matrix, members, o) for o in outside)


def _is_level(matrix: Numbers, rows: Cluster, columns: Cluster) -> bool:
    cells = {matrix[row, column] for row in rows for column in columns}
    return None not in cells and (len(cells) == 1 or float(max(cells) - min(cells)) <= 0.0051)
