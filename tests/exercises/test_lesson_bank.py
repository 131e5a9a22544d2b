"""The bank covers the syllabus, its formulas are true, and students' variants never change."""

import hashlib
import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

import hcteach as hc
from hcteach.exercises.catalogue import known_mistakes

GOLDEN = Path(__file__).with_name("authored_variants.json")
AUTHORED = {id: e for id, e in hc.EXERCISES.items() if e.kind != "by hand"}
UNTARGETED = {  # recognised, though no variant is chosen to expose them
    *("ready-made-solver", "other-linkage", "nothing-returned"),
    *("total-for-rise", "error-before-split", "root-not-taken"),
    *("prim-not-updated", "db-not-updated"),
}


@pytest.mark.parametrize("lesson", range(13))
def test_each_lesson_has_its_share(lesson):
    kinds = Counter(e.kind for e in hc.EXERCISES.values() if e.lesson == lesson)
    assert kinds.total() - kinds["written"] >= 6
    assert kinds["code"] >= 1 and kinds["construct"] >= 1 and kinds["concept"] >= 3


@pytest.mark.parametrize("slide", [9, 13, 16, 28, 31])
def test_the_lecture_s_exercises_come_fixed_and_personal(slide):
    assert {e.personal for e in AUTHORED.values() if e.slide == slide} == {False, True}


def test_every_named_mistake_is_recognised_somewhere():
    problems = [hc.problem(id, "ana") for id in hc.EXERCISES]
    targeted = {mistake for problem in problems for mistake in problem.wrong_answers()}
    assert set(known_mistakes()) - targeted <= UNTARGETED


@pytest.mark.parametrize("name", ["single", "complete", "upgma", "wpgma", "upgmc", "wpgmc", "ward"])
def test_coefficients_are_the_library_s(name):
    rule = hc.METHODS[name].linkage.rule
    problem = hc.problem(f"{name}-coefficients-derive")
    values = [{"returned": list(rule(*case.values()))} for case in problem.cases]
    assert problem.check_json({"$outcomes": values}).score == 1


def splits(N):
    return (
        len({min(side, 2**N - 1 - side) for side in range(1, 2**N - 1)})
        if N < 12
        else 2 ** (N - 1) - 1
    )


def halving(size):
    return size + 2 * halving(size // 2) if size > 1 else 0


def pairs(n):
    return len([*combinations(range(n), 2)])


BY_COUNTING = {
    "splits-derive": lambda N: (pairs(N), splits(N)),
    "textbook-cost-derive": lambda N: (pairs(N), sum(map(pairs, range(N + 1)))),
    "bisecting-cost-derive": lambda m: (halving(2**m), sum(range(2, 2**m + 1))),
    "counting-derive": lambda N, k: (pairs(N), len(range(N, k, -1)), N + len(range(1, N))),
    "feature-weights-derive": lambda A, B: [1 / (1 + (A / B) ** (1 / (p - 1))) for p in (2, 3)],
}


@pytest.mark.parametrize("id", BY_COUNTING)
def test_formulas_agree_with_counting(id):
    assert hc.problem(id).check(BY_COUNTING[id]).score == 1


def test_ward_s_scales_are_the_definition_s_and_scipy_s():
    def measured(Nj, Nk, d):
        x = np.repeat([0.0, d], [Nj, Nk])
        rise = x.var() * len(x)
        return {"returned": [rise, 2 * rise, linkage(x[:, None], "ward")[-1, 2]]}

    problem = hc.problem("ward-cost-derive")
    assert problem.check_json({"$outcomes": [measured(**c) for c in problem.cases]}).score == 1


def fingerprint(id):
    """What a saved answer's mark rests on. A function is right on any inputs, so code has none."""
    problems = [hc.problem(id, student, salt="2027") for student in ("ana", "bruno", "12345")]
    text = json.dumps([problem.to_json(problem.model_answer()) for problem in problems])
    return hashlib.sha256(text.encode()).hexdigest()[:12]


PINNED = [id for id, e in AUTHORED.items() if e.personal and e.kind != "code"]


def test_personal_variants_never_change():
    assert {id: fingerprint(id) for id in PINNED} == json.loads(GOLDEN.read_text(encoding="utf-8"))


def test_the_lessons_own_villages_do_not_settle_its_construction():
    problem = hc.problem("upgma-wpgma-construct", student="ana")
    villages = dict(zip("BCADE", 6 * np.array([0, 1, 4, 8, 14]), strict=True))
    assert problem.check(villages).score == 0.5
    assert "leave one point alone" in str(problem.check(villages))
