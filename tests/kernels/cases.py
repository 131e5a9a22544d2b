"""Awkward inputs, and a replay that checks a tree of a few hundred objects merge by merge."""

import numpy as np
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from tests.oracles import seeds

SHAPES = {
    "normal": lambda rng, n, d: rng.normal(size=(n, d)),
    "grid": lambda rng, n, d: rng.integers(0, 1 + max(1, round(n ** (1 / d))), (n, d)) * 1.0,
    "decimals": lambda rng, n, d: 1000 + rng.integers(0, 12, (n, d)) / 10,
    "duplicates": lambda rng, n, d: rng.normal(size=(5, d))[rng.integers(0, 5, n)],
    "one point": lambda rng, n, d: np.full((n, d), np.pi),
    "chain": lambda rng, n, d: np.outer(np.arange(n) ** 2, np.ones(d)),
    "far from zero": lambda rng, n, d: 1e9 + rng.normal(size=(n, d)),
    "outlier": lambda rng, n, d: np.vstack([rng.normal(size=(n - 1, d)), np.full(d, 1e30)]),
    "heavy tails": lambda rng, n, d: rng.standard_cauchy((n, d)),
    "tiny": lambda rng, n, d: 1e-45 * rng.normal(size=(n, d)),
    "huge": lambda rng, n, d: 1e45 * rng.normal(size=(n, d)),
}


def shape(name, n, d, seed=0):
    return SHAPES[name](np.random.default_rng(seed), n, d)


def points(names, most):
    features = st.sampled_from([1, 2, 3, 5, 9, 33])
    return st.builds(shape, st.sampled_from(names), st.integers(2, most), features, seeds)


def as_kind(X, kind):
    """The points as each kind of input."""
    if kind in ("euclidean", "sqeuclidean", "cityblock"):
        return hc.Dataset.from_points(X, metric=kind, allow_square=True)
    if kind == "similarities":
        return hc.Dataset.from_similarities(1 - pdist(X))
    squared = kind == "squared"
    return hc.Dataset.from_distances(pdist(X) ** (1 + squared), squared=squared)


def textbook(data, method, **options):
    return hc.trace(data.in_floats(), method, **options).hierarchy


def assert_same(tree, expected):
    assert tree.merges.tolist() == expected.merges.tolist()
    np.testing.assert_allclose(tree.heights, expected.heights, rtol=1e-9)
    assert (tree.scale, tree.unsplit) == (expected.scale, expected.unsplit)


def assert_replays(method, X, tree):
    """Each merge must be a minimum, at its stated height. The updates are SciPy's documented."""
    X = X - X[0] if np.abs(X).min() > 999 else X
    D, sizes = squareform(pdist(X)), np.ones(len(X))
    rows, live = list(range(len(X))), np.ones(len(X), dtype=bool)
    for (left, right), height in zip(tree.merges, tree.heights, strict=True):
        j, k = rows[left], rows[right]
        among = D[live][:, live] + np.diag(np.full(live.sum(), np.inf))
        assert live[j] and live[k]
        np.testing.assert_allclose([D[j, k], height], among.min(), rtol=1e-8)
        a, b, h, m, n = D[j], D[k], D[j, k], sizes[j], sizes[k]
        with np.errstate(invalid="ignore"):  # the rows that are gone hold nonsense
            D[j] = D[:, j] = {
                "single": np.minimum(a, b),
                "complete": np.maximum(a, b),
                "average": (m * a + n * b) / (m + n),
                "weighted": (a + b) / 2,
                "centroid": np.sqrt((m * a**2 + n * b**2) / (m + n) - m * n * (h / (m + n)) ** 2),
                "median": np.sqrt(a**2 / 2 + b**2 / 2 - h**2 / 4),
                "ward": np.sqrt(
                    ((sizes + m) * a**2 + (sizes + n) * b**2 - sizes * h**2) / (sizes + m + n)
                ),
            }[method]
        sizes[j], live[k], D[j, j] = m + n, False, 0
        rows.append(j)
    if method not in ("centroid", "median"):
        assert not tree.inversions
