"""What a student's notebook calls."""

import re
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

from hcteach.assignments.spec import Spec, as_spec
from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import student_key
from hcteach.exercises.problem import Problem
from hcteach.exercises.result import Document, Result
from hcteach.views.document import Paragraph

ID_LINE = "Student id: "

_NO_ID = Paragraph(
    "No id yet, so this is only a sample. Type your id in the first code cell, and run all cells.",
    is_remark=True,
)
_PROMISES = {
    "practice": "This is practice: each answer gets full feedback at once.",
    "graded": "This is graded: you learn whether an answer can be read, not whether it is right.",
}


class _Sample(Document):
    """A statement as it is released. Until a notebook is run, viewers show an image but no SVG."""

    def _repr_html_(self) -> str:
        def as_image(svg: re.Match[str]) -> str:
            start = '<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif"'
            own_file = svg[0].replace("<svg", start, 1)
            source = f"data:image/svg+xml;base64,{b64encode(own_file.encode()).decode()}"
            return f'<img alt="A dendrogram" style="background-color:white" src="{source}">'

        return re.sub("<svg.*?</svg>", as_image, super()._repr_html_())


@dataclass(frozen=True, repr=False)
class _SampleResult(Result):
    """A verdict that cannot be taken for one on the student's own problem."""

    @property
    def headline(self) -> str:
        return f"{super().headline} But this is the sample: type your id in the first code cell."


class Worksheet:
    """One student's assignment, and the answers that they have handed in so far."""

    def __init__(self, spec: Spec, student: object) -> None:
        self.spec, self.student = spec, student_key(student)
        self._problems: dict[str, Problem] = {}
        self._results: dict[str, Result] = {}

    def show(self, exercise: str) -> Document:
        """Your version of an exercise, with the shape of its answer."""
        problem = self._problem(exercise)
        is_sample = problem.exercise.personal and not self.student
        blocks = [*[_NO_ID] * is_sample, *problem.statement().blocks[1:]]
        return (Document if self.student else _Sample).of(blocks)

    def data(self, exercise: str) -> Dataset:
        """The objects in your version of an exercise, to compute with or to plot."""
        data = self._problem(exercise).data
        if data is None:
            raise ValueError(f"The exercise {exercise!r} has no data.")
        return data

    def answer(self, exercise: str, answer: object = ...) -> Result:
        """Hand in an answer. The last one in the notebook that is not blank counts."""
        problem = self._problem(exercise)
        result = (
            problem.check(answer) if self.spec.mode == "practice" else problem.check_form(answer)
        )
        if result.status == "not attempted":
            return result
        self._results[exercise] = result
        return result if self.student else _SampleResult(**vars(result))

    def hint(self, exercise: str, level: int | None = None) -> Document:
        """The next of three hints, in practice mode."""
        return self._withheld("hints") or self._problem(exercise).hint(level)

    def solution(self, exercise: str) -> Document:
        """The worked solution, in practice mode."""
        return self._withheld("solutions") or self._problem(exercise).solution()

    def summary(self) -> Document:
        """What is handed in, and what is still to do."""
        statuses = {exercise: result.status for exercise, result in self._results.items()}
        numbered = list(enumerate(self.spec.points, 1))
        lines = [f"Answered: {len(statuses)} of {len(numbered)}."]
        for heading, wanted in {
            "Still unanswered": (None,),
            "Cannot be read": ("malformed",),
            "Not yet right": ("incorrect", "partly correct"),
        }.items():
            names = [f"{n} ({name})" for n, name in numbered if statuses.get(name) in wanted]
            if names:
                lines.append(f"{heading}: {', '.join(names)}.")
        return Document.of([self._identity(), *lines])

    def _problem(self, exercise: str) -> Problem:
        if exercise not in self.spec.points:
            known = ", ".join(self.spec.points)
            raise ValueError(f"{exercise!r} is not in this assignment. Its exercises: {known}.")
        if exercise not in self._problems:
            self._problems[exercise] = self.spec.problem(exercise, self.student)
        return self._problems[exercise]

    def _withheld(self, what: str) -> Document | None:
        is_graded = self.spec.mode == "graded"
        return Document.of([f"A graded assignment has no {what}."]) if is_graded else None

    def _identity(self) -> Paragraph:
        return Paragraph(ID_LINE + self.student) if self.student else _NO_ID

    def _greeting(self) -> Document:
        return Document.of([self._identity(), _PROMISES[self.spec.mode]])

    def __repr__(self) -> str:
        return repr(self._greeting())

    def _repr_html_(self) -> str:
        return self._greeting()._repr_html_()


def assignment(student: object, **spec: Any) -> Worksheet:
    """A student's own version of an assignment. ``hcteach assign`` writes this call.

    Parameters
    ----------
    student
        The student's id. Letter case and spaces do not matter.
    **spec
        The entries ``format``, ``name``, ``salt``, ``mode`` and ``exercises`` of the spec.
    """
    return Worksheet(as_spec(spec), student)
