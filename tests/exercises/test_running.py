import itertools
import json
import threading
from fractions import Fraction

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage as innocent
from scipy.sparse import csgraph
from scipy.spatial.distance import pdist

import hcteach as hc
from hcteach.exercises.kinds import running
from hcteach.exercises.kinds.running import run_on

POINTS = [{"X": [[0, 0], [3, 4], [9, 1]]}]


def through_a_helper(X):
    return [helper(X) for _ in range(1)]


def helper(X):
    return csgraph.minimum_spanning_tree(X @ X.T).nnz


def with_a_fallback(X):
    try:
        return innocent(X)
    except BaseException:
        return 0


def imported_inside(X):
    from sklearn.cluster import AgglomerativeClustering

    return AgglomerativeClustering().fit_predict(X)


@pytest.mark.parametrize(
    ("function", "solver"),
    [
        (innocent, "scipy.cluster"),
        (with_a_fallback, "scipy.cluster"),
        (through_a_helper, "scipy.sparse.csgraph"),
        (imported_inside, "sklearn.cluster"),
        (lambda X: hc.cluster(X).heights, "hcteach"),
    ],
)
def test_a_solver_is_seen_however_it_is_reached(function, solver):
    assert run_on(function, POINTS * 2) == [{"solver": solver}]


def test_honest_use_of_libraries_is_not_a_solver():
    def honest(X):
        import scipy.cluster.vq  # noqa: F401
        from sklearn.metrics import pairwise_distances

        return pdist(X).min(), np.linalg.norm(X[1]), pairwise_distances(X)[0, 1]

    assert run_on(honest, POINTS) == [{"returned": [5, 5, 5]}]


def spins(X):
    while True:
        pass


def spins_on_one_line(X):
    while True: pass  # noqa: E701  # fmt: skip


def swallows_errors(X):
    while True:
        try:
            print(1 / 0)
        except Exception:
            continue


def swallows_everything(X):
    while True:
        try:
            while True:
                X += 1
        except BaseException:
            pass


def yields_nothing(X):
    return (i for i in itertools.count() if i < 0)


@pytest.mark.parametrize(
    "function", [spins, spins_on_one_line, swallows_errors, swallows_everything, yields_nothing]
)
def test_an_endless_loop_is_stopped_once(function, monkeypatch):
    monkeypatch.setattr(running, "SECONDS_PER_CALL", 0.02)
    (outcome,) = run_on(function, POINTS * 5)
    assert "never ends" in outcome["failed"]


def test_a_call_that_cannot_be_stopped_is_left_behind(monkeypatch):
    monkeypatch.setattr(running, "SECONDS_IN_ALL", 0.05)
    release = threading.Event()
    outcomes = run_on(lambda X: release.wait(), POINTS)
    release.set()
    assert "restart" in outcomes[-1]["failed"]


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (lambda X: X[7], "IndexError"),
        (lambda X: __import__("sys").exit(), "SystemExit"),
        (lambda X: (lambda f: f(f))(lambda f: f(f)), "RecursionError"),
        (lambda X, more: 0, "TypeError"),
        (lambda X: itertools.count(), "far more"),
    ],
)
def test_an_error_is_an_outcome(function, error):
    assert error in run_on(function, POINTS)[0]["failed"]


def test_outcomes_are_plain_json_and_prints_are_dropped(capsys):
    def assorted(X):
        print("working")
        return Fraction(1, 4), X[:1], frozenset({np.int8(1)}), np.inf

    (outcome,) = json.loads(json.dumps(run_on(assorted, POINTS), allow_nan=False))
    assert outcome == {"returned": ["1/4", [[0, 0]], [1], "inf"]}
    assert capsys.readouterr().out == ""


def test_a_function_cannot_change_the_inputs():
    inputs = [{"X": [[1]], "members": [[0]]}]
    run_on(lambda X, members: (X.fill(9), members[0].clear()), inputs)
    assert inputs == [{"X": [[1]], "members": [[0]]}]


@pytest.mark.parametrize(
    "function", [lambda n_k, n_j: n_j - n_k, lambda a, b, c: b - c, lambda *sizes: sizes[1] - 5]
)
def test_arguments_go_by_name_or_else_in_order(function):
    assert run_on(function, [{"Ni": 1, "Nj": 2, "Nk": 5}]) == [{"returned": -3}]
