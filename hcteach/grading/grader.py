"""Grade every submission that has no current record."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

from hcteach.assignments.conventions import handed_in
from hcteach.assignments.spec import Spec
from hcteach.core.threads import usable_cores
from hcteach.exercises.catalogue import find_exercise
from hcteach.grading.collecting import collect, portable
from hcteach.grading.isolation.mounts import packages
from hcteach.grading.isolation.runner import Runner
from hcteach.grading.judging import NOT_JUDGED, judge
from hcteach.grading.notebooks import Notebook, UnusableError, choose_notebook
from hcteach.grading.records import Record, Records, Verdict, digest
from hcteach.grading.submissions import Submission
from hcteach.views.as_html import as_html
from hcteach.views.document import Paragraph

_MOST_REMARKS = 20


def grade_all(
    runner: Runner,
    spec: Spec,
    submissions: Sequence[Submission],
    records: Records,
    jobs: int | None,
    fresh: bool,
) -> Generator[None]:
    """Save a record of each submission, yielding as each is done. The runner is then closed."""
    sources = (file for place in packages() for file in (place, *place.rglob("*.py")))
    library = sorted((str(file), file.stat().st_mtime_ns) for file in sources if file.is_file())
    setting = digest(portable(spec), spec.limits, library, type(runner).__name__)

    def grade_one(submission: Submission) -> None:
        try:
            notebook = choose_notebook(submission, spec)
            fingerprint = digest(setting, notebook)
            if not fresh and records.is_current(submission.key, fingerprint):
                return
            record = _graded(runner, spec, notebook)
            if not record.failure and NOT_JUDGED not in (
                v.status for v in record.verdicts.values()
            ):
                record.fingerprint = fingerprint
        except UnusableError as error:
            record = Record(submission.files[0].name, failure=error.status, remarks=[str(error)])
        except Exception as error:  # whatever it is, the rest of the class gets graded
            if runner.is_closed:
                raise
            remark = f"The grader failed ({type(error).__name__}: {error}). Grade again."
            record = Record(submission.files[0].name, failure="grader error", remarks=[remark])
        records.save(submission.key, record)

    pool = ThreadPoolExecutor(jobs or usable_cores())
    try:
        with closing(runner):
            for done in as_completed([pool.submit(grade_one, one) for one in submissions]):
                yield done.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _graded(runner: Runner, spec: Spec, notebook: Notebook) -> Record:
    code = notebook.code()
    collected = collect(runner, spec, notebook.student, code)
    accidents = {cell: f"Cell {cell} {what}." for cell, what in sorted(collected.accidents.items())}
    # The answer cells that did not get as far as handing in.
    lost = {
        name: cell
        for cell in code
        for name in handed_in(cell.source)
        if cell.number in accidents and name in spec.points and name not in collected.answers
    }
    answers = dict(collected.answers)
    for name in spec.points.keys() - answers.keys():
        if find_exercise(name).kind == "written":  # a person can read what Python could not
            answers[name] = (
                lost.pop(name).source if name in lost else notebook.text_under(name) or None
            )
    verdicts = judge(runner, spec, notebook.student, answers)
    for name, cell in lost.items():
        cause = as_html([Paragraph(f"{accidents[cell.number]} It handed no answer in.")])
        verdicts[name] = Verdict("cell failed", 0, [], verdicts[name].question, cell.source, cause)
        notebook.flags.append(f"the answer cell of {name} failed")
    sources = {cell.number: cell.source for cell in code}
    for name, number in collected.cells.items():
        verdicts[name].answer = verdicts[name].answer or sources.get(number, "")
    remarks = notebook.remarks + list(accidents.values())[:_MOST_REMARKS]
    if not collected.is_complete:
        remarks.append(f"The notebook needed over {spec.limits.total_seconds:g} s in all.")
    failure = "" if collected.is_complete else "timed out"
    return Record(notebook.file, notebook.student, failure, notebook.flags, remarks, verdicts)
