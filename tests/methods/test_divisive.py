"""DIANA, bisecting k-means, the spanning trees, and k-means from a tree."""

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import hcteach as hc
from tests.oracles import sse, tied_points, untied_points


def diana_by_the_book(D, cluster):
    """Every split below a cluster, as {halves: diameter}."""
    if len(cluster) == 1:
        return {}

    def mean(i, group):
        return np.mean([D[i, j] for j in group if j != i])

    A = {max(cluster, key=lambda i: mean(i, cluster))}
    while len(B := cluster - A) > 1:
        gain, mover = max((mean(i, B) - mean(i, A), i) for i in B)
        if gain <= 0:
            break
        A.add(mover)
    split = {frozenset(map(frozenset, (A, B))): max(D[i, j] for i in cluster for j in cluster)}
    return split | diana_by_the_book(D, A) | diana_by_the_book(D, B)


@given(untied_points)
def test_diana_equals_the_book(points):
    run = hc.trace(points, "diana")
    found = {frozenset(map(frozenset, s.join[:2])): s.join.height for s in run.steps if s.join}
    assert found == approx(diana_by_the_book(squareform(pdist(points)), set(range(len(points)))))
    assert run.heights == sorted(run.heights, reverse=True)


@pytest.mark.parametrize("method", ["prim", "kruskal"])
@given(untied_points, tied_points)
def test_spanning_trees_are_single_linkage(method, untied, tied):
    tree = hc.trace(untied, method).hierarchy
    np.testing.assert_allclose(tree.to_scipy(), linkage(untied, "single"))
    expected = squareform(cophenet(linkage(pdist(tied), "single")))
    np.testing.assert_allclose(hc.trace(tied, method).hierarchy.cophenetic(), expected)


def test_prim_finds_one_tree_from_any_start():
    for start in range(1, 6):
        run = hc.trace("mst5", "prim", start=start)
        assert (start - 1,) in run.steps[0].choice
        assert run.hierarchy.heights.tolist() == [0.7, 1.2, 1.8, 2.6]


MEASURES = {
    "sse": sse,
    "mean_sse": lambda X: sse(X) / len(X),
    "diameter": lambda X: pdist(X).max(),
    "size": len,
}


@pytest.mark.parametrize("split", MEASURES)
@given(untied_points)
def test_bisecting_splits_the_worst_cluster_at_a_fixed_point_of_2_means(split, points):
    clusters = [tuple(range(len(points)))]
    for step in hc.trace(points, "bisecting", split=split, trials=2).steps:
        if step.join:
            whole, (A, B) = points[list(step.join.members)], (points[list(c)] for c in step.choice)
            worst = max(MEASURES[split](points[list(c)]) for c in clusters if len(c) > 1)
            assert MEASURES[split](whole) == approx(worst)
            assert step.join.height == approx(sse(whole))
            assert step.score == approx(sse(A) + sse(B)) == min(step.options.values())
            for own, other in ((A, B), (B, A)):
                near, far = (np.square(own - X.mean(axis=0)).sum(axis=1) for X in (own, other))
                assert (near <= far).all()
        clusters = step.clusters


def test_the_seed_decides_the_trials():
    def tree(seed):
        return hc.cluster("noise", "bisecting", trials=1, seed=seed).merges.tolist()

    assert tree(1) == tree(1) != tree(2)


@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_any_k_works_on_duplicates(k):
    assert len(set(hc.cluster([0, 0, 0, 5], "bisecting", k=k).cut(k=k))) == k


def test_stopping_early_gives_the_top_of_the_full_tree():
    full, top = (hc.cluster("noise", "bisecting", k=k) for k in (None, 5))
    assert top.cut(k=5).tolist() == full.cut(k=5).tolist() == top.cut(height=0).tolist()
    assert top.inversions == []
    with pytest.raises(ValueError, match="from 1 to 5"):
        top.cut(k=6)


@pytest.mark.parametrize("start", ["ward", "bisecting"])
def test_kmeans_equals_scikit_learn_from_the_same_centres(start):
    data = hc.load("noise", n=120)
    before = hc.cluster(data, start).cut(k=6)
    centres = np.array([data.points[before == c].mean(axis=0) for c in range(6)])
    expected = KMeans(6, init=centres, n_init=1, tol=0).fit(data.points)
    refined = hc.kmeans(data, 6, start)
    assert refined.start_sse > refined.sse == approx(expected.inertia_)
    assert adjusted_rand_score(refined.numbers, expected.labels_) == 1


def test_a_trace_shows_the_refinement():
    data = hc.load("noise", n=60)
    last = hc.trace(data, "bisecting", k=6, refine=True).steps[-1]
    assert last.kind == "move"
    assert float(last.score) == approx(hc.kmeans(data, 6, "bisecting").sse)
    with pytest.raises(ValueError, match=r"hc\.kmeans"):
        hc.cluster(data, "bisecting", k=6, refine=True)
