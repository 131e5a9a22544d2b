"""``hcteach grade``."""

import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
lazy from rich.console import Console
lazy from rich.progress import track

lazy from hcteach.assignments.spec import read_spec
lazy from hcteach.core.arithmetic import whole_number
lazy from hcteach.grading.gradebooks import read_gradebook
lazy from hcteach.grading.grader import grade_all
lazy from hcteach.grading.grades import apply_marks, grades_of, write_grades
lazy from hcteach.grading.isolation.mounts import libraries
lazy from hcteach.grading.isolation.probe import proven_sandbox
lazy from hcteach.grading.isolation.runner import Runner
lazy from hcteach.grading.marks import ask_for_marks, read_marks
lazy from hcteach.grading.nbgrader_gradebook import export_to_nbgrader, require_nbgrader
lazy from hcteach.grading.pages import write_pages
lazy from hcteach.grading.records import Records
lazy from hcteach.grading.resubmissions import settle_duplicates
lazy from hcteach.grading.roster import Roster
lazy from hcteach.grading.submissions import find_submissions
lazy from hcteach.reading.grid import read_grid


def grade(
    spec: Path,
    submissions: Path,
    /,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    roster: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    nbgrader: Path | None = None,
    jobs: int | None = None,
    fresh: bool = False,
    unsafe_no_sandbox: bool = False,
) -> None:
    """Grade a class. Run it again to resume, or to take in the marks that you have given.

    Parameters
    ----------
    spec
        The assignment's TOML file.
    submissions
        A folder of notebooks, a zip from Canvas or Moodle, or nbgrader's submitted folder.
    output
        The folder for grades.csv, marks.csv, the feedback and the class report.
    roster
        The class list, to check ids against and to see who sent nothing.
    gradebook
        Your gradebook from Canvas, or grading worksheet from Moodle. A copy is filled in.
    column
        The gradebook's column to fill, if it is not named as the spec's title.
    nbgrader
        An nbgrader gradebook.db to enter the scores in.
    jobs
        How many submissions to run at once. By default, one for each core.
    fresh
        Run every notebook again, even if nothing has changed.
    unsafe_no_sandbox
        Let students' code run with your own files and network.
    """
    # Whatever can be refused is refused before any notebook runs.
    assignment = read_spec(spec)
    if output.resolve() == submissions.resolve():
        raise ValueError(
            f"Give the results a folder of their own, such as -o {output / 'results'}."
        )
    if jobs is not None:
        whole_number(jobs, "--jobs", 1, 256)
    if nbgrader:
        require_nbgrader()
    class_list = Roster(read_grid(roster).rows) if roster else None
    book = read_gradebook(gradebook, assignment, column) if gradebook else None
    read_marks(output, assignment)
    own = [path for path in (spec, output, roster, gradebook, nbgrader) if path]
    records = Records(output / ".records")

    with find_submissions(submissions, assignment, skip=[*own, *libraries()]) as found:
        output.mkdir(parents=True, exist_ok=True)
        if unsafe_no_sandbox:
            runner = Runner(assignment.limits)
        else:
            runner = proven_sandbox(assignment.limits, [submissions, *own])
        with closing(grade_all(runner, assignment, found, records, jobs, fresh)) as progress:
            for _ in track(progress, "Grading", len(found), console=Console(stderr=True)):
                pass

    grades = settle_duplicates(grades_of(assignment, found, records, class_list))
    notes = apply_marks(grades, read_marks(output, assignment))
    write_grades(output / "grades.csv", assignment, grades)
    ask_for_marks(output, assignment, (mark for one in grades for mark in one.wanted()))
    write_pages(output, assignment, grades, records, class_list)
    if book:
        notes += book.fill(output / "gradebook-filled.csv", assignment, grades)
    if nbgrader:
        notes += export_to_nbgrader(nbgrader, assignment, grades)

    statuses = Counter(one.status for one in grades).most_common()
    print(f"Submissions: {', '.join(f'{count} {status}' for status, count in statuses)}.")
    if flagged := sum(bool(one.flags) for one in grades):
        print(f"Flagged: {flagged}. The report says why.")
    if any(one.score is None for one in grades):
        print(f"Fill in {output / 'marks.csv'} and run this again to complete the scores.")
    print(f"Wrote grades.csv, report.html and feedback.zip in {output}.")
    for note in notes:
        print(f"Note: {''.join(filter(str.isprintable, note))}", file=sys.stderr)
