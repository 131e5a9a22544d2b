"""Every fast path against the textbook loop, and replayed where ties allow several trees."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

import hcteach as hc
from hcteach.methods.bisecting import CRITERIA
from hcteach.methods.fast_spanning import spanning_edges
from tests.kernels.cases import (
    SHAPES,
    as_kind,
    assert_replays,
    assert_same,
    points,
    shape,
    textbook,
)
from tests.oracles import LINKAGES, seeds

ON_ANY_INPUT = [*LINKAGES[:4], "diana", "prim", "kruskal", hc.flexible()]
BY_SIZE = hc.custom_linkage(
    lambda ni, nj: 0.6 if ni > nj else 0.4, lambda ni, nj: 0.4 if ni > nj else 0.6, gamma=0.1
)
EUCLIDEAN = ["euclidean", "sqeuclidean", "distances", "squared"]
RUNS = [
    *((m, [*EUCLIDEAN, "cityblock", "similarities"]) for m in [*ON_ANY_INPUT, BY_SIZE]),
    *((m, EUCLIDEAN) for m in LINKAGES[4:]),
    *((m, EUCLIDEAN[:2]) for m in ("bisecting", "ward_p")),
]
each_run = pytest.mark.parametrize(("method", "kinds"), RUNS, ids=[str(m) for m, _ in RUNS])
TIED = ["grid", "decimals", "duplicates", "one point", "chain"]
bisecting_options = st.fixed_dictionaries(
    {"trials": st.integers(1, 6), "seed": seeds, "split": st.sampled_from(list(CRITERIA))}
)


@pytest.mark.usefixtures("either_small_path")
class TestSmall:
    @each_run
    @settings(max_examples=25)
    @given(points(list(SHAPES), 16), st.data())
    def test_equals_the_trace_ties_included(self, method, kinds, X, draw):
        data = as_kind(X, draw.draw(st.sampled_from(kinds)))
        assert_same(hc.cluster(data, method), hc.trace(data, method).hierarchy)


@pytest.mark.parametrize("method", ["average", "weighted", "diana"])
def test_rounding_decides_no_tie_among_similarities_that_cancel(method):
    for tenths in np.random.default_rng(0).integers(-3, 4, (400, 28)):
        data = hc.Dataset.from_similarities(tenths / 10)
        traced = hc.trace(data, method).hierarchy
        assert hc.cluster(data, method).merges.tolist() == traced.merges.tolist()


@pytest.mark.parametrize("method", hc.METHODS)
def test_equals_the_trace_on_iris(method):
    assert_same(hc.cluster("iris", method), textbook(hc.load("iris"), method))


@given(points(["normal", *TIED], 20), bisecting_options, st.integers(1, 20))
def test_bisecting_equals_the_trace_with_any_options(X, options, k):
    data, k = as_kind(X, "euclidean"), min(k, len(X))
    traced = hc.trace(data, "bisecting", k=k, **options).hierarchy
    assert_same(hc.cluster(data, "bisecting", k=k, **options), traced)


@given(points(["normal", *TIED], 12), st.sampled_from([1.5, 2, 3]))
def test_ward_p_equals_the_trace_for_any_p(X, p):
    data = as_kind(X, "euclidean")
    assert_same(hc.cluster(data, "ward_p", p=p), textbook(data, "ward_p", p=p))


@given(points(TIED, 20))
def test_spanning_edges_are_kruskals(X):
    data = as_kind(X, "euclidean")
    added = [[i, j] for (i,), (j,) in (step.choice for step in hc.trace(data, "kruskal").steps)]
    assert spanning_edges(data)[0].tolist() == added


@pytest.mark.usefixtures("as_if_large")
class TestLarge:
    @each_run
    @settings(max_examples=25)
    @given(points(["normal", "far from zero", "heavy tails", "tiny", "huge"], 40), st.data())
    def test_equals_the_textbook_loop_without_ties(self, method, kinds, X, draw):
        data = as_kind(X, draw.draw(st.sampled_from(kinds)))
        if len(np.unique(data.condensed())) == len(data.condensed()):
            assert_same(hc.cluster(data, method), textbook(data, method))

    @given(points(["normal", *TIED], 40), bisecting_options, st.integers(1, 40))
    def test_bisecting_equals_the_textbook_loop(self, X, options, k):
        data, k = as_kind(X, "euclidean"), min(k, len(X))
        traced = hc.trace(data, "bisecting", k=k, **options).hierarchy
        assert_same(hc.cluster(data, "bisecting", k=k, **options), traced)

    @pytest.mark.parametrize("method", LINKAGES)
    @pytest.mark.parametrize("kind", ["euclidean", "distances"])
    @settings(max_examples=25)
    @given(points(list(SHAPES), 90))
    def test_replays_with_ties(self, method, kind, X):
        assert_replays(method, X, hc.cluster(as_kind(X, kind), method))

    @pytest.mark.parametrize("method", ["single", "centroid", "median", "ward"])
    @pytest.mark.parametrize("name", [*TIED, "outlier"])
    @pytest.mark.parametrize("features", [2, 6])
    def test_replays_across_rebuilds_of_the_k_d_tree(self, method, name, features):
        X = shape(name, 280, features)
        assert_replays(method, X, hc.cluster(X, method))


@pytest.mark.parametrize("method", LINKAGES)
@pytest.mark.parametrize(("name", "features"), [("normal", 2), ("heavy tails", 7), ("normal", 40)])
def test_equals_scipy_above_the_threshold(method, name, features):
    X = shape(name, 1500, features)
    for kind in ("euclidean", "distances"):
        tree = hc.cluster(as_kind(X, kind), method)
        np.testing.assert_allclose(tree.to_scipy(), linkage(X, method), rtol=1e-9)


@pytest.mark.parametrize("method", ["single", "average", "centroid", "median", "ward", "bisecting"])
@settings(max_examples=6)
@given(st.sampled_from(["normal", *TIED]), st.sampled_from([2, 12]), seeds)
def test_one_thread_and_two_give_the_same_bits(method, name, features, seed):
    X, trees = shape(name, 2100, features, seed), []
    for threads in ("1", "2", "5"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("NUMBA_NUM_THREADS", threads)
            tree = hc.cluster(X, method, **({"k": 9} if method == "bisecting" else {}))
        trees.append(tree.to_scipy().tobytes())
    assert len(set(trees)) == 1
