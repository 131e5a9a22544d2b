"""Students' functions are written here afresh, and break ties the other way from the models."""

import itertools
import json

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist, squareform
from sklearn.metrics import rand_score, silhouette_samples

import hcteach as hc
from hcteach.exercises.kinds import running
from hcteach.exercises.kinds.coding import Coding


def last_min(items, key):
    return min(reversed(list(items)), key=key)


def closest_pair(D):
    np.fill_diagonal(D, np.inf)
    return np.argwhere(np.equal(D, D.min()))[-1]


def agglomerate(D, method):
    clusters = [{i} for i in range(len(D))]

    def block(a, b):
        return D[np.ix_(list(a), list(b))]

    def error(c):
        return block(c, c).sum() / (2 * len(c))

    def distance(pair):
        a, b = pair
        if method == "ward":
            return 2 * (error(a | b) - error(a) - error(b))
        return {"single": np.min, "complete": np.max, "average": np.mean}[method](block(a, b))

    while len(clusters) > 1:
        a, b = last_min(itertools.combinations(clusters, 2), distance)
        yield a | b, distance((a, b))
        clusters = [c for c in clusters if c not in (a, b)] + [a | b]


def diana_split(D):
    rest = set(range(len(D)))
    group = {last_min(sorted(rest), lambda i: -D[i].sum())}

    def loss(i):
        return D[i, list(group)].mean() - D[i, list(rest - group - {i})].mean()

    while len(rest - group) > 1 and loss(best := last_min(sorted(rest - group), loss)) < 0:
        group.add(best)
    return rest - group, group


def bisect(X, starts):
    centres = X[starts]
    for _ in range(30):
        second = np.diff(cdist(X, centres), axis=1)[:, 0] <= 0
        centres = [X[~second].mean(axis=0), X[second].mean(axis=0)]
    return np.flatnonzero(second), np.flatnonzero(~second)


def prim(D):
    source = dict.fromkeys(range(1, len(D)), 0)
    while source:
        new, _ = last_min(source.items(), D.__getitem__)
        yield new, source.pop(new)
        source |= {j: new for j in source if D[j, new] <= D[j, source[j]]}


def kruskal(D):
    trees, edges = hierarchy.DisjointSet(range(len(D))), itertools.combinations(range(len(D)), 2)
    return np.array([e for e in sorted(edges, key=lambda e: (D[e], -e[0])) if trees.merge(*e)])


def neighbour_chain(D, start):
    chain = [start]
    np.fill_diagonal(D, np.inf)
    while len(chain) < 2 or D[chain[-1], chain[-2]] > D[chain[-1]].min():
        chain.append(np.flatnonzero(D[chain[-1]] == D[chain[-1]].min())[-1])
    return tuple(chain)


def ward_cost(A, B):
    return len(A) * len(B) / (len(A) + len(B)) * np.linalg.norm(A.mean(0) - B.mean(0)) ** 2


def feature_weights(dispersions, p):
    tightness = np.array(dispersions, dtype=float) ** (-1 / (p - 1))
    return tightness / tightness.sum()


def ultrametric_gap(D):
    sides = (
        sorted([D[a, b], D[a, c], D[b, c]]) for a, b, c in itertools.combinations(range(len(D)), 3)
    )
    return max((longest - middle for _, middle, longest in sides), default=0)


HONEST = {
    "closest-pair-code": closest_pair,
    "agglomerate-code": agglomerate,
    "splinter-split-code": diana_split,
    "bisection-code": bisect,
    "prim-code": prim,
    "kruskal-code": kruskal,
    "chain-code": neighbour_chain,
    "ward-cost-code": ward_cost,
    "feature-weights-code": feature_weights,
    "ultrametric-code": ultrametric_gap,
    "group-average-code": lambda D, one, other: D[np.ix_(one, other)].mean(),
}


@pytest.mark.parametrize("id", HONEST)
def test_another_right_function_earns_full_marks(id, students):
    for student in range(students):
        result = hc.problem(id, student).check(HONEST[id])
        assert result.score == 1, (student, result)


@pytest.mark.parametrize(
    ("id", "oracle"),
    [
        ("rand-index-code", rand_score),
        ("silhouette-code", lambda D, labels: silhouette_samples(D, labels, metric="precomputed")),
    ],
)
def test_scikit_learn_agrees_with_the_model_but_earns_nothing(id, oracle):
    problem = hc.problem(id, "ana")
    outputs = [oracle(*running.arguments(case).values()) for case in problem.inputs]
    honest = {running.OUTCOMES: [{"returned": np.asarray(o).tolist()} for o in outputs]}
    assert problem.check_json(honest).score == 1
    assert problem.check(oracle).mistakes == ("ready-made-solver",)
    assert problem.check(honest).status == "malformed"


