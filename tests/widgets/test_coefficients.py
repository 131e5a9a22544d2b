from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

import hcteach as hc

notches = st.integers(-12, 24).map(lambda notch: notch / 24)


@pytest.mark.parametrize(("gamma", "name"), [(-0.5, "single"), (0, "weighted"), (0.5, "complete")])
def test_moving_gamma_reaches_three_presets(gamma, name):
    widget = hc.explore_coefficients("cities")
    widget.gamma = gamma
    assert widget.scene["method"] == name
    assert np.allclose(widget.tree.heights, linkage(widget.data.condensed(), name)[:, 2])


@given(notches, notches, notches, notches)
def test_there_is_a_counterexample_exactly_when_a_condition_fails(alpha_j, alpha_k, beta, gamma):
    scene = hc.explore_coefficients(
        "lecture5", hc.custom_linkage(alpha_j, alpha_k, beta, gamma)
    ).scene
    slack = min(alpha_j + alpha_k + beta - 1, alpha_j + alpha_k, gamma + min(alpha_j, alpha_k))
    assert all(holds for _, _, holds in scene["exact"]) == (slack > -1e-9)
    if slack > -1e-9:
        assert (scene["counterexample"], scene["tree"]["inversions"]) == (None, [])
    else:
        assert scene["counterexample"]["tree"]["inversions"] == [1]


def test_keeping_the_balance_walks_along_the_flexible_linkages():
    widget = hc.explore_coefficients()
    widget.balanced = True
    widget.beta = "-1/4"
    assert (widget.alpha_j, widget.method.title) == (Fraction(5, 8), "Flexible (β = -1/4)")
    widget.alpha_k = 1
    assert widget.coefficients == (Fraction(5, 8), 1, Fraction(-5, 8), 0)


def test_a_rule_by_size_shows_its_formulas_until_a_number_is_moved():
    widget = hc.explore_coefficients(method="average")
    assert [c["formula"] for c in widget.scene["coefficients"]][1:] == ["Nk/(Nj + Nk)", "", ""]
    widget.beta = 0
    assert widget.method.name == "weighted"


def test_ward_on_plain_distances_is_the_lecture_s_run_and_is_not_called_ward():
    widget = hc.explore_coefficients("lecture5", "ward")
    widget.square(False)
    assert widget.tree.heights.tolist() == pytest.approx([2, 3, 5, 72 / 5])
    assert widget.tree.scale.name == "distance"
    widget.square(True)
    assert widget.method.name == "ward"


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("beta", "a half", "Expected a number"),
        ("beta", float("nan"), "Expected a number"),
        ("gamma", 6, "from -5 to 5"),
        ("method", "prim", "no Lance-Williams coefficients"),
        ("data", [0, 1], "from 3 to 200 objects"),
    ],
)
def test_a_bad_setting_changes_nothing(name, value, message):
    widget = hc.explore_coefficients()
    before = widget.get_state()
    with pytest.raises(ValueError, match=message):
        setattr(widget, name, value)
    assert widget.get_state() == before
