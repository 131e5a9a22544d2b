"""A class graded by ``hcteach grade``, sandbox on, and by nbgrader split over two processes.

Both get the same notebooks: the same problems, answers and checks. For nbgrader the line that
hands an answer in becomes a test cell. ``python -m benchmarks.bench_grading N`` tries N students.
"""

import copy
import csv
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat
import psutil
from nbformat import NotebookNode

from benchmarks.harness import HEADER, SEED, Row
from hcteach.assignments.conventions import answer_variable
from hcteach.assignments.notebook import make_notebook
from hcteach.assignments.spec import Spec, read_spec
from hcteach.exercises.source import as_source

_SPEC = f"""\
format = 1
name = "hw"
salt = "{SEED}"
mode = "graded"

[exercises]
upgma-merges = 2
wpgma-matrices = 2
upgma-cophenetic = 2
upgma-update-derive = 1
upgma-update-code = 2
unweighted-quiz = 1
"""


class _Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def measure(students: int = 120, also_tenfold: bool = True) -> Iterator[Row]:
    """The class against nbgrader, then a class ten times as large."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "hw.toml").write_text(_SPEC, encoding="utf-8")
        spec = read_spec(folder / "hw.toml")
        (folder / "class").mkdir()
        _add_students(folder, spec, range(students))
        ours, full_marks = _hcteach(folder, "results")
        theirs, their_full_marks = _nbgrader(folder, spec)
        assert full_marks == their_full_marks, "the two graders disagree"
        yield Row(
            f"Grade {students} submissions",
            ours.seconds,
            "nbgrader, two processes",
            theirs.seconds,
            "4x",
            f"CPU {ours.processor_seconds:.0f} s against {theirs.processor_seconds:.0f} s; "
            f"peak {ours.megabytes:.0f} MB",
        )
        yield Row("Regrade them, unchanged", _hcteach(folder, "results")[0].seconds)
        if also_tenfold:
            _add_students(folder, spec, range(students, 10 * students))
            large, _ = _hcteach(folder, "large")
            yield Row(
                f"Grade {10 * students:,} submissions",
                large.seconds,
                target="10 times as long, in flat memory",
                note=f"{large.seconds / ours.seconds:.1f} times as long; "
                f"CPU {large.processor_seconds:.0f} s; peak {large.megabytes:.0f} MB",
            )


def _add_students(folder: Path, spec: Spec, numbers: range) -> None:
    """Every third student computes WPGMA for UPGMA."""
    for number in numbers:
        student = f"s{number:04}"
        notebook = make_notebook(spec, student)
        notebook.cells = [cell for cell in notebook.cells if not cell.id.startswith("solution")]
        if number % 3 == 0:
            wrong = spec.problem("upgma-merges", student).wrong_answers()["wpgma-for-upgma"]
            cell = next(cell for cell in notebook.cells if cell.id == "answer-1")
            cell.source = f"upgma_merges = {as_source(wrong)}\n{cell.source.splitlines()[-1]}"
        nbformat.write(notebook, folder / "class" / f"{student}.ipynb")


def _hcteach(folder: Path, results: str) -> tuple[_Cost, set[tuple[str, str]]]:
    cost = _run([folder], "hcteach", "grade", "hw.toml", "class", "-o", results, "--jobs", "2")
    with (folder / results / "grades.csv").open(encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    assert {row["status"] for row in rows} == {"graded"}
    points = read_spec(folder / "hw.toml").points
    return cost, {
        (row["student"], name)
        for row in rows
        for name in points
        if float(row[name]) == points[name]
    }


def _nbgrader(folder: Path, spec: Spec) -> tuple[_Cost, set[tuple[str, str]]]:
    """Each process has a course of its own, so that neither waits for the other's database."""
    from nbgrader.api import Gradebook

    def save(notebook: NotebookNode, *parts: str | Path) -> None:
        Path(*parts, "hw").mkdir(parents=True)
        nbformat.write(_for_nbgrader(notebook, spec), Path(*parts, "hw", "hw.ipynb"))

    halves = [folder / "first", folder / "second"]
    for half in halves:
        save(make_notebook(spec), half, "source")
    _run(halves, "nbgrader", "generate_assignment", "hw", "--ClearSolutions.enabled=False")
    for number, path in enumerate(sorted((folder / "class").iterdir())):
        save(nbformat.read(path, as_version=4), halves[number % 2], "submitted", path.stem)
    cost = _run(halves, "nbgrader", "autograde", "hw")
    full_marks = set()
    for half in halves:
        with Gradebook(f"sqlite:///{half / 'gradebook.db'}") as book:
            for submission in book.assignment_submissions("hw"):
                grades = submission.notebooks[0].grades
                full_marks |= {
                    (submission.student_id, grade.name) for grade in grades if grade.score
                }
    return cost, full_marks


def _for_nbgrader(notebook: NotebookNode, spec: Spec) -> NotebookNode:
    def tag(name: str, **roles: object) -> dict[str, object]:
        plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
        return {"nbgrader": plain | {"grade_id": name, "task": False} | roles}

    notebook, exercises = copy.deepcopy(notebook), iter(spec.points.items())
    notebook.cells, cells = [], notebook.cells
    for cell in cells:
        notebook.cells.append(cell)
        if cell.id == "setup":  # there, the checks run in the notebook
            cell.source = cell.source.replace('mode="graded"', 'mode="practice"')
        elif cell.id.startswith("answer"):
            name, worth = next(exercises)
            cell.source = cell.source.rpartition("\n")[0]
            cell.metadata.update(tag(cell.id, solution=True))
            test = f'assert work.answer("{name}", {answer_variable(name)}).score == 1'
            metadata = tag(name, grade=True, locked=True, points=worth)
            notebook.cells.append(nbformat.v4.new_code_cell(test, metadata=metadata))
    return notebook


def _run(folders: list[Path], *command: str) -> _Cost:
    """Run a command in each folder at once. The memory is the peak of its processes together."""
    search = os.pathsep.join([str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")])
    quiet, before, peak = subprocess.DEVNULL, os.times(), 0
    start = time.perf_counter()
    options = {"env": os.environ | {"PYTHONPATH": search}, "stdout": quiet, "stderr": quiet}
    running = [psutil.Popen([sys.executable, "-m", *command], cwd=f, **options) for f in folders]
    while psutil.wait_procs(running, timeout=0.5)[1]:
        if command[0] == "hcteach":
            with suppress(psutil.Error):
                family = [running[0], *running[0].children(recursive=True)]
                peak = max(peak, sum(map(_memory, family)))
    seconds, after = time.perf_counter() - start, os.times()
    assert not any(process.returncode for process in running), f"{command} failed"
    return _Cost(seconds, sum(after[2:4]) - sum(before[2:4]), peak / 2**20)


def _memory(process: psutil.Process) -> int:
    """Its share of the memory that forks have in common, and all of its own."""
    with suppress(psutil.Error):
        return process.memory_full_info().pss
    return 0


if __name__ == "__main__":
    print(HEADER)
    for row in measure(int(sys.argv[1]), also_tenfold=False):
        print(row.markdown())
