"""How a student is doing on each objective, from the answers checked so far."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hcteach.exercises.catalogue import EXERCISES, known_mistakes
from hcteach.exercises.dice import student_key
from hcteach.exercises.problem import LATEST
from hcteach.exercises.result import Document, Result
from hcteach.exercises.wording import listed
from hcteach.steps import Heading, Table
from hcteach.views.document import Block, MarkedTable, Title

_BAR = 10


class Standing(NamedTuple):
    """The latest result of each exercise on one objective, by the exercise's id."""

    lesson: int
    objective: str
    results: dict[str, Result]

    @property
    def scores(self) -> list[float]:
        """The scores so far. An answer that a person has yet to mark has none."""
        return [result.score for result in self.results.values() if result.score is not None]

    @property
    def score(self) -> float | None:
        """The mean of the scores."""
        return sum(self.scores) / len(self.scores) if self.scores else None


@dataclass(frozen=True, repr=False)
class Progress:
    """A standing for each objective. A notebook shows them as a table, with what to do next."""

    standings: tuple[Standing, ...]

    def _parts(self) -> Iterator[Block | str]:
        if not self.standings:
            yield "No answer has been checked yet. Run an exercise's check, then look again."
            return
        yield Title("Your progress", level=1)
        rows = [(Heading(standing.objective), _cells(standing)) for standing in self.standings]
        yield MarkedTable(
            Table.listing("By objective", ["lesson", "right", "score", "so far"], rows)
        )
        results = {id: r for standing in self.standings for id, r in standing.results.items()}
        for opening, statuses in (
            ("Not attempted", ("not attempted",)),
            ("To try again", ("partly correct", "incorrect", "malformed")),
            ("For a person to mark", ("awaiting mark",)),
        ):
            if ids := [id for id, result in results.items() if result.status in statuses]:
                yield f"{opening}: {listed(ids)}."
        for id in dict.fromkeys(id for result in results.values() for id in result.mistakes):
            if mistake := known_mistakes().get(id):
                yield f"Worth a second look: {mistake.name}. {mistake.explanation}"
        scored = [standing for standing in self.standings if standing.score]
        weakest = min(scored, key=lambda standing: standing.score or 0, default=None)
        if weakest and weakest.score != 1:
            more = [
                id
                for id, exercise in EXERCISES.items()
                if exercise.objective == weakest.objective and id not in results
            ]
            if more:
                yield f'For more practice on “{weakest.objective}”, try hc.problem("{more[0]}").'

    def __repr__(self) -> str:
        return str(Document.of(self._parts()))

    def _repr_html_(self) -> str:
        return Document.of(self._parts())._repr_html_()


def _cells(standing: Standing) -> list[str]:
    if standing.score is None:
        return [str(standing.lesson), "", "", ""]
    filled = int(standing.score * _BAR + 1e-9)
    return [
        str(standing.lesson),
        f"{standing.scores.count(1)} of {len(standing.scores)}",
        f"{standing.score:.0%}",
        "●" * filled + "○" * (_BAR - filled),
    ]


def progress(student: object = None, lesson: int | None = None) -> Progress:
    """The latest result of each exercise that has been checked in this notebook, by objective.

    Parameters
    ----------
    student
        Leave out the problems that were made for anybody else.
    lesson
        Show this lesson alone.
    """
    wanted = ("", student_key(student))
    grouped: dict[tuple[int, str], dict[str, Result]] = {}
    for (owner, id), (exercise, result) in LATEST.items():
        if (student is None or owner in wanted) and lesson in (None, exercise.lesson):
            grouped.setdefault((exercise.lesson, exercise.objective), {})[id] = result
    by_lesson = sorted(grouped, key=lambda key: key[0])
    return Progress(tuple(Standing(*key, grouped[key]) for key in by_lesson))
