"""The Lance-Williams loop against SciPy, the definitions, and the inputs that trip other tools."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

import hcteach as hc
from hcteach.steps import follow
from tests.oracles import LINKAGES, assert_greedy, partition, seeds, tied_points, untied_points

each_linkage = pytest.mark.parametrize("method", LINKAGES)


@each_linkage
@given(untied_points)
def test_points_equal_scipy_and_the_definition(method, points):
    for tree in (hc.cluster(points, method), hc.trace(points, method).hierarchy):
        np.testing.assert_allclose(tree.to_scipy(), linkage(points, method), rtol=1e-9)
    assert_greedy(method, points[:7], hc.trace(points[:7], method).hierarchy)


@each_linkage
@given(seeds, st.integers(2, 12))
def test_matrices_equal_scipy(method, seed, n):
    condensed = np.random.default_rng(seed).uniform(1, 10, n * (n - 1) // 2)
    data = hc.Dataset.from_distances(condensed)
    for tree in (hc.cluster(data, method), hc.trace(data, method).hierarchy):
        np.testing.assert_allclose(tree.to_scipy(), linkage(condensed, method), rtol=1e-9)


@each_linkage
@given(tied_points, st.randoms(use_true_random=False))
def test_any_tie_break_is_greedy(method, points, random):
    run = hc.trace(points, method, choose=lambda decision: random.choice(decision.best))
    assert_greedy(method, points, run.hierarchy)


@pytest.mark.parametrize("method", hc.METHODS)
@given(tied_points)
def test_cluster_and_trace_agree_under_ties_in_any_unit(method, points):
    exact = hc.trace(points, method).hierarchy
    assert hc.cluster(points, method).heights == approx(exact.heights)
    for moved in (points, points / 10 + 1000, points * np.pi):
        assert hc.cluster(moved, method).merges.tolist() == exact.merges.tolist()


@pytest.mark.parametrize("metric", ["cityblock", "cosine", "chebyshev", "correlation"])
def test_other_metrics(metric):
    points = np.random.default_rng(0).normal(size=(9, 4))
    tree = hc.cluster(hc.Dataset.from_points(points, metric=metric), "average")
    np.testing.assert_allclose(tree.to_scipy(), linkage(pdist(points, metric), "average"))
    assert metric in tree.scale.name


@pytest.mark.parametrize("method", [*LINKAGES[:4], "diana", "prim", "kruskal", hc.flexible()])
@given(seeds)
def test_similarities_mirror_distances(method, seed):
    condensed = np.random.default_rng(seed).uniform(-1, 1, 21)
    alike = hc.cluster(hc.Dataset.from_similarities(condensed), method)
    apart = hc.cluster(hc.Dataset.from_distances(1 - condensed), method)
    assert alike.heights == approx(1 - apart.heights)
    np.testing.assert_allclose(alike.to_scipy(), apart.to_scipy())


@pytest.mark.parametrize(
    ("points", "method", "heights", "halves"),
    [
        ([0, 10, 18, 19], "ward", np.sqrt([1, 289 / 3, 2209 / 6]), "a|bcd"),
        ([0, 15, 27, 35], "centroid", [8, 15, 23.5], "ab|cd"),
        ([0, 1, 3, 12], "upgma", [1, 2.5, 32 / 3], "abc|d"),
        ([0, 1, 3, 12], "wpgma", [1, 2.5, 10.25], "abc|d"),
        ([1, 2, 4, 8, 16, 32], "single", [1, 2, 4, 8, 16], "abcde|f"),
        ([0, 0, 3], "prim", [0, 3], "ab|c"),
        ([0, 0, 3], "kruskal", [0, 3], "ab|c"),
    ],
)
def test_points_on_a_line(points, method, heights, halves):
    tree = hc.cluster(points, method)
    assert tree.heights == approx(heights)
    assert partition(tree.cut(k=2)) == halves


@pytest.mark.parametrize("points", [[1, 2, 3], [0.1, 0.2, 0.3], [1e6 + 0.1, 1e6 + 0.2, 1e6 + 0.3]])
def test_rounding_decides_no_tie(points):
    assert partition(hc.cluster(points, "complete").cut(k=2)) == "ab|c"
    assert hc.trace(points, "complete").steps[0].decision.best == (((0,), (1,)), ((1,), (2,)))


def test_rounding_fakes_no_inversion():
    tree = hc.cluster(hc.Dataset.from_distances([0.7] * 6), "average")
    assert (tree.heights.tolist(), tree.inversions) == ([0.7] * 3, [])


@pytest.mark.parametrize("method", hc.METHODS)
def test_one_object_and_two(method):
    assert hc.cluster([5], method).cut(k=1).tolist() == [0]
    assert hc.cluster([5, 7], method).merges.tolist() == [[0, 1]]


def test_a_method_carries_on_from_a_wrong_pick():
    run = hc.trace("lecture5", "single", choose=follow([((0,), (3,))]))
    assert run.heights == [10, 2, 3, 4]
    with pytest.raises(ValueError, match="not a possible answer"):
        hc.trace("lecture5", "single", choose=follow([((0, 1), (3,))]))


@given(untied_points)
def test_coefficients_by_size_in_any_argument_order(points):
    ward = hc.custom_linkage(
        lambda ni, nj, nk: (ni + nj) / (ni + nj + nk),
        lambda nj, nk, ni: (ni + nk) / (ni + nj + nk),
        lambda a, b, c: -a / (a + b + c),
        squared=True,
    )
    np.testing.assert_allclose(hc.cluster(points, ward).to_scipy(), linkage(points, "ward"))


def test_flexible_by_hand():
    # d(c, ab) = 5/8·5 + 5/8·6 - 1/4·4
    assert hc.trace(hc.Dataset.from_distances([4, 5, 6]), hc.flexible(-0.25)).heights == [4, 5.875]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hc.cluster([1, 2], "avrage"), "Did you mean 'average'"),
        (lambda: hc.cluster([1, 2], "ward", p=2), "no option 'p'"),
        (lambda: hc.cluster("similarity5", "ward"), "these are similarities"),
        (lambda: hc.cluster("similarity5", hc.custom_linkage(0.25, 0.25)), "β = 1"),
        (lambda: hc.cluster(hc.Dataset.from_points([1, 2], metric="cityblock"), "ward"), "Euclid"),
        (lambda: hc.cluster("lecture5", "bisecting"), "needs coordinates"),
        (lambda: hc.trace(np.arange(201)), "too large to read"),
        (lambda: hc.custom_linkage("half", 0.5), "αj must be a finite number"),
        (lambda: hc.custom_linkage(lambda nj, nk: 1 / (nj - nk), 0.5), "nj=1, nk=1"),
        (lambda: hc.flexible(1), "β < 1"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
