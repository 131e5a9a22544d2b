from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hcteach.exercises.kinds.expression import MAX_LENGTH, Expression

VALUES = {"Ni": 7, "Nj": 2, "Nk": 3, "dij": 5, "dik": 11, "alpha": 4}


def value(text):
    return Expression.read(text, VALUES).at(VALUES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("nj/(nj+nk)", "2/5"),
        ("αj = N_j / (N_{j} + N_K)", "2/5"),
        ("|Cj|/(|Cj| + |Ck|)", "2/5"),
        ("Nⱼ/[Nⱼ + Nₖ]", "2/5"),
        ("−NjNk/(Nj+Nk)²", "-6/25"),
        ("-nj·nk/(nj+nk)**2", "-6/25"),
        ("2^(ni-1) - 1", "63"),
        ("2^-nk", "1/8"),
        ("-2^2", "-4"),
        ("0.1 + 0,2 + .3", "3/5"),
        ("½ d(i,j) + 1/2 d(k, i) - |d_ij - d_ik|/2", "5"),
        ("2|dij - dik||nj - nk|", "12"),
        ("min(1,2) + max(dij, dik, (0,5))", "12"),
        ("(nj)(nk)2", "12"),
        ("1 - 2α", "-7"),
        ("√(alpha) + abs(-1)", "3"),
    ],
)
def test_formulas_as_they_are_typed(text, expected):
    assert value(text) == Fraction(expected)


@pytest.mark.parametrize(
    "text",
    [
        *("", "nj +", "(nj", "nj)", "1 1/2", "min(nj)", "min", "nj, nk", "()", "nj // nk", "x"),
        *("print(1)", "nj.real", "'a'", "1e5", "min(*nj, nk)", "sqrt(1, 2)", "1+" * MAX_LENGTH),
    ],
)
def test_what_is_not_a_formula_is_refused(text):
    with pytest.raises(ValueError, match="formula"):
        value(text)


def test_an_unknown_name_is_quoted_with_those_allowed():
    with pytest.raises(ValueError, match=r"'size' has no meaning here.*Ni, Nj, Nk"):
        value("size / nk")


@pytest.mark.parametrize("text", ["1/(nj-2)", "9^9^9^9", "(-1)^0.5", "sqrt(-1)", "(2^999)^999"])
def test_no_value_and_no_wait(text):
    assert value(text) is None


@given(st.text("njk+-*/^()|,.0129 ", max_size=25))
def test_any_text_gives_a_value_or_a_message(text):
    try:
        expression = Expression.read(text, VALUES)
    except ValueError as error:
        assert "formula" in str(error)
    else:
        assert value(str(expression)) == expression.at(VALUES)
