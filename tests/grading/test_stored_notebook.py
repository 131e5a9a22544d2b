"""A notebook as a student saved it under format 1. Never change it to make this test pass."""

import json

from tests.grading.course import Course, needs_sandbox

CELLS = [
    """\
STUDENT_ID = "Ana Sá"  # Type your id between the quotes, and change nothing else here.

import hcteach as hc

work = hc.assignment(
    STUDENT_ID,
    format=1,
    name="hw1",
    salt="tests",
    mode="graded",
    exercises={
        "upgma-merges": 4,
    },
)
work""",
    'work.show("upgma-merges")',
    """\
upgma_merges = [
    (["C", "E"], 1),
    (["C", "D", "E"], 2.5),
    (["B", "C", "D", "E"], "29/3"),
    (["A", "B", "C", "D", "E"], 13.25),
]
work.answer("upgma-merges", upgma_merges)""",
    "work.summary()",
]


def test_it_still_runs():
    names = {}
    exec("\n".join(CELLS), names)
    assert "Answered: 1 of 1." in names["work"].summary()


@needs_sandbox
def test_it_still_earns_full_marks(tmp_path):
    course = Course(tmp_path)
    cells = [{"cell_type": "code", "source": source} for source in CELLS]
    course.send("a.ipynb", json.dumps({"cells": cells}).encode())
    assert course.grade()["a.ipynb"]["score"] == "4"
