"""Each submission's grade: the checks' scores, the instructor's marks, and doubts about ids."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hcteach.assignments.spec import Spec
from hcteach.grading.marks import TOTAL, Mark
from hcteach.grading.records import Record, Records, digest
from hcteach.grading.roster import Roster
from hcteach.grading.submissions import Submission
from hcteach.grading.writing import write_table


@dataclass
class Grade:
    """A row of grades.csv.

    Attributes
    ----------
    hold
        Why there is no score until the instructor gives one, if there is such a reason.
    checked
        The points that the checks gave, by exercise.
    to_mark
        The exercises that are left to a person, each with a code for the answer's text.
    """

    spec: Spec
    submission: Submission
    student: str
    file: str
    hold: str
    flags: list[str]
    remarks: list[str]
    checked: dict[str, float]
    to_mark: dict[str, str]
    mistakes: dict[str, list[str]]
    blank: list[str]
    marks: dict[str, Mark] = field(default_factory=dict)

    def points(self, exercise: str) -> float | None:
        """The instructor's mark if there is one, else the check's."""
        mark = self.marks.get(exercise)
        return self.checked.get(exercise) if mark is None or mark.points is None else mark.points

    @property
    def auto_score(self) -> float | None:
        """The sum of what the checks gave, if the notebook could be run."""
        return math.fsum(self.checked.values()) if self.checked or self.to_mark else None

    @property
    def score(self) -> float | None:
        """The final score, if nothing is still to be settled."""
        if (total := self.points(TOTAL)) is not None:
            return total
        points = [found for name in self.spec.points if (found := self.points(name)) is not None]
        return None if self.hold or len(points) < len(self.spec.points) else math.fsum(points)

    @property
    def status(self) -> str:
        """Where the submission stands, in a few words."""
        if self.points(TOTAL) is not None:
            return "marked by hand"
        if self.score is None:
            return self.hold or "awaiting marks"
        return (
            "not attempted"
            if len(self.blank) == len(self.spec.points) and not self.score
            else "graded"
        )

    def wanted(self) -> Iterator[Mark]:
        """The rows that the instructor is to fill in."""
        for exercise, code in (self.to_mark | ({TOTAL: ""} if self.hold else {})).items():
            if exercise not in self.marks or self.marks[exercise].points is None:
                yield Mark(self.submission.key, self.student, exercise, code)


def grades_of(
    spec: Spec, submissions: Sequence[Submission], records: Records, roster: Roster | None
) -> list[Grade]:
    """The grades before the instructor's marks."""
    return [_grade(spec, one, records.load(one.key), roster) for one in submissions]


def _grade(spec: Spec, submission: Submission, record: Record, roster: Roster | None) -> Grade:
    verdicts, hold, flags = record.verdicts.items(), record.failure, record.flags
    blank = [name for name, verdict in verdicts if verdict.status == "not attempted"]
    if verdicts and not record.student:
        flags.append("missing id: checked against the sample problems")
        hold = hold or ("" if len(blank) == len(verdicts) else "missing id")
    elif verdicts and roster:
        doubt, is_anothers = roster.doubt(submission, record.student)
        flags += [doubt] if doubt else []
        hold = hold or ("someone else's id" if is_anothers else "")
    unreached = blank if record.failure else []
    return Grade(
        spec,
        submission,
        record.student,
        record.file,
        hold,
        flags,
        record.remarks,
        checked={
            name: round(verdict.score * spec.points[name], 2)
            for name, verdict in verdicts
            if verdict.score is not None and name not in unreached
        },
        # The letter stops a spreadsheet from reading a code such as 12e345 as a number.
        to_mark={name: f"x{digest(v.answer)[:6]}" for name, v in verdicts if v.score is None},
        mistakes={name: verdict.mistakes for name, verdict in verdicts if verdict.mistakes},
        blank=blank,
    )


def apply_marks(grades: Sequence[Grade], marks: Sequence[Mark]) -> list[str]:
    """Give each grade its marks. Returns a note on each mark that fits none."""
    by_key = {grade.submission.key.casefold(): grade for grade in grades}
    uses = Counter(grade.student for grade in grades)
    by_student = {
        grade.student: grade for grade in grades if grade.student and uses[grade.student] == 1
    }
    notes = []
    for mark in marks:
        grade = by_key.get(mark.submission.casefold())
        # A loose file may have been renamed. A sender who is absent is not whoever has their id.
        if grade is None and mark.submission.partition(":")[0] in ("", "file"):
            grade = by_student.get(mark.student)
        if grade is None or mark.exercise not in (*grade.spec.points, TOTAL):
            unknown = (
                f"exercise {mark.exercise!r}"
                if grade
                else f"submission {mark.submission or mark.student!r}"
            )
            notes.append(f"{mark.place} is kept but not used: this run has no {unknown}.")
            continue
        earlier = grade.marks.get(mark.exercise)
        if earlier and earlier.points is not None:
            if mark.points not in (None, earlier.points):
                raise ValueError(
                    f"{earlier.place} and {mark.place} give different marks. Remove one."
                )
            continue
        grade.marks[mark.exercise] = mark
        if mark.points is not None and mark.answer not in ("", grade.to_mark.get(mark.exercise)):
            grade.flags.append(f"{mark.exercise} has changed since it was marked")
    return notes


def write_grades(path: Path, spec: Spec, grades: Sequence[Grade]) -> None:
    """Write grades.csv."""
    header = ["student", "file", "status", "auto_score", "score", "out_of", *spec.points]
    rows = (
        [
            *(grade.student, grade.file, grade.status, grade.auto_score, grade.score, spec.total),
            *map(grade.points, spec.points),
            *(grade.submission.name, grade.submission.key, grade.submission.late),
            *("; ".join(grade.flags), " ".join(grade.remarks)),
        ]
        for grade in grades
    )
    write_table(path, [[*header, "name", "submission", "late", "flags", "remarks"], *rows])
