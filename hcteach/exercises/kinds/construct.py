"""Construct data that has some property. The methods are run on it to see whether it does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from hcteach.data.dataset import Dataset
from hcteach.exercises.answers import MalformedError, read_list, read_matrix, read_points
from hcteach.exercises.kinds.authored import Authored, Text, diagnosis
from hcteach.exercises.plain import FRAME, UNREADABLE, Plain, to_plain
from hcteach.exercises.result import Result
from hcteach.exercises.source import as_source
from hcteach.views.document import Block


class Finding(NamedTuple):
    """What running the methods on some data showed, and the share of the marks that it earns."""

    score: float
    text: str
    mistake: str | None = None
    figures: tuple[Block, ...] = ()


type Goal = Callable[[Dataset], Finding]


class Construct(Authored):
    """Ask for distances, or for points, that reach a goal.

    Parameters
    ----------
    labels
        The objects, such as ``"ABCD"``.
    dimensions
        How many coordinates a point has. Without it, the answer is a matrix of distances.
    goal
        From the student's Dataset to a `Finding`, or to a pair of its first two fields.
    model, mistakes
        An answer that reaches the goal, and by a mistake's id one that has this mistake.
    """

    def __init__(
        self,
        question: Text,
        *,
        labels: Sequence[str],
        goal: Goal,
        model: Any,
        dimensions: int | None = None,
        mistakes: Mapping[str, Any] | None = None,
        hints: Sequence[str] = (),
        solution: Text = (),
    ) -> None:
        super().__init__(question, hints, solution)
        self._labels, self._dimensions, self._goal = tuple(labels), dimensions, goal
        self._model, self._mistakes = model, mistakes or {}

    def question(self) -> Iterable[Block | str]:
        yield from super().question()
        names = ", ".join(self._labels)
        if self._dimensions:
            yield f"Give the position of each of {names}. No two may coincide."
        else:
            yield (
                f"Give the distances between {names}, in this order, as the lower triangle of "
                "their matrix or as the whole of it. Each must be above 0."
            )

    def working(self) -> Iterable[Block | str]:
        yield from super().working()
        found = Finding(*self._goal(self.read(to_plain(self._model))))
        yield f"Many answers are right. Running the one below shows this. {found.text}"
        yield from found.figures

    def example(self) -> str:
        if self._dimensions is None:
            return as_source([[1] * row for row in range(1, len(self._labels))])
        places = (i if self._dimensions == 1 else (i,) * self._dimensions for i in range(99))
        return as_source(dict(zip(self._labels, places, strict=False)))

    def model_answer(self) -> Any:
        return self._model

    def wrong_answers(self) -> Mapping[str, Any]:
        return self._mistakes

    def read(self, plain: Plain) -> Dataset:
        try:
            data = self._points(plain) if self._dimensions else self._distances(plain)
            distances = data.distances()
        except ValueError as error:  # the Dataset's own checks say what is wrong
            raise MalformedError(str(error)) from None
        for i, j in combinations(range(len(data)), 2):
            if distances[i, j] == 0:
                raise MalformedError(f"{data.labels[i]} and {data.labels[j]} must be apart.")
        return data

    def judge(self, answer: Dataset) -> Result:
        found = Finding(*self._goal(answer))
        named = [found.mistake] if found.mistake else []
        return Result.marked(
            found.score, found.text, *map(diagnosis, named), *found.figures, mistakes=named
        )

    def _distances(self, plain: Plain) -> Dataset:
        pairs = read_matrix(plain, self._labels)[np.triu_indices(len(self._labels), 1)]
        if any(value is None for value in pairs):
            raise MalformedError("Every pair needs a distance, and some are left open.")
        return Dataset.from_distances(pairs.astype(float), self._labels)

    def _points(self, plain: Plain) -> Dataset:
        points = read_points(self._in_label_order(plain))
        if points.shape != (len(self._labels), self._dimensions):
            raise MalformedError(
                f"Expected {len(self._labels)} points of dimension {self._dimensions}, but found "
                f"{len(points)} of dimension {points.shape[1]}."
            )
        return Dataset.from_points(points.astype(float), self._labels, allow_square=True)

    def _in_label_order(self, plain: Plain) -> Plain:
        if not isinstance(plain, dict) or UNREADABLE in plain:
            return plain
        named: Iterable[tuple[Plain, Plain]] = plain.items()
        if FRAME in plain:
            index = read_list(plain.get("index"), "labels")
            named = zip(index, read_list(plain, "points"), strict=False)
        by_label = {str(label).strip().casefold(): point for label, point in named}
        wanted = [label.casefold() for label in self._labels]
        if set(by_label) == set(wanted):
            return [by_label[label] for label in wanted]
        if FRAME in plain:
            return plain
        raise MalformedError(f"Expected a point for each of {', '.join(self._labels)}.")
