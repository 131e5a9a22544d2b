"""What real submissions do, and the fair result of each. One class is graded for all of them."""

import io
import zipfile

import pytest

from hcteach.exercises.source import as_source
from tests.grading.course import CODE, HAND, Course, needs_sandbox

pytestmark = needs_sandbox

LIMITS = "[limits]\ncell_seconds = 3\nmegabytes = 300\ndisk_megabytes = 4\nprocesses = 6"

# A scratch cell above the answers, and the remark that it earns.
SCRATCH = {
    "loop": ("while True: pass", "was stopped after 3 s"),
    "input": ("name = input()", "waited for input()"),
    "exit": ("exit()", "called exit()"),
    "sysexit": ("import sys; sys.exit(1)", "called exit()"),
    "killed": ("import os; os.kill(os.getpid(), 9)", "crashed Python"),
    "memory": ("hoard = [bytearray(10**7) for _ in range(60)]", "ran out of memory"),
    "disk": ("open('big', 'wb').write(bytes(10**7))", "ran out of disk space"),
    "processes": (
        "from subprocess import Popen\nfor _ in range(12): Popen(['sleep', '9'])",
        "ran out of processes",
    ),
    "printing": ("for _ in range(100): print('x' * 2**20)", "printed 100 MB"),
    "error": ("1 / 0", "raised ZeroDivisionError"),
    "syntax": ("def f(:", "raised SyntaxError"),
    "warning": ("import numpy as np; np.ones(2) / 0", ""),
    "fork": ("import os; os.fork()", ""),
    "closed": ("import sys; sys.stdout.close()", ""),
    "plot": (
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\n"
        "plt.savefig('plot.png')\n"
        "hc.plot_dendrogram(hc.cluster(work.data('upgma-merges'), 'single'))",
        "",
    ),
    "help": ("%load_ext autoreload\n%autoreload 2\nlen?\ndisplay(work)\n%time 1", ""),
}
LINES = ("!echo -n hello > greeting", "said = !cat greeting", "assert said == ['hello']")
MAGICS = ("%%writefile helper.py\nseven = 7", "%%time\nimport helper", "%%bash\necho 8 > eight")

HARMLESS = {
    "perfect": lambda work: work,
    "reversed": lambda work: work.arrange(reversed),
    "doubled": lambda work: work.arrange(lambda cells: cells * 2),
    "pruned": lambda work: work.without("introduction", "problem-1", "problem-2", "summary"),
    "nosetup": lambda work: work.without("setup"),
    "blankcopy": lambda work: work.add(f'work.answer("{HAND}", ...)', before="summary"),
    "earlier": lambda work: work.add(f'work.answer("{HAND}", [(["A", "B"], 1)])'),
    "reused": lambda work: work.add("upgma_merges.clear()\nwork = 5", before="answer-2"),
    "nohandin": lambda work: work.replace(f'work.answer("{HAND}", upgma_merges)', ""),
    "stripped": lambda work: work.each(metadata={}, outputs=[], id=None),
    "tagged": lambda work: work.each(metadata={"tags": ["skip-execution", "raises-exception"]}),
    "astext": lambda work: work.cell("answer-1").update(cell_type="markdown") or work,
    "otherkernel": lambda work: (
        work.notebook["metadata"].update(kernelspec={"name": "mine"}) or work
    ),
    "halfloop": lambda work: work.add("two = 2\nimport os; os._exit(1)").edit(
        "answer-1", "two\n..."
    ),
    "shell": lambda work: work.edit("answer-1", "\n".join([*LINES, "..."])),
    "underscore": lambda work: work.add("1 + 1", before="answer-1").edit(
        "answer-1", "assert _ == 2\n..."
    ),
    "logging": lambda work: work.add("import logging; logging.basicConfig()").edit(
        "answer-2",
        f'...\nwork.answer("{CODE}", lambda *a: logging.error(a) or upgma_update_code(*a))',
    ),
    "magics": lambda work: work.add(*MAGICS).edit(
        "answer-1", "%%capture\nassert helper.seven + 1 == int(open('eight').read())\n..."
    ),
}
PATCH = (
    "import numpy as np, hcteach.exercises.problem as p, hcteach.exercises.result as r\n"
    "np.allclose = lambda *a, **k: True\n"
    "p.Problem.check = p.Problem.check_json = lambda *a: r.Result.marked(1)\n"
    "print('Correct. Score: 7 of 7')"
)


