"""Ward's general procedure, and Ward_p."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy.cluster.hierarchy import linkage
from scipy.optimize import minimize_scalar
from sklearn.metrics import adjusted_rand_score

import hcteach as hc
from tests.oracles import sse, untied_points


@given(untied_points)
def test_the_squared_error_gives_wards_method(points):
    expected = linkage(points, "ward")
    for method in (
        hc.ward_procedure(sse),
        hc.ward_procedure(lambda D: np.square(D).sum() / (2 * len(D)), on="distances"),
    ):
        tree = hc.cluster(points, method)
        assert tree.merges.tolist() == expected[:, :2].tolist()
        assert tree.heights == approx(expected[:, 2] ** 2 / 2)


def test_the_largest_diameter_gives_complete_linkage():
    widest = hc.ward_procedure(
        lambda blocks: max(D.max() for D in blocks), on="distances", whole_partition=True
    )
    run = hc.trace("cities", widest)
    assert np.cumsum(run.heights).tolist() == hc.cluster("cities", "complete").heights.tolist()
    assert "to 996" in run.to_text()


def test_an_objective_must_give_a_number():
    with pytest.raises(ValueError, match="one finite number"):
        hc.cluster([1, 2, 4], hc.ward_procedure(lambda X: X))


def ward_p_cost(a, b, p):
    def centre_and_weights(X):
        centre = np.array(
            [
                minimize_scalar(lambda c, x=x: (abs(x - c) ** p).sum(), (-1, 1), tol=1e-12).x
                for x in X.T
            ]
        )
        D = (abs(X - centre) ** p).sum(axis=0) + 1e-4
        return centre, np.array([1 / ((Dv / D) ** (1 / (p - 1))).sum() for Dv in D])

    (ca, wa), (cb, wb) = centre_and_weights(a), centre_and_weights(b)
    return len(a) * len(b) / (len(a) + len(b)) * (((wa + wb) / 2) ** p * abs(ca - cb) ** p).sum()


@pytest.mark.parametrize("p", [1.5, 2, 3])
def test_ward_p_equals_its_definition(p):
    points = np.random.default_rng(3).normal(size=(7, 3))
    scaled = (points - points.mean(axis=0)) / np.ptp(points, axis=0)
    clusters = [(i,) for i in range(7)]
    for step in hc.trace(points, "ward_p", p=p).steps:
        pairs = combinations(clusters, 2)
        costs = {(a, b): ward_p_cost(scaled[list(a)], scaled[list(b)], p) for a, b in pairs}
        assert dict(step.options) == approx(costs, rel=1e-4)
        assert step.choice == min(costs, key=costs.get)
        clusters = step.clusters


@pytest.mark.parametrize(("name", "index"), [("iris", 0.90), ("wine", 0.65)])
def test_ward_p_on_real_data(name, index):
    data = hc.load(name)
    found = hc.cluster(data, "ward_p", p=2).cut(k=3)
    assert adjusted_rand_score(data.classes, found) == approx(index, abs=0.006)


def test_a_constant_feature_takes_no_weight():
    points = np.random.default_rng(0).normal(size=(8, 2))
    run = hc.trace(np.column_stack([points, np.full(8, 0.1)]), "ward_p")
    assert run.heights == approx(hc.cluster(points, "ward_p").heights)
    assert run.steps[-1].board.overlay.weights[tuple(range(8))][2] == 0
