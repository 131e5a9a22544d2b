import json
from fractions import Fraction

import pytest

import hcteach as hc
from hcteach.core import formulas
from hcteach.exercises.kinds.derive import Derive


@pytest.fixture(scope="module")
def update():
    return hc.problem("upgma-update-derive")


@pytest.fixture(scope="module")
def centroid():
    return hc.problem("upgmc-coefficients-derive")


@pytest.mark.parametrize(
    "answer",
    [
        "dij + (dik - dij) * n_k / (n_j + n_k)",
        "d(i, j∪k) = (NiNj d(i,j) + NiNk d(i,k)) / (Ni(Nj + Nk))",
        ["(nj*dij+nk*dik)/(nj+nk)"],
        lambda d_ij, d_ik, nj, nk: (1 - nk / (nj + nk)) * d_ij + d_ik / (1 + nj / nk),
        lambda a, b, c, x, y: Fraction(b * x + c * y, b + c),
    ],
)
def test_any_equivalent_form_counts(update, answer):
    assert update.check(answer).score == 1


@pytest.mark.parametrize(
    "answer",
    [
        "(Nj dij + Nk dik) / (Nj + Nk + 0.000001)",
        "(min(Nj, 10) dij + Nk dik) / (min(Nj, 10) + Nk)",
        "(Nj dij + Nk dik) / (Nj + Nk) * (Nj - Nk) / (Nj - Nk)",
        lambda dij, dik, nj, nk: (nj * dij + nk * dik) // (nj + nk),
    ],
)
def test_nearly_right_is_wrong_and_no_cause_is_guessed(update, answer):
    result = update.check(answer)
    assert (result.score, result.mistakes) == (0, ())


def test_feedback_names_the_case_and_the_mistake_but_not_the_answer(update):
    result = update.check("dik/2 + 0,5 dij")
    text = " ".join(str(result).split())
    assert result.mistakes == ("wpgma-for-upgma",)
    assert "Nj = 1, Nk = 2, dij = 1, dik = 2" in text and "gives 3/2" in text
    assert "5/3" not in text


A, B, BETA = "nj/(nj+nk)", "nk/(nj+nk)", "-nj nk/(nj+nk)^2"


@pytest.mark.parametrize(
    "answer",
    [
        (A, B, BETA, 0),
        f"{A}, {B}, {BETA}, 0",
        f"γ = 0; β = {BETA}; αk = {B}; αj = {A}",
        {"gamma": 0.0, "β": BETA, "alpha_j": lambda nj, nk: nj / (nj + nk), "αk": B},
        lambda ni, nj, nk: (nj / (nj + nk), nk / (nj + nk), -nj * nk / (nj + nk) ** 2, 0),
    ],
)
def test_several_formulas_in_any_container_cross_as_json(centroid, answer):
    assert centroid.check_json(json.loads(json.dumps(centroid.to_json(answer)))).score == 1


def test_each_formula_earns_its_share(centroid):
    assert centroid.check([A, B, 0, 0]).mistakes == ("beta-dropped",)
    result = centroid.check([A, ..., "1", 0])
    assert (result.score, result.mistakes) == (0.5, ())
    assert "alpha_k is left open" in str(result)


def test_the_library_s_own_rule_earns_nothing(centroid):
    result = centroid.check(formulas.centroid)
    assert (result.score, result.mistakes) == (0, ("ready-made-solver",))


def test_an_error_in_a_function_is_feedback(update):
    assert "ZeroDivisionError" in str(update.check(lambda nj, nk: 1 / (nj - nk)))


@pytest.mark.parametrize(
    "answer", [[A, B], {"delta": 1}, [A, B, "x", 0], 3, {"$outcomes": [1]}, lambda nj: nj, object()]
)
def test_a_wrong_shape_gets_an_example(centroid, answer):
    result = centroid.check(answer)
    assert result.status == "malformed" and '"alpha_j"' in str(result)


@pytest.mark.parametrize(
    ("truth", "typed", "score"),
    [("1/3", 0.33, 1), ("1/3", "0,333", 1), ("1/3", 0.3, 0), ("1/2", 0.49, 0), ("100", 100.1, 0)],
)
def test_only_a_constant_with_many_decimals_may_be_rounded(truth, typed, score):
    assert Derive("?", answer=truth).check_json(typed).score == score


def test_an_author_s_slips_are_refused():
    with pytest.raises(ValueError, match="no meaning"):
        Derive("?", answer="n + m", variables={"n": [1, 2]})
    with pytest.raises(ValueError, match="combinations"):
        Derive("?", answer="a", variables=dict.fromkeys("abcdefgh", range(99)))
