import copy
import pickle
from io import StringIO

import numpy as np
import pytest
from Bio import Phylo
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.cluster import hierarchy as scipy
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from tests.oracles import LINKAGES, partition, untied_points


@given(untied_points, st.sampled_from(LINKAGES), st.floats(0, 4))
def test_statistics_and_cuts_equal_scipy(points, method, height):
    Z = scipy.linkage(points, method)
    tree = hc.Hierarchy.from_scipy(Z)
    assert (tree.to_scipy() == Z).all()
    assert (tree.cophenetic() == squareform(scipy.cophenet(Z))).all()
    assert partition(tree.cut(height=height)) == partition(scipy.fcluster(Z, height, "distance"))
    assert [len(set(tree.cut(k=k))) for k in range(1, len(tree) + 1)] == [*range(1, len(tree) + 1)]
    if len(points) > 2:
        r = tree.cophenetic_correlation(hc.Dataset.from_points(points))
        assert r == approx(scipy.cophenet(Z, pdist(points))[0])


@given(untied_points)
def test_each_cluster_is_one_run_of_the_leaf_order(points):
    tree = hc.cluster(points, "average")
    for k in range(1, len(tree) + 1):
        assert np.count_nonzero(np.diff(tree.cut(k=k)[tree.leaf_order])) == k - 1


def test_cuts_of_an_inverted_tree():
    tree = hc.cluster([[0, 0], [10, 0], [5, 9]], "centroid")
    assert (tree.heights.tolist(), tree.inversions) == ([10, 9], [1])
    assert partition(tree.cut(k=2)) == "ab|c"
    assert [partition(tree.cut(height=h)) for h in (9.5, 10)] == ["a|b|c", "abc"]


def test_cuts_at_ties_and_at_a_merge():
    assert partition(hc.cluster([0, 1, 2, 3], "single").cut(k=3)) == "ab|c|d"
    assert partition(hc.cluster([0, 2, 7], "single").cut(height=2)) == "ab|c"
    assert partition(hc.cluster([0.1, 0.4, 7], "single").cut(height=0.3)) == "ab|c"
    assert partition(hc.cluster("similarity5").cut(height=0.8)) == "ab|c|de"


@pytest.mark.parametrize("k", [0, 2.5, 6, True, "2"])
def test_a_bad_k_gets_the_range(k):
    with pytest.raises(ValueError, match="from 1 to 5"):
        hc.cluster("lecture5").cut(k=k)


@pytest.mark.parametrize("points", [[1], [1, 2], [3, 3, 3]])
def test_an_undefined_correlation_says_so(points):
    with pytest.raises(hc.UndefinedError, match="undefined"):
        hc.cluster(points).cophenetic_correlation(hc.Dataset.from_points(points))


def test_a_broken_linkage_matrix_is_refused():
    with pytest.raises(ValueError, match="exactly once"):
        hc.Hierarchy.from_scipy([[0, 1, 1, 2], [0, 3, 2, 3]])


def test_newick_reads_back():
    labels = ["Rio, RJ", "O'Neil (x)", "a_b", "c"]
    tree = hc.cluster(hc.Dataset.from_points([0, 1 / 3, np.pi, 9], labels), "average")
    read = Phylo.read(StringIO(tree.to_newick()), "newick")
    leaves = read.get_terminals()
    assert [leaf.name for leaf in leaves] == labels
    paths = [[read.distance(a, b) for a in leaves] for b in leaves]
    np.testing.assert_allclose(paths, 2 * tree.cophenetic(), rtol=1e-14)


def test_a_deep_tree_needs_no_recursion():
    tree = hc.Hierarchy.from_scipy(scipy.linkage(np.arange(5000.0)[:, None] ** 2, "single"))
    tree = pickle.loads(pickle.dumps(copy.deepcopy(tree)))
    assert tree.to_newick().startswith("(" * 4999)
    assert tree.leaf_order.tolist() == list(range(5000))
    assert tree.cut(k=2).sum() == 1
    assert hc.plot_dendrogram(tree).get_ylim()[1] > tree.heights[-1]
