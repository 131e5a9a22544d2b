"""Put scores into nbgrader's gradebook.db. This needs the extra ``hcteach[nbgrader]``."""

import os
import sysconfig
import warnings
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

lazy from nbgrader.api import Gradebook

from hcteach.assignments.spec import Spec
from hcteach.grading.grades import Grade

_NOTEBOOK = "hcteach"


def require_nbgrader() -> None:
    """Refuse early if the scores could not be written at the end."""
    if find_spec("nbgrader") is None:
        raise ValueError("--nbgrader needs nbgrader. Install it with: pip install nbgrader")


def export_to_nbgrader(path: Path, spec: Spec, grades: Sequence[Grade]) -> list[str]:
    """Enter each final score, with a task for each exercise. Returns notes on those left out.

    nbgrader counts whatever is unmarked as 0, so a submission with no score is not entered.
    """
    # nbgrader runs the alembic command, which is not on PATH unless the environment is activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])

    def login(grade: Grade) -> str:
        return grade.submission.user if grade.submission.system == "nbgrader" else grade.student

    uses, notes = Counter(map(login, grades)), []
    # SQLAlchemy warns of what nbgrader does inside, which an instructor can do nothing about.
    with warnings.catch_warnings(action="ignore"), Gradebook(f"sqlite:///{path}") as book:
        book.update_or_create_assignment(spec.name)
        book.update_or_create_notebook(_NOTEBOOK, spec.name)
        for name, worth in spec.points.items():
            book.update_or_create_task_cell(
                name, _NOTEBOOK, spec.name, max_score=worth, cell_type="code"
            )
        for grade in grades:
            if grade.score is None:
                continue
            student = login(grade)
            if not student or uses[student] > 1:
                notes.append(
                    f"{path.name}: {grade.file} has no id of its own, so it is not entered."
                )
                continue
            book.update_or_create_student(student)
            book.update_or_create_submission(spec.name, student)
            points = {name: grade.points(name) or 0 for name in spec.points}
            rest = grade.score - sum(points.values())  # a total that was given by hand
            for name, earned in points.items():
                entry = book.find_grade(name, _NOTEBOOK, spec.name, student)
                entry.manual_score, entry.extra_credit, rest = earned, rest, 0
                entry.needs_manual_grade = False
            book.db.commit()
    return notes
