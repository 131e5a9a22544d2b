"""What assignments, exams and the grader assume of an exercise."""

import json
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from hcteach.conformance.rules import enforce, require
from hcteach.exercises.catalogue import find_exercise, known_mistakes, problem
from hcteach.exercises.problem import Problem
from hcteach.exercises.result import Result
from hcteach.views.as_html import as_html
from hcteach.views.as_latex import as_latex

type Pose = Callable[[], Problem]
"""Returns one student's problem."""

_NONSENSE = ("?!", -12345.678, [["?"], {"a": []}], {"?": 1})


def check_exercise(id: str, students: Iterable[str] = ("ana", "bo", "chidi")) -> None:
    """Set an exercise to some students, and raise a ConformanceError if it misbehaves.

    >>> check_exercise("upgma-merges")
    """
    rules = (
        is_the_same_each_time,
        can_be_written_in_every_format,
        gives_its_model_answer_full_marks,
        takes_the_blank_cell_as_not_attempted,
        gives_nonsense_no_marks,
        names_each_mistake_that_it_targets,
    )
    id = find_exercise(id).id
    cases = {f"student {name}": cache(partial(problem, id, name)) for name in students}
    enforce(f"The exercise {id!r}", rules, cases)


def is_the_same_each_time(pose: Pose) -> None:
    """The grader makes each student's problem again."""
    first = pose()
    again = problem(first.exercise.id, first.student)
    require(
        (first.statement(), first.model_source()) == (again.statement(), again.model_source()),
        "two calls differ; take every random choice from the dice",
    )


def can_be_written_in_every_format(pose: Pose) -> None:
    """It appears in notebooks, on paper and in reports."""
    posed = pose()
    require(len(posed.hints()) == 3 and all(posed.hints()), "it needs three hints")
    for document in (posed.statement(), posed.solution()):
        as_html(document.blocks)
        as_latex(document.blocks)


def gives_its_model_answer_full_marks(pose: Pose) -> None:
    """Both as an object and as the cell of a solved notebook."""
    posed = pose()
    wanted = "awaiting mark" if posed.exercise.kind == "written" else "correct"
    for answer in (posed.model_answer(), _answer_in(posed.model_source())):
        result = _graded(posed, answer)
        require(result.status == wanted, str(result))


def takes_the_blank_cell_as_not_attempted(pose: Pose) -> None:
    """An untouched notebook earns nothing, and shows no error."""
    result = _graded(pose(), _answer_in(pose().template()))
    require(result.status == "not attempted", str(result))


def gives_nonsense_no_marks(pose: Pose) -> None:
    """`read` raises MalformedError for what it cannot use, and nothing else."""
    for answer in _NONSENSE:
        require(not _graded(pose(), answer).score, f"{answer!r} earns marks")


def names_each_mistake_that_it_targets(pose: Pose) -> None:
    """Each of `wrong_answers` loses marks, and is recognised for what it is."""
    for mistake, answer in pose().wrong_answers().items():
        require(mistake in known_mistakes(), f"the mistake {mistake!r} is not registered")
        result = _graded(pose(), answer)
        require(result.score != 1, f"the answer with {mistake!r} earns full marks")
        require(mistake in result.mistakes, f"{mistake!r} was reported as {result.mistakes}")


def _graded(posed: Problem, answer: object) -> Result:
    """As the grader does it: the answer travels as JSON."""
    return posed.check_json(json.loads(json.dumps(posed.to_json(answer))))


def _answer_in(cell: str) -> object:
    names: dict[str, Any] = {}
    exec(f"import hcteach as hc\n{cell}", names)
    return names["answer"]
