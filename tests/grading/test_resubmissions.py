"""Loose files with one id, and students with no file."""

import os

import pytest

from tests.grading.course import HAND, PROOF, Course, needs_sandbox

pytestmark = needs_sandbox


def send_in_order(course, files):
    for time, (name, work) in enumerate(files.items(), 10**9):
        os.utime(course.send(name, work), (time, time))


@pytest.mark.parametrize("stem", ["ana", "hw1_Ana", "ana/hw1"])
def test_the_last_copy_of_a_file_named_for_its_student_counts(tmp_path, stem):
    course = Course(tmp_path)
    first, second, last = (f"{stem}{copy}.ipynb" for copy in ("", " (2)", "(10)"))
    blank = course.blank("ana")
    send_in_order(course, {first: blank, second: blank, last: course.solved("ana")})
    assert [(row["file"], row["score"], row["flags"]) for row in course.grade().values()] == [
        (last, "4", f"counts in place of {first}, {second}")
    ]


@pytest.mark.parametrize(
    ("first", "second", "state"),
    [
        ("hw1.ipynb", "hw1 (1).ipynb", "solved"),  # may be a classmate's copy
        ("mariana.ipynb", "mariana (1).ipynb", "solved"),
        ("ana/hw1.ipynb", "bea/hw1 (1).ipynb", "solved"),
        ("ana (1).ipynb", "ana.ipynb", "solved"),  # the times go against the numbers
        ("ana.ipynb", "ana (1).ipynb", "blank"),  # an answer would be lost
    ],
)
def test_in_any_doubt_both_stay_and_are_flagged(tmp_path, first, second, state):
    course = Course(tmp_path)
    send_in_order(course, {first: course.solved("ana"), second: getattr(course, state)("ana")})
    rows = course.grade()
    assert rows[first]["flags"] == f"duplicate id: also in {second}"
    assert rows[second]["flags"] == f"duplicate id: also in {first}"


def test_a_mark_follows_the_student_to_the_later_copy(tmp_path):
    course = Course(tmp_path, (HAND, PROOF))
    send_in_order(course, {"ana.ipynb": course.solved("ana")})
    course.grade()
    course.mark("file:ana.ipynb", PROOF, 1)
    course.send("ana (1).ipynb", course.solved("ana").answer(2, PROOF, '"A new proof."'))
    (row,) = course.grade().values()
    assert row["score"] == "5"
    assert f"{PROOF} has changed since it was marked" in row["flags"]


def test_the_roster_knows_a_numbered_copy_and_who_sent_nothing(tmp_path):
    course = Course(tmp_path)
    roster = tmp_path / "roster.csv"
    roster.write_text("Name,Id\nAna A,ana\nBea B,bea\nCaio C,caio\n<Dora>,dora\n", encoding="utf-8")
    course.send("hw1.ipynb", course.solved("ana"))
    course.send("bea (1).ipynb", course.solved("caio"))
    assert course.grade("--roster", roster)["bea (1).ipynb"]["status"] == "someone else's id"
    absent = course.page("report.html").partition("with no submission")[2]
    names = ("Ana A", "Bea B", "Caio C", "&lt;Dora&gt;")
    assert [name for name in names if name in absent] == ["Caio C", "&lt;Dora&gt;"]


def test_two_files_with_one_id_count_once_in_the_report(tmp_path):
    course = Course(tmp_path)
    for name, work in (("hw1", course.solved("ana")), ("hw1 (1)", course.blank("ana"))):
        course.send(f"{name}.ipynb", work)
    course.send("other.ipynb", course.solved("bea"))
    assert len(course.grade()) == 3
    assert "in 2 submissions" in course.page("report.html")
    assert "lowest 0" not in course.page("report.html")
