import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from hcteach.exercises.kinds.goals import disagree, inverts
from hcteach.exercises.tie_breaks import every_run

CONSTRUCT = [id for id, exercise in hc.EXERCISES.items() if exercise.kind == "construct"]


def scattered(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


@given(st.integers(0, 10**6))
def test_disagreement_is_scipy_s(seed):
    X = scattered(seed, 5, 1)
    one, other = (cut_tree(linkage(X, method), 2) for method in ("single", "complete"))
    found = disagree("single", "complete")(hc.Dataset.from_points(X))
    assert found.score == (not np.array_equal(one, other))


@given(st.integers(0, 10**6))
def test_an_inversion_is_scipy_s(seed):
    X = np.array([[0, 0], [10, 0], [5, 9]]) + scattered(seed, 3, 2)
    first, second = linkage(X, "centroid")[:, 2]
    assert inverts("centroid")(hc.Dataset.from_points(X)).score == (second < first)


def test_every_order_of_equal_merges_is_run():
    assert len(list(every_run("average", hc.Dataset.from_distances([1] * 6)))) == 6 * 3


def test_a_disagreement_that_rests_on_a_tie_does_not_count():
    found = disagree("single", "complete")(hc.Dataset.from_points([0, 1, 2, 3]))
    assert found.score == 0 and "tie-break" in found.text


@pytest.mark.parametrize("id", CONSTRUCT)
def test_the_example_of_the_shape_does_not_earn_full_marks(id):
    problem = hc.problem(id, "ana")
    result = problem.check(eval(problem.example()))
    assert result.status != "malformed" and result.score <= 0.5


def test_slide_9_takes_distances_between_real_points_in_any_layout():
    points = [[1.4, 4.2], [-3, 0], [2, 0], [2.6, -1.6], [-4.4, 0], [3, 0]]
    D, problem = squareform(pdist(points)), hc.problem("nested-lecture-construct")
    assert linkage(points, "average")[:, :2].tolist() == [[2, 5], [1, 4], [3, 6], [0, 8], [7, 9]]
    frame = pd.DataFrame(D, index=list("123456"), columns=list("123456")).iloc[::-1]
    for answer in (D, np.tril(D), pdist(points), frame):
        assert problem.check(answer).score == 1
    D[0, 1] = D[1, 0] = 1.2
    result = problem.check(D)
    assert result.score == pytest.approx(1 / 5) and "Merge 2 goes wrong" in str(result)


def test_points_in_any_layout_moved_or_mirrored():
    problem = hc.problem("inversion-construct", "ana")
    model = problem.model_answer()
    X = np.array(list(model.values()))
    lower = {label.lower(): point for label, point in reversed(model.items())}
    for answer in (X, 7 - X, X[:, ::-1].tolist(), lower, pd.DataFrame(lower).T, pd.DataFrame(X)):
        assert problem.check(answer).score == 1
    result = problem.check(X * 1.5)
    assert result.score == 0.5 and "no pair closer" in str(result)


@pytest.mark.parametrize(
    ("id", "answer"),
    [
        ("inversion-construct", [1, 2, 3]),
        ("inversion-construct", [(0, 0), (0, 0), (1, 2)]),
        ("inversion-construct", {"A": (0, 0), "B": (1, 0), "Z": (0, 1)}),
        ("inversion-construct", {"$frame": 1}),
        ("inversion-construct", "a triangle"),
        ("inversion-construct", print),
        ("rule-inversion-construct", [[1], [2, -3]]),
        ("rule-inversion-construct", [[1], [2, ...]]),
        ("rule-inversion-construct", [[0], [2, 3]]),
        ("rule-inversion-construct", [1, 2, 3, 4]),
    ],
)
def test_what_is_not_such_data_gets_an_example(id, answer):
    problem = hc.problem(id, "ana")
    result = problem.check(answer)
    assert result.status == "malformed" and problem.example() in str(result)
