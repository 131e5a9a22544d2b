"""Answers from the definitions, by brute force, and inputs to ask them about."""

from itertools import combinations

import numpy as np
from hypothesis import strategies as st

LINKAGES = ["single", "complete", "average", "weighted", "centroid", "median", "ward"]

seeds = st.integers(0, 2**32 - 1)
untied_points = st.builds(
    lambda seed, n, d: np.random.default_rng(seed).normal(size=(n, d)),
    seeds,
    st.integers(2, 14),
    st.integers(1, 4),
)
tied_points = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=9).map(
    lambda rows: np.array(rows, dtype=float)
)


def sse(points):
    return np.square(points - points.mean(axis=0)).sum()


def by_definition(linkage, points, a, b):
    """The distance between two clusters, each a dict from object to its weight 2^-depth."""
    A, B = points[list(a)], points[list(b)]
    wa, wb = np.array(list(a.values())), np.array(list(b.values()))
    between = np.linalg.norm(A[:, None] - B, axis=-1)
    return {
        "single": between.min(),
        "complete": between.max(),
        "average": between.mean(),
        "weighted": wa @ between @ wb,
        "centroid": np.linalg.norm(A.mean(axis=0) - B.mean(axis=0)),
        "median": np.linalg.norm(wa @ A - wb @ B),
        "ward": np.sqrt(max(0, 2 * (sse(np.vstack([A, B])) - sse(A) - sse(B)))),
    }[linkage]


def assert_greedy(linkage, points, tree):
    """Replay a tree: each merge must be a minimum by the definition, at the height it states."""
    clusters = {i: {i: 1.0} for i in range(len(points))}
    for node, ((left, right), height) in enumerate(
        zip(tree.merges.tolist(), tree.heights, strict=True), start=len(points)
    ):
        least = min(by_definition(linkage, points, *p) for p in combinations(clusters.values(), 2))
        a, b = clusters.pop(left), clusters.pop(right)
        np.testing.assert_allclose([by_definition(linkage, points, a, b), height], least, atol=1e-7)
        clusters[node] = {i: weight / 2 for i, weight in (a | b).items()}


def partition(numbers):
    """A cut written as ab|cd."""
    groups = {}
    for letter, number in zip("abcdefghijklmnopqrstuvwxyz", numbers, strict=False):
        groups[number] = groups.get(number, "") + letter
    return "|".join(groups.values())
