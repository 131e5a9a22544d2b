"""Tell a student's later copy of a loose file from a classmate's file with the same id.

A browser saves the second ana.ipynb as ana (1).ipynb, but it does the same to two students'
hw1.ipynb, one of which may be a copy of the other. So the name must say whose the file is.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from hcteach.grading.grades import Grade
from hcteach.grading.submissions import copy_of

_SHORTEST_NUMBER = 5
_MOST_NAMED = 3


def settle_duplicates(grades: Sequence[Grade]) -> list[Grade]:
    """Drop what was resubmitted, and flag each id that is still in several submissions."""
    grades = _latest_only(grades)
    files = defaultdict(list)
    for grade in grades:
        files[grade.student].append(grade.file)
    for grade in grades:
        if grade.student and (count := len(files[grade.student]) - 1):
            others = [
                file for file in files[grade.student][: _MOST_NAMED + 1] if file != grade.file
            ]
            more = f" and {count - len(others)} more" if count > len(others) else ""
            grade.flags.append(f"duplicate id: also in {', '.join(others)}{more}")
    return grades


def _latest_only(grades: Sequence[Grade]) -> list[Grade]:
    """The grades without those that a later copy replaces beyond doubt."""
    series = defaultdict(list)
    for grade in grades:
        if grade.submission.system == "file" and grade.file.lower().endswith(".ipynb"):
            series[copy_of(grade.submission.user)[0]].append(grade)
    replaced = set()
    for name, copies in series.items():
        *earlier, last = sorted(copies, key=lambda grade: copy_of(grade.submission.user)[1])
        if earlier and _names(name, last.student) and all(_follows(last, one) for one in earlier):
            replaced |= {one.submission.key for one in earlier}
            last.flags.append(f"counts in place of {', '.join(one.file for one in earlier)}")
    return [grade for grade in grades if grade.submission.key not in replaced]


def _names(path: str, student: str) -> bool:
    """Whether the id is a word of the path. A short number may be the assignment's, or a year."""
    if not student or (student.isdigit() and len(student) < _SHORTEST_NUMBER):
        return False
    return bool(re.search(rf"(?<![^\W_]){re.escape(student)}(?![^\W_])", path.casefold()))


def _follows(last: Grade, earlier: Grade) -> bool:
    """Whether the files' times agree with their numbers, and no answer would be lost."""
    return (
        last.student == earlier.student
        and last.submission.files[0].modified >= earlier.submission.files[0].modified
        and not last.hold
        and set(last.blank) <= set(earlier.blank)
    )
