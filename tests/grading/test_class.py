"""The instructor's side: ids, marks, resuming, and what goes back to the LMS."""

import zipfile

import pytest

from hcteach.grading import grader
from hcteach.grading.isolation import runner
from tests.grading.course import CODE, HAND, PROOF, Course, needs_sandbox, table

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),hw1 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Silva, Jr., Ana",1001,007,ana,A,4.00,,80
"=Costa, Béa",1002,008,bea,A,-1.00,,60
"Dias, Caio",1003,009,caio,A,,11.00,
"Eco, Dora",1004,010,dora,A,,,
"Faro, Eli",1005,011,eli,A,,,
"""
MOODLE = """\
\ufeffIdentificador,"Nome completo",Email,Status,Nota,"Nota máxima","Pode ser alterada",Modificado
"Participante 51","Ana Silva, Jr.",ana@example.org,Enviado,,"10,00",Sim,-
"Participante 52","=Bea",bea@example.org,Enviado,,"10,00",Sim,-
"""


@needs_sandbox
def test_canvas_from_download_to_upload(tmp_path):
    course = Course(tmp_path)
    export = tmp_path / "export.csv"
    export.write_text(CANVAS, encoding="utf-8")
    source = course.zip(
        {
            "silvajrana_LATE_1001_50010_hw1-1.ipynb": course.solved("ana"),
            "silvajrana_1001_9999_hw1.ipynb": course.blank("ana"),
            "costabea_1002_50002_hw1.ipynb": course.blank("bea"),
            "costabea_1002_50003_notes.pdf": b"%PDF",
            "diascaio_1003_50004_hw1.ipynb": b"{",
            "ecodora_1004_50005_hw1.ipynb": course.solved("ana"),
            "faroeli_1005_50006_hw1.ipynb": course.solved("ely"),
            "__MACOSX/._junk": b"",
        }
    )
    rows = course.grade("--roster", export, "--gradebook", export, source=source, by="name")
    assert [(row["status"], row["score"], row["late"]) for row in rows.values()] == [
        ("not attempted", "0", ""),
        ("corrupt notebook", "", ""),
        ("someone else's id", "", ""),
        ("graded", "4", ""),
        ("graded", "4", "late"),
    ]
    assert "Silva" in rows["ecodora"]["flags"]
    assert "duplicate id: also in ecodora" in rows["silvajrana"]["flags"]
    assert rows["faroeli"]["flags"] == "the id ely is not on the roster"
    filled = table(course.results / "gradebook-filled.csv")
    assert [row["hw1 (8)"] for row in filled[2:]] == ["20", "0", "11.00", "", "20"]
    assert [row["Student"] for row in filled[2:4]] == ["Silva, Jr., Ana", "'=Costa, Béa"]
    assert (filled[2]["SIS User ID"], filled[3]["Quiz (7)"]) == ("007", "-1.00")
    with zipfile.ZipFile(course.results / "feedback.zip") as archive:
        assert len(archive.namelist()) == 5
        page = archive.read("silvajrana_LATE_1001_50010_feedback.html").decode()
    assert "Score: 4 of 4" in page
    assert "dora" not in page


@needs_sandbox
def test_moodle_from_download_to_upload_in_another_language(tmp_path):
    course = Course(tmp_path)
    (tmp_path / "sheet.csv").write_text(MOODLE, encoding="utf-8")
    course.send("Ana Silva, Jr._51_assignsubmission_file/hw1.ipynb", course.solved("ana"))
    course.send("=Bea_52_assignsubmission_file_/hw1.ipynb", course.blank("bea"))
    sheet = tmp_path / "sheet.csv"
    rows = course.grade("--gradebook", sheet, "--roster", sheet, by="student")
    assert (rows["ana"]["name"], rows["bea"]["name"]) == ("Ana Silva, Jr.", "'=Bea")
    assert rows["ana"]["flags"] == ""
    assert [row["Nota"] for row in table(course.results / "gradebook-filled.csv")] == ["10", "0"]
    with zipfile.ZipFile(course.results / "feedback.zip") as archive:
        assert "Ana Silva, Jr._51_assignsubmission_file/feedback.html" in archive.namelist()


@needs_sandbox
def test_nbgrader_from_its_tree_to_its_gradebook(tmp_path):
    api = pytest.importorskip("nbgrader.api")
    course = Course(tmp_path, (HAND, PROOF), "due = 2030-03-01T12:00:00Z")
    for student in ("ana", "bea"):
        course.send(f"submitted/{student}/hw1/hw1.ipynb", course.solved(student))
    course.send("submitted/ana/hw0/hw0.ipynb", b"")
    course.send("submitted/ana/hw1/timestamp.txt", b"2030-03-01 13:30:00.000000 UTC")
    rows = course.grade(by="student")
    assert (rows["ana"]["late"], rows["bea"]["late"]) == ("late by 1 h 30 min", "")
    course.mark("nbgrader:ana", PROOF, "1.5")
    for total in (5.5, 5):
        course.grade("--nbgrader", tmp_path / "gradebook.db")
        with api.Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
            (entry,) = book.assignment_submissions("hw1")  # Bea's proof is unmarked
            found = (entry.student_id, entry.score, entry.max_score, entry.needs_manual_grade)
        assert found == ("ana", total, 6, False)
        course.mark("nbgrader:ana", "total", "5")


@needs_sandbox
def test_written_answers_wait_for_a_person_whose_marks_are_kept(tmp_path):
    course = Course(tmp_path, (HAND, PROOF))
    markup = "<script>alert(1)</script> & $a<b$"
    course.send("a.ipynb", course.solved("ana").answer(2, PROOF, repr(markup)))
    course.send("b.ipynb", course.solved("bea").answer(2, PROOF, '"so "both" hold"'))
    course.send(
        "c.ipynb", course.blank("caio").add("In a text cell.", before="closing", kind="markdown")
    )
    course.send("d.ipynb", course.solved("dora").answer(2, PROOF, "...").without("solution-2"))
    rows = course.grade(by="student")
    assert [(row["auto_score"], row["score"]) for row in rows.values()] == [
        ("4", ""), ("4", ""), ("0", ""), ("4", "4"),
    ]  # fmt: skip
    page = course.page(f"written/{PROOF}.html")
    for text in (
        "&lt;script&gt;alert(1)&lt;/script&gt; &amp; $a&lt;b$",
        "both",
        "In a text cell.",
        "Rubric",
    ):
        assert text in page
    assert "<script" not in page + course.page("feedback/ana.html")

    course.mark("file:a.ipynb", PROOF, "1,5", "=Good, but <why>?")
    course.mark("file:b.ipynb", PROOF, "2")
    course.mark("file:d.ipynb", HAND, "1")
    course.send("b.ipynb", course.solved("bea"))
    course.send("e.ipynb", course.solved("eli"))
    (course.inbox / "a.ipynb").rename(course.inbox / "renamed.ipynb")
    for _ in range(2):
        rows = course.grade("--fresh", by="student")
        scores = {student: row["score"] for student, row in rows.items()}
        assert scores == {"ana": "5.5", "bea": "6", "caio": "", "dora": "1", "eli": ""}
    assert rows["bea"]["flags"] == f"{PROOF} has changed since it was marked"
    assert "=Good, but &lt;why&gt;?" in course.page("feedback/ana.html")
    assert "file:e.ipynb" in course.page("marks.csv")
    assert "renamed.ipynb" not in course.page("marks.csv")  # its mark is there already


@needs_sandbox
def test_with_no_id_the_score_waits_for_the_instructor(tmp_path):
    course = Course(tmp_path)
    sample = course.spec.problem(HAND, "").model_source("mine")
    course.send(
        "a.ipynb", course.blank("").edit("answer-1", f'{sample}\nwork.answer("{HAND}", mine)')
    )
    row = course.grade()["a.ipynb"]
    assert (row["status"], row["auto_score"], row["score"]) == ("missing id", "4", "")
    course.mark("file:a.ipynb", "total", "3")
    assert course.grade()["a.ipynb"]["score"] == "3"


@needs_sandbox
def test_an_interrupted_run_resumes_and_a_failure_stops_nobody_else(tmp_path, monkeypatch):
    course = Course(tmp_path)
    for student in ("ana", "bea", "caio"):
        course.send(f"{student}.ipynb", course.solved(student))
    collect, ran, troubles = grader.collect, [], {"bea": KeyboardInterrupt, "caio": RuntimeError}

    def collect_or_fail(runner, spec, student, cells):
        if student in troubles:
            raise troubles[student]
        ran.append(student)
        return collect(runner, spec, student, cells)

    monkeypatch.setattr(grader, "collect", collect_or_fail)
    with pytest.raises((KeyboardInterrupt, SystemExit)):
        course.grade("--jobs", 1)
    assert not (course.results / "grades.csv").exists()
    del troubles["bea"]
    assert [(row["status"], row["score"]) for row in course.grade().values()] == [
        ("graded", "4"), ("graded", "4"), ("grader error", ""),
    ]  # fmt: skip
    troubles.clear()
    assert [row["score"] for row in course.grade().values()] == ["4"] * 3
    assert ran == ["ana", "bea", "caio"]


def test_without_a_sandbox_nothing_runs_unless_the_risk_is_accepted(tmp_path, monkeypatch):
    monkeypatch.setattr(runner.shutil, "which", lambda *_, **__: None)
    course, trace = Course(tmp_path, (HAND, CODE)), tmp_path / "ran"
    course.send("a.ipynb", course.solved("ana").add(f"open({str(trace)!r}, 'w')"))
    with pytest.raises(SystemExit, match=r"(?s)no student code was run.*--unsafe-no-sandbox"):
        course.grade()
    assert not trace.exists()
    assert course.grade("--unsafe-no-sandbox")["a.ipynb"]["score"] == "7"
    assert trace.exists()
