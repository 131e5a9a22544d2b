"""Row order, units and origin change the tree of a file only as the mathematics says."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hcteach as hc

LINKAGES = ["single", "complete", "average", "weighted", "centroid", "median", "ward"]
every_method = pytest.mark.parametrize("method", [*LINKAGES, "diana", "prim", "kruskal"])
few = settings(max_examples=12)
# Random reals have no ties, and only without ties is the tree unique.
tables = st.builds(
    lambda seed, count: np.random.default_rng(seed).normal(size=(count, 3)),
    st.integers(0, 10**6),
    st.integers(4, 12),
)
typed_tables = st.lists(st.tuples(*[st.integers(0, 5)] * 3), min_size=3, max_size=9).map(np.array)
units = st.sampled_from([1e-6, 0.0254, 3.0, 1e9])


def tree(points, method, order=None, **options):
    order = range(len(points)) if order is None else order
    rows = (f"p{i},{','.join(f'{value:.17g}' for value in points[i])}" for i in order)
    text = "\n".join(["name,x,y,z", *rows])
    data = hc.read_points(text, quiet=True, keep_totals=True, allow_square=True, **options)
    return hc.cluster(data, method)


@every_method
@few
@given(tables, st.randoms())
def test_the_order_of_the_rows_changes_nothing(method, points, random):
    order = random.sample(range(len(points)), len(points))
    expected = tree(points, method).cophenetic()[np.ix_(order, order)]
    np.testing.assert_allclose(tree(points, method, order).cophenetic(), expected, rtol=1e-9)


@few
@given(typed_tables, st.randoms())
def test_single_linkage_ignores_the_order_even_with_ties(points, random):
    order = random.sample(range(len(points)), len(points))
    expected = tree(points, "single").cophenetic()[np.ix_(order, order)]
    np.testing.assert_allclose(tree(points, "single", order).cophenetic(), expected)


@every_method
@few
@given(tables | typed_tables, units, st.integers(-1000, 1000))
def test_a_common_unit_scales_the_heights_and_the_origin_changes_nothing(
    method, points, unit, shift
):
    before, after = tree(points, method), tree((points + shift) * unit, method)
    assert after.merges.tolist() == before.merges.tolist()
    np.testing.assert_allclose(after.heights, before.heights * unit, rtol=1e-9)


@every_method
@few
@given(tables, st.tuples(units, units, units), st.sampled_from(["zscore", "range"]))
def test_after_scaling_each_feature_may_have_its_own_unit(method, points, own_units, scale):
    moved = (points + np.array([273.15, -32, 0])) * own_units
    before, after = tree(points, method, scale=scale), tree(moved, method, scale=scale)
    np.testing.assert_allclose(after.cophenetic(), before.cophenetic(), rtol=1e-9)


def test_without_scaling_the_unit_of_one_feature_decides_the_tree():
    points = np.array([[0, 0, 0], [1, 5, 0], [9, 1, 0]])
    assert tree(points, "ward").cut(2).tolist() == [0, 0, 1]
    assert tree(points * [1, 10, 1], "ward").cut(2).tolist() == [0, 1, 0]
