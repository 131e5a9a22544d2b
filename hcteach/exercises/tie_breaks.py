"""Run a method along every way of breaking its ties, or along one that a student proposes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Protocol

from hcteach.data.dataset import Dataset
from hcteach.steps import Choose, Decision, Method, Option, Step, find_method, follow


class Turn(Protocol):
    """A step, or anything else that records a decision and its outcome."""

    @property
    def decision(self) -> Decision: ...
    @property
    def choice(self) -> Option: ...


def under_ties[T: Turn](
    run: Callable[[Choose], list[T]], picks: Sequence[Option] = ()
) -> Iterator[list[T]]:
    """The steps of ``run`` for every way of breaking its ties after ``picks``."""
    steps = run(follow(picks))
    yield steps
    for index in range(len(picks), len(steps)):
        for other in steps[index].decision.best[1:]:
            yield from under_ties(run, [*(step.choice for step in steps[:index]), other])


def every_run(
    method: str | Method, data: Dataset, joins: int | None = None
) -> Iterator[list[Step]]:
    """Each valid run, whole or up to so many joins. Many ties give very many runs.

    >>> len(list(every_run("single", Dataset.from_points([0, 1, 2]))))
    2
    """

    def run(choose: Choose) -> list[Step]:
        steps: list[Step] = []
        for step in find_method(method).steps(data, choose):
            steps.append(step)
            if sum(taken.join is not None for taken in steps) == joins:
                break
        return steps

    return under_ties(run)


def valid_run(method: str | Method, data: Dataset, picks: Sequence[Option]) -> list[Step] | None:
    """The steps that take these options in turn, or None unless each was among the best."""
    try:
        steps = list(islice(find_method(method).steps(data, follow(picks)), len(picks)))
    except ValueError:  # a pick was not even an option
        return None
    is_valid = len(steps) == len(picks) and all(s.choice in s.decision.best for s in steps)
    return steps if is_valid else None
