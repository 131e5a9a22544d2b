"""Run a method along every way of breaking its ties, or along one that a student proposes."""

from collections.abc import Iterator, Sequence
from itertools import islice

from hcteach.data.dataset import Dataset
from hcteach.steps import Method, Option, Step, find_method, follow


def every_run(
    method: str | Method, data: Dataset, joins: int | None = None
) -> Iterator[list[Step]]:
    """Each valid run, whole or up to so many joins. Many ties give very many runs.

    >>> len(list(every_run("single", Dataset.from_points([0, 1, 2]))))
    2
    """
    pending: list[list[Option]] = [[]]
    while pending:
        picks, steps = pending.pop(), []
        for step in find_method(method).steps(data, follow(picks)):
            steps.append(step)
            if sum(taken.join is not None for taken in steps) == joins:
                break
        yield steps
        choices = [step.choice for step in steps]
        for turn in range(len(picks), len(steps)):
            pending += [[*choices[:turn], other] for other in steps[turn].decision.best[1:]]


def valid_run(method: str | Method, data: Dataset, picks: Sequence[Option]) -> list[Step] | None:
    """The steps that take these options in turn, or None unless each was among the best."""
    try:
        steps = list(islice(find_method(method).steps(data, follow(picks)), len(picks)))
    except ValueError:  # a pick was not even an option
        return None
    is_valid = len(steps) == len(picks) and all(s.choice in s.decision.best for s in steps)
    return steps if is_valid else None
