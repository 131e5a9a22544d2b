import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hcteach.exercises.answers import MalformedError, agrees, read_cluster, read_matrix, read_number
from hcteach.exercises.plain import is_blank, to_plain
from hcteach.exercises.source import as_source

SQUARE = [[0, 2, 6, 10], [2, 0, 5, 9], [6, 5, 0, 4], [10, 9, 4, 0]]
TEXTS = ["4.5", "4,5", " 9 / 2 ", "4 1/2", "45e-1", "√20.25", "sqrt(81/4)"]


@pytest.mark.parametrize(
    "typed", [*TEXTS, 4.5, Fraction(9, 2), Decimal("4.5"), np.float32(4.5), np.array(4.5)]
)
def test_a_number_is_read_however_it_is_typed(typed):
    assert read_number(to_plain(typed)) == Fraction(9, 2)


@pytest.mark.parametrize(
    "typed", ["1/0", "four", "1,2,3", "9e999999999", "9**9**9", True, [1], 1e300, np.inf, 1j]
)
def test_what_is_no_number_is_refused(typed):
    with pytest.raises(MalformedError, match="Expected a number"):
        read_number(to_plain(typed))


@given(st.fractions(Fraction(1, 20), 200, max_denominator=200))
def test_rounding_to_two_places_is_accepted_and_a_real_error_is_not(truth):
    assert agrees(round(float(truth), 2), truth)
    assert not agrees(truth * Fraction(103, 100) + Fraction(6, 100), truth)


def test_the_tolerance_never_admits_a_rival():
    assert agrees(10.02, 10)
    assert not agrees(10.02, 10, rivals=[10.02])


@pytest.mark.parametrize(
    "typed",
    [
        ["A", "C"],
        ("c", "a"),
        {"A", "C"},
        "AC",
        "C, A",
        "{A,C}",
        "A-C",
        [["A"], ["C"]],
        np.array(["A", "C"]),
        pd.Series(["C", "A"]),
    ],
)
def test_a_cluster_is_read_however_it_is_typed(typed):
    assert read_cluster(to_plain(typed), "ABC") == (0, 2)


def test_labels_may_be_numbers_or_hold_spaces():
    assert read_cluster([3, "1", 2.0], "123") == (0, 1, 2)
    assert read_cluster("New York, Rio", ["Rio", "Oslo", "New York"]) == (0, 2)


@pytest.mark.parametrize(("typed", "message"), [("AZ", "A, B, C"), ("AA", "twice"), ([], "empty")])
def test_a_faulty_cluster_is_explained(typed, message):
    with pytest.raises(MalformedError, match=message):
        read_cluster(typed, "ABC")


@pytest.mark.parametrize(
    "typed",
    [
        SQUARE,
        np.array(SQUARE),
        np.tril(SQUARE),
        np.triu(SQUARE),
        np.where(np.tri(4), SQUARE, np.nan),
        [[2], [6, 5], [10, 9, 4]],
        [[], [2], [6, 5], [10, 9, 4]],
        [[0], [2, 0], [6, 5, 0], [10, 9, 4, 0]],
        [[2, 6, 10], [5, 9], [4]],
        [[0, 2, 6, 10], [0, 5, 9], [0, 4], [0]],
        [2, 6, 10, 5, 9, 4],
        pd.DataFrame(SQUARE),
        pd.DataFrame(SQUARE, list("ABCD"), list("ABCD")).loc[list("DBAC"), list("CADB")],
    ],
)
def test_a_matrix_is_read_in_any_layout(typed):
    matrix = read_matrix(to_plain(typed), "ABCD")
    assert matrix[np.tril_indices(4, -1)].tolist() == [2, 6, 5, 10, 9, 4]


def test_a_faulty_matrix_is_explained():
    with pytest.raises(MalformedError, match="rows of 2, 2 values"):
        read_matrix([[1, 2], [3, 4]], "ABCD")
    with pytest.raises(MalformedError, match="two values for A and B"):
        read_matrix([[0, 1], [2, 0]], "AB")


def test_any_answer_becomes_json_that_converts_to_itself():
    loop = []
    loop.append(loop)
    failing = (1 / zero for zero in [0])
    odd = [
        len,
        object(),
        b"x",
        loop,
        failing,
        iter(int, 1),
        np.zeros((999, 999)),
        "\ud800",
        10**999,
    ]
    for answer in [*odd, {(1, 2): {Fraction(1, 3)}}, pd.DataFrame(SQUARE), np.nan]:
        plain = to_plain(answer)
        assert to_plain(json.loads(json.dumps(plain, allow_nan=False))) == plain
    assert not is_blank(to_plain(len))


def test_source_evaluates_to_the_same_answer():
    answer = [(['A "quoted" name'], Fraction(47, 6)), {"é": (Fraction(9, 2),)}, ...]
    assert eval(as_source(answer)) == [(['A "quoted" name'], "47/6"), {"é": (4.5,)}, ...]
