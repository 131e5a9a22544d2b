"""Finding submissions, and reading and writing tables. No student's code runs here."""

import csv
import zipfile
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hcteach.assignments.spec import Spec
from hcteach.grading import submissions
from hcteach.grading.gradebooks import read_gradebook
from hcteach.grading.marks import Mark, ask_for_marks, read_marks
from hcteach.grading.notebooks import UnusableError, choose_notebook
from hcteach.grading.roster import Roster
from hcteach.grading.submissions import Submission, find_submissions
from hcteach.grading.writing import replacing, write_table
from hcteach.reading.grid import read_grid
from tests.grading.course import Course, table

SPEC = Spec("hw1", "tests", "graded", {"proof": 2, "merges": 4}, title="Homework 1")

MARKS_FORMAT_1 = """\
submission,student,exercise,out_of,points,comment,answer,assignment,format
canvas:1001,007,proof,2,1.5,"Nearly, but why?",x1a2b3c,hw1,1
moodle:51,bea,proof,2,,,x4d5e6f,hw1,1
file:c.ipynb,,total,6,0,,,hw1,1
"""


def found(tmp_path, *names):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name in names:
            archive.writestr(name, "{}")
    with find_submissions(tmp_path / "all.zip", SPEC) as all_of_them:
        return all_of_them


@pytest.mark.parametrize(
    ("name", "key", "prefix", "late"),
    [
        ("silvaana_1001_50001_hw1.ipynb", "canvas:1001", "silvaana_1001_50001_", ""),
        ("de_sa_LATE_7_8_02_1_hw.ipynb", "canvas:7", "de_sa_LATE_7_8_", "late"),
        ("anon_aB3xY_50001_hw1.ipynb", "canvas:anon_aB3xY", "anon_aB3xY_50001_", ""),
        ("LATE_anon_12345_6_hw1.ipynb", "canvas:anon_12345", "LATE_anon_12345_6_", "late"),
        ("A B_5_assignsubmission_file/hw.ipynb", "moodle:5", "A B_5_assignsubmission_file/", ""),
        ("x/A_5_assignsubmission_file_/hw.ipynb", "moodle:5", "A_5_assignsubmission_file_/", ""),
        ("A_5_assignsubmission_file_hw.ipynb", "moodle:5", "A_5_assignsubmission_file_", ""),
        ("submitted/ana/hw1/hw.ipynb", "nbgrader:ana", "ana/hw1/", ""),
        ("2030_01_hw.ipynb", "file:2030_01_hw.ipynb", "", ""),
        ("../../up.ipynb", "file:up.ipynb", "", ""),
        ("/ana\\hw.ipynb", "file:ana/hw.ipynb", "", ""),
    ],
)
def test_a_name_tells_the_sender(tmp_path, name, key, prefix, late):
    (one,) = found(tmp_path, name, ".DS_Store", "a/.ipynb_checkpoints/hw-checkpoint.ipynb")
    assert (one.key, one.prefix, one.late) == (key, prefix, late)


def test_loose_files_that_look_like_canvas_are_not_merged(tmp_path):
    assert len(found(tmp_path, "hw_2_1001_ana.ipynb", "hw_2_1002_bea.ipynb")) == 2
    assert len(found(tmp_path, "ana_2030_1_hw.ipynb", "bea_2030_1_hw.ipynb")) == 2


