"""Personal variants, the registry and progress."""

import hashlib
import json
from pathlib import Path

import pytest

import hcteach as hc
from hcteach.exercises.dice import Dice
from hcteach.exercises.problem import LATEST
from hcteach.exercises.recipes import TASKS, by_hand

GOLDEN = json.loads(Path(__file__).with_name("by_hand_variants.json").read_text(encoding="utf-8"))


def fingerprint(id):
    """The numbers and the answers of some students' problems, but none of their wording."""
    facts = []
    for student, salt in (("ana", ""), ("Åsa Öberg", "spring"), (20240117, ""), (None, "")):
        problem = hc.problem(id, student, salt)
        numbers = problem.data.pairs if problem.data.points is None else problem.data.points
        facts.append([numbers.tolist(), "".join(problem.model_source().split())])
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


@pytest.fixture
def plugin():
    hc.register_linkage("lopsided", aliases=("skew",))(lambda ni, nj, nk: (0.75, 0.5, -0.25, 0))
    yield
    hc.METHODS.remove("lopsided")


def test_variants_are_those_that_students_have_already_answered(plugin):
    assert {id: fingerprint(id) for id in GOLDEN} == GOLDEN


def test_a_student_is_matched_regardless_of_case_and_spaces():
    def numbers(*words):
        return hc.problem(*words).data.pairs.tolist()

    own = numbers("upgma-merges", "José Silva")
    assert numbers(" UPGMA-Merges ", " JOSE\u0301  silva\u200b") == own
    assert numbers("average-merges", "José Silva") == own
    assert numbers("upgma-merges", "José Silva", "autumn") != own
    assert numbers("upgma-merges", "José Silvo") != own
    assert numbers("upgma-merges", 123) == numbers("upgma-merges", "123")


@pytest.mark.parametrize("task", TASKS)
def test_a_plugin_linkage_gets_every_task(plugin, task):
    problem = hc.problem(f"skew-{task}", "ana")
    assert "(3/4, 1/2, -1/4, 0)" in " ".join(str(problem).split())
    assert problem.check(problem.model_answer()).score == 1
    assert problem.wrong_answers()
    for mistake, answer in problem.wrong_answers().items():
        assert problem.check(answer).mistakes == (mistake,)
    if task == "merges":
        heights = [float(height) for _, height in problem.model_answer()]
        assert heights == pytest.approx(hc.cluster(problem.data, "lopsided").heights)


def test_an_instructor_adds_an_exercise_in_one_call():
    hc.register_exercise(by_hand("bacteria", "upgma", lesson=2, data="bacteria"))
    try:
        problem = hc.problem("bacteria")
        assert [height for _, height in problem.model_answer()] == [17, 22, 28, 33]
        assert problem.check(problem.model_answer()).score == 1
    finally:
        hc.EXERCISES.remove("bacteria")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hc.problem("upgma-merge"), "Did you mean 'upgma-merges'"),
        (lambda: hc.problem("upgma-merges").hint(4), "from 1 to 3"),
        (lambda: by_hand("x", "diana"), "no Lance-Williams rule"),
        (lambda: by_hand("x", "ward", "tree"), "task must be one of"),
        (lambda: by_hand("x", "ward", data="blobs"), "3 to 8 objects"),
        (lambda: by_hand("x", "single", targets=["beta-sign"]), "no mistake of this method"),
        (lambda: by_hand("x", "single", "cut", k=5), "k must be"),
        (lambda: by_hand("x", "single", given=4), "given must be"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call().make(Dice())


def test_progress_shows_the_latest_result_by_objective():
    LATEST.clear()
    assert "No answer has been checked" in str(hc.progress())
    upgma, wpgma = hc.problem("upgma-merges", "ana"), hc.problem("lecture-wpgma-merges")
    upgma.check([("AB", 99)])
    upgma.check(upgma.model_answer())
    wpgma.check(hc.problem("lecture-upgma-merges").model_answer())
    hc.problem("prim-edges", "ana").check(...)
    hc.problem("diana-splits", "bo").check(...)
    hc.problem("ward-cost", "ana").check_form([1, 2, 3, 4])

    progress = hc.progress("Ana")
    assert [(s.lesson, s.score) for s in progress.standings] == [(2, 0.875), (9, 0)]
    assert "Not attempted: prim-edges." in str(progress)
    assert "UPGMA computed for WPGMA" in progress._repr_html_()
    assert [s.lesson for s in hc.progress(lesson=7).standings] == [7]
