from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hcteach as hc

eighths = st.integers(-8, 12).map(lambda numerator: Fraction(numerator, 8))


@pytest.mark.parametrize(
    ("method", "result", "sizes_checked"),
    [
        ("single", 2, None),
        ("complete", 1, None),
        ("average", 1, 12),
        ("weighted", 1, None),
        ("ward", 1, 12),
        (hc.flexible(-0.25), 1, None),
    ],
)
def test_milligans_results(method, result, sizes_checked):
    verdict = hc.monotonicity(method)
    assert (verdict.monotone, verdict.milligan) == (True, (result,))
    assert (verdict.sizes_checked, verdict.counterexample) == (sizes_checked, None)


def test_milligans_conditions_are_not_necessary():
    verdict = hc.monotonicity(hc.custom_linkage(1, 0))
    assert (verdict.monotone, verdict.milligan) == (True, ())


@settings(max_examples=150)
@given(eighths, eighths, eighths, eighths)
def test_a_verdict_is_borne_out(alpha_j, alpha_k, beta, gamma):
    method = hc.custom_linkage(alpha_j, alpha_k, beta, gamma)
    verdict = hc.monotonicity(method)
    if verdict.monotone:
        for condensed in np.random.default_rng(0).lognormal(0, 2, (8, 10)):
            assert hc.cluster(hc.Dataset.from_distances(condensed), method).inversions == []
    else:
        first, second = hc.trace(verdict.counterexample, method).heights
        assert second < first


@pytest.mark.parametrize(
    "method",
    [
        "centroid",
        "median",
        hc.custom_linkage(0.5, 0.5, lambda nj, nk: -0.25 if nj + nk > 4 else 0),
        hc.custom_linkage(0.6, 0.7, 0, lambda ni: -ni / 5),
    ],
)
def test_a_counterexample_is_found_at_the_sizes_that_fail(method):
    verdict = hc.monotonicity(method)
    assert not verdict.monotone
    assert len(verdict.counterexample) == sum(verdict.sizes)
    assert hc.cluster(verdict.counterexample, method).inversions


def test_only_coefficient_rules_are_judged():
    with pytest.raises(ValueError, match="not a Lance-Williams method"):
        hc.monotonicity("diana")
