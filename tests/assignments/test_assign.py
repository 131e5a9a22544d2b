"""The command, and the course's own assignments."""

import json
from pathlib import Path

import nbformat
import pytest

from hcteach.assignments.notebook import make_notebook
from hcteach.assignments.spec import Spec, read_spec
from hcteach.exercises.catalogue import find_exercise
from tests.grading.course import Course, command, needs_sandbox, table

SPECS = sorted((Path(__file__).parents[2] / "exercises").glob("*.toml"))
each_spec = pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)


def test_every_lesson_has_one():
    assert [int(path.name[:2]) for path in SPECS] == list(range(13))


@each_spec
def test_the_notebook_is_what_its_spec_makes(path):
    stored = nbformat.read(path.with_suffix(".ipynb"), as_version=4)
    assert stored == make_notebook(read_spec(path)), "Run: hcteach assign exercises"


@each_spec
def test_the_notebook_holds_no_solution(path):
    spec = read_spec(path)
    notebook = make_notebook(spec)
    released = "\n".join(cell.source for cell in notebook.cells)
    for exercise in spec.points:
        assert spec.problem(exercise, "").model_source().removeprefix("answer = ") not in released
    assert f"Answered: 0 of {len(spec.points)}" in notebook.cells[-1].outputs[0].data["text/plain"]


@needs_sandbox
@each_spec
def test_a_key_earns_full_marks(path, tmp_path):
    command("assign", path, "-o", tmp_path / "in" / "key.ipynb", "--solved-for", "Ana Sá")
    command("grade", path, tmp_path / "in", "-o", tmp_path / "out")
    (row,) = table(tmp_path / "out" / "grades.csv")
    assert (row["student"], row["remarks"], row["flags"]) == ("anasá", "", "")
    for exercise, points in read_spec(path).points.items():
        assert row[exercise] == ("" if find_exercise(exercise).kind == "written" else f"{points:g}")


def test_a_template_that_depends_on_the_student_is_not_stored():
    notebook = make_notebook(Spec("hw1", "s", "graded", {"upgma-guided": 1}))
    problem, answer = notebook.cells[3:5]
    assert "An answer has this shape" in problem.outputs[0].data["text/plain"]
    assert "upgma_guided = ...\n" in answer.source


def test_a_folder_of_specs_is_one_command(tmp_path):
    Course(tmp_path)
    command("assign", tmp_path)
    nbformat.validate(json.loads((tmp_path / "hw1.ipynb").read_bytes()))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--solved-for", "ana"], "Give the key a name"),
        (["--solved-for", " ", "-o", "key.ipynb"], "needs a student's id"),
        (["-o", "hw1.toml"], "must name a notebook"),
    ],
)
def test_nothing_is_overwritten_by_a_slip(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=message):
        command("assign", Course(tmp_path).path, *options)