@pytest.mark.parametrize(
    ("id", "function"),
    [
        ("agglomerate-code", lambda D, method: hierarchy.linkage(squareform(D), method)),
        ("kruskal-code", lambda D: np.argwhere(minimum_spanning_tree(D).toarray())),
    ],
)
def test_a_solver_earns_nothing_and_graded_mode_says_so(id, function):
    problem = hc.problem(id, "ana")
    assert problem.check(function).score == 0
    assert "calls scipy" in str(problem.check_form(function))


def nearest_neighbour_walk(D):
    path = [0]
    while len(path) < len(D):
        path.append(last_min(set(range(len(D))) - set(path), lambda j: D[path[-1], j]))
    return itertools.pairwise(path)


@pytest.mark.parametrize(
    ("id", "function", "mistake"),
    [
        ("prim-code", nearest_neighbour_walk, "prim-newest-vertex"),
        ("ward-cost-code", lambda A, B: (2 * ward_cost(A, B)) ** 0.5, "ward-scales"),
        ("closest-pair-code", lambda D: divmod(D.argmin(), len(D)), "diagonal-included"),
        ("upgma-update-code", lambda a, b, m, n: np.mean([a, b]), "wpgma-for-upgma"),
        ("upgma-update-code", lambda a, b, m, n: a * b, None),
        ("closest-pair-code", lambda D: (0, 1), None),
    ],
)
def test_a_bug_written_another_way_is_named_and_none_is_guessed(id, function, mistake, students):
    for student in range(students):
        result = hc.problem(id, student).check(function)
        assert result.score <= 0.5 and result.mistakes == tuple(filter(None, [mistake]))


def test_the_smallest_failing_input_is_shown_as_a_call_that_runs():
    def closest(D):
        return closest_pair(D) if len(D) < 4 else (0, 0)

    call = hc.problem("closest-pair-code", "ana").check(closest).feedback[1].text
    assert eval(call, {"np": np, "closest_pair": lambda D: D.shape}) == (4, 4)


def test_a_chain_that_circles_on_a_tie_is_stopped(monkeypatch):
    def circling(D, start):
        chain = [start]
        while len(chain) < 3 or chain[-1] != chain[-3]:
            others = [(chain[-1] + step) % len(D) for step in range(1, len(D))]
            chain.append(min(others, key=lambda j: D[chain[-1], j]))
        return chain[:-1]

    monkeypatch.setattr(running, "SECONDS_PER_CALL", 0.1)
    result = hc.problem("chain-code", "ana").check(circling)
    assert 0 < result.score < 0.5 and "never ends" in str(result)


@pytest.mark.parametrize("body", ["...", "pass", "'Doc.'", "'Doc.'\n    ...", "return None"])
def test_an_empty_body_is_a_blank(body):
    exec(f"def unwritten(D):\n    {body}", names := {})
    assert hc.problem("closest-pair-code").check(names["unwritten"]).status == "not attempted"


def test_a_type_hint_that_was_never_imported_costs_no_mark():
    def hinted(D: Matrix) -> Pair:  # noqa: F821
        return closest_pair(D)

    assert hc.problem("closest-pair-code").check(hinted).score == 1


def test_a_missing_return_is_not_a_blank():
    def forgetful(D):
        closest_pair(D)

    def unwritten(D):
        raise NotImplementedError

    problem = hc.problem("closest-pair-code")
    assert "yours returned None" in str(problem.check(forgetful))
    assert problem.check(unwritten).status == "not attempted"
    assert "IndexError" in str(problem.check_form(lambda D: D[99]))


CODE = [id for id, exercise in hc.EXERCISES.items() if id.endswith("-code")]
NONSENSE = [None, "text", -1, 1e300, [], [[]], [[0, 0]], [[-1, 99], 0.5], {"a": 1}, [None, "inf"]]


@pytest.mark.parametrize("id", CODE)
def test_outputs_of_any_shape_get_feedback(id):
    problem = hc.problem(id, "ana")
    assert json.loads(json.dumps(problem.inputs)) == problem.inputs
    assert problem.inputs != hc.problem(id, "bruno").inputs
    for shift in (0, 5):
        outputs = itertools.islice(itertools.cycle(NONSENSE), shift, shift + len(problem.inputs))
        result = problem.check_json({running.OUTCOMES: [{"returned": o} for o in outputs]})
        assert result.score < 0.15 and result.mistakes == ()


def test_a_bug_that_edits_nothing_is_refused():
    with pytest.raises(ValueError, match="not in the model"):
        Coding("?", model="def f(x): return x", inputs=[{"x": 1}], bugs={"b": {"y": "z"}})