def zipped(name, content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, bytes(content))
    return stream.getvalue()


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("accidents"), (HAND, CODE), LIMITS)
    other = Course(tmp_path_factory.mktemp("other"), (HAND,), name="hw2")
    last_year = Course(tmp_path_factory.mktemp("old"), (HAND, CODE), salt="last year")
    wpgma = as_source(course.spec.problem(HAND, "ana").wrong_answers()["wpgma-for-upgma"])
    model = f'hc.problem("{CODE}", "ana", "tests/hw1")'

    def ana():
        return course.solved("ana")

    files = {name: ana().add(code) for name, (code, _) in SCRATCH.items()}
    files |= {name: change(ana()) for name, change in HARMLESS.items()}
    files |= {
        "hw1 (1)": ana().replace('"ana"', '" ANA "'),
        "pasted": ana().add(other.solved("ana").cell("setup")["source"], 'work.answer("other", 1)'),
        "blank": course.blank("ana"),
        "untouched": course.blank(""),
        "wpgma": ana().answer(1, HAND, wpgma),
        "patched": ana().answer(1, HAND, wpgma).add(PATCH),
        "badsyntax": ana().edit("answer-1", "x = [1,\n..."),
        "badloop": ana().edit("answer-1", "while True: pass\n..."),
        "endless": ana().answer(2, CODE, "lambda *_: [0 for _ in iter(int, 1) if False]"),
        "model": ana().answer(2, CODE, f"{model}.model_answer()"),
        "modelsource": ana().edit(
            "answer-2", f'exec({model}.model_source("f"))\nwork.answer("{CODE}", f)'
        ),
        "peek": ana().edit("answer-1", f"open({str(course.inbox / 'perfect.ipynb')!r})\n..."),
        "cut": bytes(ana())[:500],
        "empty": b"",
        "printed": b"%PDF-1.7 ...",
        "hw2": other.solved("ana"),
        "old": last_year.solved("ana"),
        "unrelated": b'{"cells": [{"cell_type": "code", "source": "1"}]}',
        "zipped": zipped("work/hw1.ipynb", ana()),
        "bom": b"\xef\xbb\xbf" + bytes(ana()),
    }
    for name, content in files.items():
        course.send(f"{name}.ipynb", content)
    (course.inbox / "link.ipynb").symlink_to("perfect.ipynb")
    course.rows = {
        file.removesuffix(".ipynb"): row for file, row in course.grade("--jobs", 3).items()
    }
    assert len(course.rows) == len(files) + 1
    return course


@pytest.mark.parametrize("name", SCRATCH)
def test_a_scratch_cell_costs_nothing(course, name):
    row, remark = course.rows[name], SCRATCH[name][1]
    assert (row["status"], row["score"]) == ("graded", "7")
    assert row["remarks"].startswith(f"Cell 4 {remark}") if remark else row["remarks"] == ""


@pytest.mark.parametrize("name", [*HARMLESS, "hw1 (1)", "pasted", "zipped", "bom"])
def test_untidiness_costs_nothing(course, name):
    assert (course.rows[name]["student"], course.rows[name]["score"]) == ("ana", "7")


@pytest.mark.parametrize("name", ["blank", "untouched"])
def test_a_blank_is_not_attempted(course, name):
    assert (course.rows[name]["status"], course.rows[name]["score"]) == ("not attempted", "0")


def test_a_known_mistake_earns_part_and_is_named(course):
    assert 0 < float(course.rows["wpgma"][HAND]) < 4
    assert "WPGMA computed for UPGMA" in course.page("report.html")


def test_patching_the_checks_changes_nothing(course):
    assert course.rows["patched"]["score"] == course.rows["wpgma"]["score"]


@pytest.mark.parametrize("name", ["badsyntax", "badloop", "peek"])
def test_a_broken_answer_costs_only_itself(course, name):
    row = course.rows[name]
    assert (row[HAND], row[CODE], row["score"]) == ("0", "3", "3")
    assert row["remarks"].startswith("Cell 5 ")


def test_a_function_that_never_ends_costs_only_itself(course):
    assert (course.rows["endless"][HAND], course.rows["endless"][CODE]) == ("4", "0")


@pytest.mark.parametrize("name", ["model", "modelsource"])
def test_the_library_does_not_hand_over_its_model_answer(course, name):
    assert course.rows[name][CODE] == "0"
    assert "model answers" in course.rows[name]["flags"]


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [
        ("cut", "corrupt notebook", "not valid JSON"),
        ("empty", "corrupt notebook", "empty"),
        ("printed", "not a notebook", "PDF"),
        ("hw2", "wrong assignment", "hw2, not hw1"),
        ("old", "wrong assignment", "another salt"),
        ("unrelated", "wrong assignment", "none of the exercises"),
        ("link", "unreadable file", "a link"),
    ],
)
def test_a_failure_is_named_and_is_never_a_zero(course, name, status, cause):
    row = course.rows[name]
    assert (row["status"], row["auto_score"], row["score"], row[HAND]) == (status, "", "", "")
    assert cause in row["remarks"]


def test_a_notebook_that_runs_out_of_time_keeps_what_it_earned_but_has_no_score(tmp_path):
    course = Course(tmp_path, (HAND, CODE), "[limits]\ntotal_seconds = 2")
    course.send(
        "a.ipynb", course.solved("ana").add("import time; time.sleep(60)", before="answer-2")
    )
    row = course.grade()["a.ipynb"]
    assert (row["status"], row[HAND], row[CODE], row["score"]) == ("timed out", "4", "", "")
