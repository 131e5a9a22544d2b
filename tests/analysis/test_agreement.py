import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cophenet, linkage
from sklearn.metrics import adjusted_rand_score

import hcteach as hc
from hcteach.analysis.agreement import adjusted_rand

POINTS = np.random.default_rng(0).normal(size=(30, 2))
NAMES = np.array([f"p{i}" for i in range(30)])


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=12))
def test_the_rand_index_is_that_of_scikit_learn(pairs):
    first, second = np.array(pairs).T
    assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))


@pytest.mark.parametrize("method", ["single", "centroid", "ward"])
def test_objects_are_matched_by_label(method):
    order = np.random.default_rng(1).permutation(30)
    tree = hc.cluster(hc.Dataset.from_points(POINTS, NAMES), "average")
    other = hc.cluster(hc.Dataset.from_points(POINTS[order], NAMES[order]), method)
    result = hc.agreement(tree, other, k=3)
    heights = [cophenet(linkage(POINTS, name)) for name in ("average", method)]
    assert result.cophenetic == pytest.approx(np.corrcoef(heights)[0, 1])
    in_order = hc.cluster(POINTS, method).cut(3)
    assert result.adjusted_rand == pytest.approx(adjusted_rand_score(tree.cut(3), in_order))


def test_trees_are_compared_on_the_objects_that_they_share():
    whole = hc.cluster(hc.Dataset.from_points([50, 0, 1, 5, 7], "zabcd"), "single")
    part = hc.cluster(hc.Dataset.from_points([7, 5, 1, 0], "dcba"), "single")
    result = hc.agreement(whole, part)
    assert (result.objects, result.cophenetic) == (4, pytest.approx(1))


def test_objects_that_cannot_be_matched_are_refused():
    with pytest.raises(ValueError, match="no labels to match"):
        hc.agreement(hc.cluster([0, 1, 5]), hc.cluster([0, 1, 5, 9]))
    with pytest.raises(ValueError, match="share 0"):
        hc.agreement(hc.cluster([0, 1, 5]), hc.cluster(hc.Dataset.from_points([0, 1, 5], "abc")))


@pytest.mark.parametrize("points", [[3], [0, 1], [0, 1, 2, 3]])
def test_equal_heights_have_no_correlation(points):
    tree = hc.cluster(points, "single")
    assert "undefined" in repr(hc.agreement(tree, tree))
