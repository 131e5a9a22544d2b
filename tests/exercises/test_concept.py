from collections import Counter

import pytest

import hcteach as hc
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds.concept import Concept

QUIZZES = [id for id, exercise in hc.EXERCISES.items() if exercise.kind == "concept"]


@pytest.mark.parametrize("id", QUIZZES)
def test_the_right_option_moves_and_each_wrong_one_has_its_own_explanation(id):
    problems = [hc.problem(id, student) for student in range(200)]
    places = Counter(problem.model_answer() for problem in problems)
    options = problems[0].options
    assert set(places) == set(options) and max(places.values()) < 1.5 * 200 / len(options)
    assert len({str(problems[0].check(letter)) for letter in options}) == len(options)


def test_length_gives_nothing_away():
    for pick in (max, min):
        problems = [hc.problem(id, student) for id in QUIZZES for student in range(8)]
        guesses = (
            pick(p.options, key=lambda letter: len(p.options[letter].text)) for p in problems
        )
        right = sum(guess == p.model_answer() for guess, p in zip(guesses, problems, strict=True))
        assert right / len(problems) < 1 / 3


def test_a_letter_however_typed_or_the_option_itself():
    problem = hc.problem("unweighted-quiz", "ana")
    letter = problem.model_answer()
    text = problem.options[letter].text
    for answer in (
        letter.upper(),
        f" ({letter}) ",
        f"{letter})",
        [letter],
        text,
        f"({letter}) {text}",
    ):
        assert problem.check(answer).score == 1
    for answer in ("z", 1, "a, b", list("abcd"), True):
        assert problem.check(answer).status == "malformed"


def test_a_numeric_option_may_be_typed_as_its_number():
    problem = hc.problem("ward-scales-quiz", "ana")
    assert problem.check(int(problem.options[problem.model_answer()].text)).score == 1


def test_hints_never_rule_out_the_right_option():
    for id in QUIZZES:
        problem = hc.problem(id, "ana")
        assert not any(f"({problem.model_answer()})" in hint for hint in problem.hints()[1:])


def test_options_must_differ():
    with pytest.raises(ValueError, match="all different"):
        Concept(Dice(), "?", right=("1", ""), wrong=[("2", ""), ("1", "")])