def test_an_environment_and_the_results_among_the_submissions_are_passed_over(tmp_path):
    for name in ("a.ipynb", "hw1.toml", "env/pyvenv.cfg", "env/lib/x.py", "results/grades.csv"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    with find_submissions(tmp_path, SPEC, [tmp_path / "results", tmp_path / "hw1.toml"]) as loose:
        assert [one.key for one in loose] == ["file:a.ipynb"]


def test_limits_on_a_zip(tmp_path, monkeypatch):
    course = Course(tmp_path)
    monkeypatch.setattr(submissions, "LARGEST_FILE", 2**20)
    source = course.zip({"a.ipynb": b" " * 2**22})
    with find_submissions(source, SPEC) as (one,), pytest.raises(UnusableError, match="than 1 MB"):
        choose_notebook(one, SPEC)
    monkeypatch.setattr(submissions, "MOST_FILES", 2)
    with pytest.raises(ValueError, match="over 2 files"):
        found(tmp_path, "a", "b", "c")


def test_a_source_with_nothing_to_grade_is_refused(tmp_path):
    (tmp_path / "cut.zip").write_bytes(b"PK")
    (tmp_path / "empty").mkdir()
    for name, message in {
        "cut.zip": "cut short",
        "empty": "no submissions",
        "x": "There is no",
    }.items():
        with pytest.raises(ValueError, match=message), find_submissions(tmp_path / name, SPEC):
            pass


def test_a_corrupt_resubmission_falls_back_and_is_flagged(tmp_path):
    course = Course(tmp_path)
    files = {"ana_1_10_hw.ipynb": course.solved("ana"), "ana_1_11_hw-1.ipynb": b"{"}
    with find_submissions(course.zip(files), course.spec) as (one,):
        notebook = choose_notebook(one, course.spec)
    assert notebook.file == "ana_1_10_hw.ipynb"
    assert "ana_1_11_hw-1.ipynb was passed over" in notebook.flags[0]


def test_marks_of_format_1_open(tmp_path):
    (tmp_path / "marks.csv").write_text(MARKS_FORMAT_1, encoding="utf-8")
    assert [
        (m.submission, m.exercise, m.points, m.comment) for m in read_marks(tmp_path, SPEC)
    ] == [
        ("canvas:1001", "proof", 1.5, "Nearly, but why?"),
        ("file:c.ipynb", "total", 0, ""),
    ]


def test_new_rows_leave_the_instructors_own_cells_alone(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_bytes(
        "Points;Exercise;Submission;My notes\n1,5;proof;file:a;café\n".encode("cp1252")
    )
    ask_for_marks(tmp_path, SPEC, [Mark("file:a", "ana", "proof"), Mark("file:b", "bea", "proof")])
    rows = [list(row.values()) for row in table(path, delimiter=";")]
    assert rows == [["1,5", "proof", "file:a", "café"], ["", "proof", "file:b", ""]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1.5", "2.5", "row 2: points must be a number from 0 to 2, not '2.5'"),
        ("1.5", "good", "row 2: points must be a number"),
        ("1.5", "1,5", "row 2 has more cells than the header"),
        ("hw1,1\nm", "hw1,2\nm", "row 2 has format 2"),
        ("hw1", "hw2", "is for the assignment hw2"),
        ("points", "score", "needs a header"),
    ],
)
def test_faulty_marks_are_refused_with_their_place(tmp_path, old, new, message):
    (tmp_path / "marks.csv").write_text(MARKS_FORMAT_1.replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        read_marks(tmp_path, SPEC)


def test_the_roster_is_searched_by_any_column():
    roster = Roster(
        read_grid("Apelido;Nome;Nº;E-mail\nSá;João;7;js@x.org\nLi;Mei;8;ml@x.org\n").rows
    )
    joao = Submission("moodle", "8", (), "João Sá")
    assert roster.doubt(joao, "007") == roster.doubt(joao, "js") == ("", False)
    assert roster.doubt(joao, "8") == (
        "the roster gives the id 8 to someone else (row 3: Li, Mei)",
        True,
    )
    assert roster.doubt(Submission("canvas", "1", (), "sajoao"), "ml")[1]
    assert "sender is not" in roster.doubt(Submission("moodle", "1", (), "Zoe"), "ml")[0]
    assert roster.doubt(Submission("file", "js.ipynb", ()), "ml")[1]


def test_a_canvas_gradebook_gets_a_new_column_and_no_guess(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text("Student,ID,SIS Login ID,Section\nA,1,ana,X\nB,2,bea,X\n", encoding="utf-8")
    grades = [
        SimpleNamespace(
            submission=Submission("file", file, ()), file=file, student=student, score=5
        )
        for file, student in {"p": "ana", "q": "bea", "r": "bea", "s": "zoe"}.items()
    ]
    notes = read_gradebook(path, SPEC).fill(tmp_path / "filled.csv", SPEC, grades)
    assert [row["Homework 1"] for row in table(tmp_path / "filled.csv")] == ["6", "5", ""]
    assert "no row for s" in notes[0]
    assert "q and r are for one person" in notes[2]
    with pytest.raises(ValueError, match="no column 'hw9'"):
        read_gradebook(path, SPEC, "hw9")


def test_a_canvas_maximum_is_found_in_any_language(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text("Aluno;ID;Section;hw1 (3)\nPontos;;;10,00\nA;1.0;X;\n", encoding="utf-8")
    grade = SimpleNamespace(submission=Submission("canvas", "1", ()), score=1.5)
    read_gradebook(path, SPEC).fill(path, SPEC, [grade])
    assert table(path, delimiter=";")[1]["hw1 (3)"] == "2,5"


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "grades.csv").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "grades.csv") as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"grades.csv": b"old"}


@given(st.text("=+-@\t\n ,\"'(Aé", min_size=1).map(lambda text: text + "x"))
def test_any_text_stays_whole_and_is_no_formula(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "cell.csv"
    write_table(path, [[text, 1.5]])
    with path.open(encoding="utf-8-sig", newline="") as stream:
        ((cell, number),) = csv.reader(stream)
    assert (cell in (text, f"'{text}"), number) == (True, "1.5")
    assert not cell.strip().startswith(("=", "+", "-", "@"))
