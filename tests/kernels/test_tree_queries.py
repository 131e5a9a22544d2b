"""Sizes, layout and the cophenetic matrix of large and deep trees, against SciPy."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from hcteach.views.layout import Layout, node_clusters
from tests.kernels.cases import shape


@pytest.mark.parametrize("method", ["single", "centroid", "ward"])
@pytest.mark.parametrize("name", ["normal", "chain"])
def test_queries(method, name):
    X = shape(name, 700, 2)
    Z = linkage(X, method)
    tree, (correlation, pairs) = hc.Hierarchy.from_scipy(Z), cophenet(Z, pdist(X))
    np.testing.assert_allclose(tree.to_scipy(), Z)
    np.testing.assert_allclose(tree.cophenetic(), squareform(pairs))
    assert tree.cophenetic_correlation(hc.Dataset.from_points(X)) == pytest.approx(correlation)
    x, numbers = Layout(tree).x, tree.cut(k=7)
    np.testing.assert_allclose(x[700:], x[tree.merges].mean(axis=1))
    assert x[tree.leaf_order].tolist() == list(range(700))
    for node, shared in enumerate(node_clusters(tree, numbers)):
        found = set(numbers[list(tree.members(node))])
        assert shared == (found.pop() if len(found) == 1 else -1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("unit", [1e-90, 1e90])
def test_the_cophenetic_correlation_has_no_unit(unit):
    X = shape("normal", 20, 2)
    plain, scaled = (
        hc.cluster(points, "bisecting").cophenetic_correlation(hc.Dataset.from_points(points))
        for points in (X, X * unit)
    )
    assert scaled == pytest.approx(plain)
