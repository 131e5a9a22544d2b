"""Run a linkage by hand, and write the matrix after each merge."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, permutations
from typing import Any, NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.data.dataset import Cluster
from hcteach.exercises.answers import MalformedError, agrees, read_list, read_matrix
from hcteach.exercises.by_hand.marking import best_explanations
from hcteach.exercises.by_hand.merges import Merges
from hcteach.exercises.by_hand.procedures import Misconception, union, update_of
from hcteach.exercises.plain import Plain, is_blank
from hcteach.exercises.result import Result
from hcteach.exercises.source import as_source, lower_triangle, made_up
from hcteach.exercises.wording import (
    NO_KNOWN_CAUSE,
    ROUNDING,
    are,
    as_typed,
    lesson_of,
    pair,
    sentences,
)
from hcteach.methods.agglomeration import merged
from hcteach.steps import Cell, Decision, Option, lowest_numbers
from hcteach.views.document import Block


class _Update(NamedTuple):
    """A student's matrix beside the one that follows from their matrix before it."""

    choice: Option
    is_closest: bool
    clusters: tuple[Cluster, ...]
    typed: Floats  # in the order of the clusters; NaN for a blank
    strays: list[Cell]
    fitting: list[Misconception]

    @property
    def is_right(self) -> bool:
        return self.is_closest and not self.strays


