"""A small assignment, submissions for it, and the command that grades them."""

import copy
import csv
import json
import shutil
import sys
import zipfile
from functools import cache

import pytest

from hcteach.assignments.notebook import make_notebook
from hcteach.assignments.spec import as_spec
from hcteach.cli import main

HAND, CODE, PROOF = "upgma-merges", "upgma-update-code", "wpgma-weights-proof"
POINTS = {HAND: 4, CODE: 3, PROOF: 2}

needs_sandbox = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("bwrap"), reason="bubblewrap is not installed"
)


class Course:
    """An assignment of some of the three exercises, in a folder."""

    def __init__(self, folder, exercises=(HAND,), extra="", name="hw1", salt="tests"):
        self.folder, self.inbox, self.results = folder, folder / "inbox", folder / "results"
        self.inbox.mkdir(exist_ok=True)
        self._made_from = (tuple(exercises), name, salt)
        self.spec = as_spec(_entries(*self._made_from))
        self.path = folder / "hw1.toml"
        lines = "".join(f"{exercise} = {POINTS[exercise]}\n" for exercise in exercises)
        head = f'format = 1\nname = "{name}"\nsalt = "{salt}"\nmode = "graded"\n'
        self.path.write_text(f"{head}{extra}\n[exercises]\n{lines}", encoding="utf-8")

    def solved(self, student):
        return Work(copy.deepcopy(_notebook(self._made_from, student)))

    def blank(self, student):
        work = self.solved(None)
        return work.replace('STUDENT_ID = ""', f'STUDENT_ID = "{student}"')

    def send(self, name, content):
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(content))
        return path

    def zip(self, files):
        path = self.folder / "submissions.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, bytes(content))
        return path

    def grade(self, *options, source=None, by="file"):
        arguments = ["grade", self.path, source or self.inbox, "-o", self.results, *options]
        command(*arguments)
        return {row[by]: row for row in table(self.results / "grades.csv")}

    def mark(self, submission, exercise, points, comment=""):
        path = self.results / "marks.csv"
        rows = table(path)
        wanted = {"submission": submission, "exercise": exercise}
        found = [row for row in rows if wanted.items() <= row.items()]
        rows += [] if found else [wanted]
        (found or [wanted])[0].update(points=points, comment=comment)
        with path.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, dict.fromkeys(key for row in rows for key in row))
            writer.writeheader()
            writer.writerows(rows)

    def page(self, name):
        return (self.results / name).read_text(encoding="utf-8")


class Work:
    """A notebook to do things to."""

    def __init__(self, notebook):
        self.notebook, self.cells = notebook, notebook["cells"]

    def cell(self, name):
        return next(cell for cell in self.cells if cell.get("id") == name)

    def add(self, *sources, before="problem-1", kind="code"):
        place = self.cells.index(self.cell(before))
        self.cells[place:place] = [{"cell_type": kind, "source": source} for source in sources]
        return self

    def edit(self, name, source):
        """``...`` on a line of its own stands for what the cell held."""
        old = self.cell(name)["source"]
        self.cell(name)["source"] = "\n".join(
            old if line == "..." else line for line in source.split("\n")
        )
        return self

    def answer(self, number, exercise, expression):
        return self.edit(f"answer-{number}", f'work.answer("{exercise}", {expression})')

    def replace(self, old, new):
        assert any(old in cell["source"] for cell in self.cells)
        for cell in self.cells:
            cell["source"] = cell["source"].replace(old, new)
        return self

    def each(self, **changes):
        for cell in self.cells:
            cell.update(changes)
        return self

    def arrange(self, choose):
        self.cells[:] = list(choose(self.cells))
        return self

    def without(self, *names):
        return self.arrange(lambda cells: (cell for cell in cells if cell["id"] not in names))

    def __bytes__(self):
        return json.dumps(self.notebook).encode()


def command(*arguments):
    try:
        main(list(map(str, arguments)))
    except SystemExit as end:
        if end.code:
            raise


def table(path, **options):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, **options))


def _entries(exercises, name, salt):
    points = {exercise: POINTS[exercise] for exercise in exercises}
    return {"format": 1, "name": name, "salt": salt, "mode": "graded", "exercises": points}


@cache
def _notebook(made_from, student):
    return json.loads(json.dumps(make_notebook(as_spec(_entries(*made_from)), student)))
