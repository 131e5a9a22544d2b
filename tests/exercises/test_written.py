import pytest

import hcteach as hc
from hcteach.exercises.kinds.written import Written


def test_an_answer_waits_for_a_person_and_has_no_score():
    problem = hc.problem("milligan-proof")
    result = problem.check("Because the sum is 1.")
    assert (result.status, result.score) == ("awaiting mark", None)
    assert problem.check(" \n").status == "not attempted"
    assert problem.check(42).status == "malformed"


def test_the_rubric_is_in_the_solution_and_not_in_the_statement():
    problem = hc.problem("milligan-proof")
    solution, statement = (" ".join(str(text).split()) for text in (problem.solution(), problem))
    assert all(line.text in solution and line.text not in statement for line in problem.rubric)


def test_quotes_and_backslashes_survive_the_answer_cell():
    problem, names = Written("?", model=r'\alpha is """1"""', rubric=[(1, "All.")]), {}
    exec(problem.model_source(), names)
    assert names["answer"].strip() == r'\alpha is """1"""'


def test_a_rubric_is_needed():
    with pytest.raises(ValueError, match="rubric"):
        Written("?", model="!", rubric=[])