@dataclass(eq=False, repr=False)
class Matrices(Merges):
    """Each updated matrix is marked against the student's own previous one."""

    def question(self) -> Iterator[Block | str]:
        yield from self.setting()
        yield (
            f"Give the matrix after each of the first {self.steps - 1} merges. Put the new cluster "
            f"in the place of its first object. One triangle is enough. {ROUNDING}"
        )

    def example(self) -> str:
        sizes, numbers = range(self.steps, 1, -1), made_up()
        return as_source([[list(islice(numbers, row)) for row in range(1, size)] for size in sizes])

    def model_answer(self) -> Any:
        return self._matrices(self.procedure(self.data))

    def wrong_answers(self) -> Mapping[str, Any]:
        return {wrong.mistake: self._matrices(wrong.procedure) for wrong in self.targeted}

    def _matrices(self, way: Any) -> list[list[list[Any]]]:
        return [lower_triangle(merge.updated) for merge in way.merges(lowest_numbers)][:-1]

    def read(self, plain: Plain) -> Any:
        items = read_list(plain, "matrices")
        if len(items) >= self.steps and self._is_the_given_matrix(items[0]):
            items = items[1:]
        if len(items) == self.steps and (
            is_blank(items[-1]) or items[-1] in (0, [0], [[0]], [[1]])
        ):
            items = items[:-1]  # the matrix of the one cluster that is left
        if len(items) >= self.steps:
            raise MalformedError(
                f"There are {len(items)} matrices, but the work has {self.steps - 1}."
            )
        matrices = []
        for number, item in enumerate([*items, *[None] * self.steps][: self.steps - 1], start=1):
            size = len(self.data) - number
            try:
                rows = item if isinstance(item, list | dict) else [item]
                names = [f"row {row + 1}" for row in range(size)]
                cells = [[None] * size] * size if is_blank(item) else read_matrix(rows, names)
            except MalformedError as error:
                raise MalformedError(f"Matrix {number}: {error}") from None
            matrices.append(np.array(cells, dtype=float))
        return matrices

    def _is_the_given_matrix(self, plain: Plain) -> bool:
        try:
            typed = read_matrix(plain, self.data.labels).astype(float)
        except MalformedError:
            return False
        return not _strays(typed, self.data.proximities())

    def judge(self, answer: Any) -> Result:
        matrix = self.right.matrix
        clusters: tuple[Cluster, ...] = tuple((i,) for i in range(len(self.data)))
        updates: list[_Update] = []
        for typed in answer:
            update, matrix = self._mark(matrix, clusters, typed)
            updates.append(update)
            clusters = update.clusters
        wrong = [step for step, update in enumerate(updates) if not update.is_right]
        if not wrong:
            return Result.marked(1, "Every matrix is right.")
        fits = {rival: [rival in update.fitting for update in updates] for rival in self.rivals}
        written = sum(not np.isnan(typed).all() for typed in answer)
        causes = best_explanations(fits, len(updates) - len(wrong), written)
        cause = next((cause for cause in causes if fits[cause][wrong[0]]), None)
        later: dict[str, list[int]] = {}
        for step in range(wrong[0] + 1, len(updates)):
            state = "right given your earlier work, so no more is lost"
            if step in wrong:
                state = "wrong for the same reason" if cause and fits[cause][step] else "wrong too"
            is_missing = np.isnan(answer[step]).all()
            later.setdefault("missing" if is_missing else state, []).append(step + 1)
        finding, advice = self._explain(updates[wrong[0]], wrong[0] + 1, cause)
        return Result.marked(
            1 - len(wrong) / len(updates),
            finding,
            sentences(*(are("Matrix", numbers, state) for state, numbers in later.items())),
            advice,
            mistakes=[cause.mistake] if cause else [],
        )

    def _mark(
        self, matrix: Floats, clusters: tuple[Cluster, ...], typed: Floats
    ) -> tuple[_Update, Floats]:
        """Find the merge and the order of rows that fit ``typed``, and the matrix to go on from."""
        right = self.right
        decision = Decision.among_pairs("", clusters, matrix, largest=right.largest)

        def following(update: Any, option: Option) -> tuple[Floats, Floats]:
            expected = update(matrix, clusters, *map(clusters.index, option)).astype(float)
            return expected, _aligned(typed, expected)

        def misfit(option: Option) -> tuple[int, bool]:
            expected, aligned = following(right.update, option)
            return len(_strays(aligned, expected)), option not in decision.best

        choice = min(decision.best, key=misfit)
        expected, aligned = following(right.update, choice)
        fitting, rival_values = [], []
        for wrong in self.rivals:
            if update := update_of(wrong, right):
                for option in decision.best:
                    theirs, as_theirs = following(update, option)
                    rival_values += [theirs] * (option == choice)
                    if not _strays(as_theirs, theirs):
                        fitting.append(wrong)
        strays = _strays(aligned, expected, rival_values)
        if strays and not fitting:
            choice = min(decision.options, key=misfit)
            if choice not in decision.best and misfit(choice)[0] * 3 <= len(strays):
                expected, aligned = following(right.update, choice)
                strays = _strays(aligned, expected)
            else:
                choice = min(decision.best, key=misfit)
        for cell in strays if len(strays) < len(typed) else ():  # more than a row is no slip
            if not np.isnan(aligned[cell]):
                expected[cell] = expected[cell[::-1]] = aligned[cell]
        after = merged(clusters, *map(clusters.index, choice))
        return _Update(choice, choice in decision.best, after, aligned, strays, fitting), expected

    def _explain(self, update: _Update, number: int, cause: Misconception | None) -> list[str]:
        opening = are("Matrix", range(1, number), "right")
        merging, before = pair(self.data, update.choice), f"matrix {number - 1}"
        before = before if number > 1 else "the given matrix"
        if np.isnan(update.typed).all():
            return [
                sentences(opening, f"Matrix {number} is missing."),
                f"Next: merge at the {self.closest} entry of {before}, and write the new row.",
            ]
        if not update.is_closest:
            return [
                sentences(
                    opening, f"Matrix {number} merges {merging}, but another pair is closer."
                ),
                f"Next: look through the whole of {before} for its {self.closest} entry.",
            ]
        cell = update.strays[0]
        between = tuple(update.clusters[row] for row in sorted(cell))
        typed = "nothing" if np.isnan(update.typed[cell]) else as_typed(update.typed[cell])
        found = f"In matrix {number} you have {typed} for {pair(self.data, between)}."
        why, advice = (
            NO_KNOWN_CAUSE,
            f"work out the row of {self.data.name(union(update.choice))} again.",
        )
        if cause:
            why = f"That comes from {cause.doing}. {lesson_of(cause, self.data, update.choice)}"
        elif union(update.choice) not in between:
            why, advice = (
                "Neither of them merged, so their entry cannot change.",
                f"copy it from {before}.",
            )
        return [sentences(opening, found, why), f"Next: {advice}"]


def _strays(typed: Floats, expected: Floats, rivals: list[Floats] | None = None) -> list[Cell]:
    """The cells below the diagonal that are blank or wrong."""
    cells = [(row, column) for row in range(len(typed)) for column in range(row)]
    return [
        cell
        for cell in cells
        if np.isnan(typed[cell])
        or not agrees(typed[cell], expected[cell], (rival[cell] for rival in rivals or ()))
    ]


def _aligned(typed: Floats, expected: Floats) -> Floats:
    """``typed`` in the order of rows that fits best, since a student may order them freely."""
    orders = np.array(list(permutations(range(len(typed)))))
    candidates = typed[orders[:, :, None], orders[:, None, :]]
    errors = np.abs(candidates - expected)
    reach = 0.051 if np.abs(expected).max() > 1 else 0.011
    hits = (errors <= reach + 0.0015 * np.abs(expected)).sum(axis=(1, 2))
    return np.asarray(candidates[hits.argmax()])
