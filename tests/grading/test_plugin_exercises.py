"""An instructor's own exercises, in a module that lies beside the spec."""

import os
import subprocess
import sys
from pathlib import Path

from tests.grading.course import needs_sandbox, table

PLUGIN = """
import hcteach as hc
from hcteach.exercises.problem import Exercise, Problem
from hcteach.exercises.result import Result


class Seven(Problem):
    question = working = lambda self: ["What is 3 + 4?"]
    hints = lambda self: ("", "", "")
    example = lambda self: "1"
    model_answer = lambda self: 7
    read = lambda self, plain: plain
    judge = lambda self, answer: Result.marked(answer == 7)


class Faulty(Seven):
    judge = lambda self, answer: 1 / 0


hc.register_exercise(Exercise("own-faulty", 0, "Add", "by hand", lambda dice: Faulty()))
hc.register_exercise(Exercise("own-seven", 0, "Add", "by hand", lambda dice: Seven()))
hc.register_linkage("leaning")(lambda ni, nj, nk: (1 / 2, 1 / 2, 0, -1 / 4))
"""
FILES = {
    "own.py": PLUGIN,
    "own-1.dist-info/METADATA": "Name: own\nVersion: 1\n",
    "own-1.dist-info/entry_points.txt": "[hcteach.plugins]\nown = own\n",
    "hw.toml": 'format = 1\nname = "hw"\nsalt = ""\nmode = "graded"\n'
    "[exercises]\nown-faulty = 1\nown-seven = 2\nleaning-merges = 3\n",
}


@needs_sandbox
def test_they_are_graded_and_a_check_that_fails_is_left_to_a_person(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    for line in ("assign hw.toml -o in/a.ipynb --solved-for a", "grade hw.toml in -o out"):
        command = [sys.executable, "-m", "hcteach", *line.split()]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    (row,) = table(tmp_path / "out" / "grades.csv")
    assert (row["status"], row["own-faulty"], row["own-seven"]) == ("awaiting marks", "", "2")
    assert row["leaning-merges"] == "3"
    assert table(tmp_path / "out" / "marks.csv")[0]["exercise"] == "own-faulty"
