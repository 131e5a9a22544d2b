"""What holds for every registered exercise. Set HCTEACH_STUDENTS=500 for the full sweep."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hcteach as hc
from hcteach.exercises.catalogue import known_mistakes
from hcteach.exercises.plain import FRAME

BY_HAND = [id for id, exercise in hc.EXERCISES.items() if exercise.kind == "by hand"]


def typed_in(cell):
    names = {}
    exec(cell, names)
    return names["answer"]


def graded(problem, answer):
    """The result as the grader gets it, after the answer has travelled as JSON."""
    return problem.check_json(json.loads(json.dumps(problem.to_json(answer), allow_nan=False)))


@pytest.mark.parametrize("id", hc.EXERCISES)
def test_marks_and_named_mistakes(id, students):
    exercise, tried, named = hc.EXERCISES[id], Counter(), Counter()
    full = None if exercise.kind == "written" else 1
    is_slow = exercise.kind in ("code", "derive") and students < 10
    count = students if exercise.personal and not is_slow else 1
    made = [hc.problem(id, f"student{number}") for number in range(count)]
    for problem in made:
        assert problem.check(problem.model_answer()).score == full
        assert graded(problem, typed_in(problem.model_source())).score == full
        for blank in (..., None, typed_in(problem.template())):
            result = graded(problem, blank)
            assert (result.status, result.score) == ("not attempted", 0)
        for mistake, answer in problem.wrong_answers().items():
            result = graded(problem, answer)
            assert result.score < 1, (mistake, problem.student)
            tried[mistake] += 1
            named[mistake] += mistake in result.mistakes
    assert all(mistake in known_mistakes() for mistake in tried)
    assert {m: named[m] for m in tried if named[m] < 0.99 * tried[m]} == {}
    if id in BY_HAND:
        assert len({problem.statement(on_paper=True) for problem in made}) >= 0.95 * len(made)


@pytest.mark.parametrize("id", hc.EXERCISES)
def test_a_problem_can_be_shown_and_graded_mode_reveals_nothing(id):
    problem = hc.problem(id, "<b>ana")
    assert problem.statement(on_paper=True) == hc.problem(id, " <B>Ana ").statement(on_paper=True)
    assert "<b>ana" not in problem._repr_html_()
    assert len({problem.hint() for _ in range(4)}) == 3
    assert problem.solution()._repr_html_()
    answers = [problem.model_answer(), *problem.wrong_answers().values()]
    shown = {(r.status, r.score, r.to_html()) for r in map(problem.check_form, answers)}
    assert [(status, score) for status, score, _ in shown] == [("well-formed", None)]


@pytest.mark.parametrize("id", BY_HAND)
def test_copying_the_example_of_the_shape_earns_little(id):
    problem = hc.problem(id, "ana")
    result = problem.check(eval(problem.example()))
    assert result.status != "malformed" and result.score <= 0.5


SCALARS = st.sampled_from([None, True, 0, 1, 2, -3, 4.5, 1e99, 1e-300, "", "A", "BC", "1/0", "x"])
ONE_OF_EACH_CLASS = list({type(hc.problem(id)): id for id in BY_HAND}.values())


def mangled(plain, random, scalar):
    """The answer with a few of its parts replaced, dropped, repeated or reordered."""
    if random.random() < 0.08:
        return random.choice([scalar, [scalar], {FRAME: plain, "index": scalar}, {"A": plain}])
    if isinstance(plain, dict):
        return {key: mangled(value, random, scalar) for key, value in plain.items()}
    if isinstance(plain, list):
        items = [mangled(item, random, scalar) for item in plain]
        return random.choice([*[items] * 20, items[::-1], items[1:], items[:1] + items[:-1]])
    return scalar if random.random() < 0.1 else plain


@pytest.mark.parametrize("id", ONE_OF_EACH_CLASS)
def test_no_answer_raises(id, students):
    problem = hc.problem(id, "ana")
    model = problem.to_json(problem.model_answer())

    @settings(max_examples=10 * students)
    @given(st.randoms(use_true_random=True), SCALARS)
    def check(random, scalar):
        result = problem.check_json(mangled(model, random, scalar))
        assert 0 <= result.score <= 1 and result.headline in str(result)

    check()
