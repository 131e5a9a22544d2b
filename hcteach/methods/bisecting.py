"""Bisecting k-means: split the worst cluster by the best of several 2-means runs."""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from hcteach.core.arithmetic import (
    Floats,
    Number,
    Numbers,
    root,
    show_with_decimal,
    whole_number,
)
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.scale import Scale
from hcteach.kernels.two_means import two_means
from hcteach.methods.division import divided, select, split_heading, splittable
from hcteach.methods.lloyd import squared_error, squared_offsets
from hcteach.methods.refinement import centres_overlay, refinement
from hcteach.methods.sizes import exact_coordinates
from hcteach.steps import (
    Board,
    Choose,
    Decision,
    Join,
    Method,
    Option,
    Step,
    Table,
    Working,
    as_option,
)
from hcteach.steps.board import MOST_TERMS, added_up

MAX_TRIALS = 1000
SSE_IN_WORDS = "A cluster's SSE is the sum of the squared distances from its objects to their mean."
_TITLE = "Bisecting k-means"


def diameter(points: Numbers) -> Number:
    """The largest distance between two of the points."""
    offsets = (points - points[0]).astype(float)
    radii = np.linalg.norm(offsets - offsets.mean(axis=0), axis=1)
    order = np.argsort(-radii)
    offsets, radii, end, longest = offsets[order], radii[order], 0, 0.0
    for i, radius in enumerate(radii.tolist()):
        # Two points are no farther apart than their distances from the mean add up to.
        differences = offsets[i + 1 : np.count_nonzero(radii > longest - radius)] - offsets[i]
        if not len(differences):
            break
        if (length := np.einsum("if,if->i", differences, differences).max() ** 0.5) > longest:
            end, longest = i, length
    return root(max(np.square(points - points[order[end]]).sum(axis=1).tolist()))


CRITERIA: Mapping[str, tuple[str, Callable[[Numbers], Number]]] = {
    "sse": ("SSE", squared_error),
    "mean_sse": ("SSE per object", lambda points: squared_error(points) / len(points)),
    "diameter": ("diameter", diameter),
    "size": ("size", lambda points: Fraction(len(points))),
}
"""The ways to choose the cluster to split: the one with most of this measure."""


class Trial(NamedTuple):
    """One run of 2-means: the two objects that were its first centres, and where it ended."""

    starts: tuple[int, int]
    halves: Option
    errors: tuple[Number, Number]


def random_draws(trials: int, seed: int) -> Floats:
    """Two uniform numbers per trial. Every split reuses them, so none depends on the order."""
    generator = random.Random(seed)  # unlike NumPy's, its stream is promised not to change
    return np.array([(generator.random(), generator.random()) for _ in range(trials)])


def check_options(count: int, trials: int, seed: int, split: str, k: int | None) -> None:
    """Refuse options that are out of range for ``count`` objects."""
    whole_number(trials, "trials", 1, MAX_TRIALS)
    whole_number(seed, "seed", 0)
    if k is not None:
        whole_number(k, "k", 1, count)
    if split not in CRITERIA:
        raise ValueError(f"split must be one of {', '.join(CRITERIA)}, not {split!r}.")


def bisecting(
    data: Dataset,
    choose: Choose,
    *,
    trials: int = 5,
    seed: int = 0,
    split: Literal["sse", "mean_sse", "diameter", "size"] = "sse",
    k: int | None = None,
    refine: bool = False,
) -> Iterator[Step]:
    """The steps of bisecting k-means. A height is the SSE of the cluster that was split.

    Parameters
    ----------
    trials, seed
        How many runs of 2-means each split tries, and the seed of their starting points.
    split
        Which cluster to split: that with the largest ``"sse"``, ``"mean_sse"``, ``"diameter"``
        or ``"size"``.
    k
        Stop at this many clusters. By default, go on to single objects.
    refine
        After stopping at k, go on with k-means from these clusters. Its moves are steps, but
        they are no part of the tree.
    """
    check_options(len(data), trials, seed, split, k)
    if refine and k is None:
        raise ValueError("refine improves one partition, so it needs k, the number of clusters.")
    points, draws = data.working_points(_TITLE), random_draws(trials, int(seed))
    floats, _ = exact_coordinates(data.euclidean_points(_TITLE))
    measure, score = CRITERIA[split]
    clusters: tuple[Cluster, ...] = (tuple(range(len(data))),)
    errors = {clusters[0]: squared_error(points)}
    scores: dict[Cluster, Number] = {}
    while len(clusters) < (k or len(data)):
        worst, *others = candidates = splittable(clusters)
        if others:
            scores = {c: scores[c] if c in scores else score(points[list(c)]) for c in candidates}
            step = select(data, clusters, scores, measure, choose)
            (worst,) = step.choice
            yield step
        tried = _trials(points, floats, worst, draws)
        decision = Decision.among("Which trial is kept?", {t.halves: sum(t.errors) for t in tried})
        choice = choose(decision)
        kept = next(trial for trial in tried if trial.halves == choice)
        clusters, join = divided(clusters, choice), Join(choice[0], choice[1], errors[worst])
        errors = {c: e for c, e in errors.items() if c != worst}
        errors.update(zip(choice, kept.errors, strict=True))
        explain = partial(_split_board, data, points, tried, kept, join.height, errors)
        yield Step(
            "split",
            decision,
            choice,
            clusters,
            explain,
            join,
            errors if len(clusters) == k else None,
        )
    if k == 1 < len(data):
        yield _left_whole(data, errors, choose)
    if refine:
        yield from refinement(data, points, clusters, choose)


def _left_whole(data: Dataset, errors: Mapping[Cluster, Number], choose: Choose) -> Step:
    """The only step for k = 1, which has no split to carry the height of the whole."""
    step = select(data, tuple(errors), errors, "SSE", choose)
    board = replace(step.board, says="With k = 1, all the objects stay in one cluster.")
    return replace(step, explain=lambda: board, unsplit=errors)


def _trials(points: Numbers, floats: Floats, cluster: Cluster, draws: Floats) -> list[Trial]:
    runs, tried = two_means(floats[list(cluster)], draws), []
    errors: dict[Option, tuple[Number, Number]] = {}
    for (first, second), sides in zip(runs.starts.tolist(), runs.sides, strict=True):
        halves = as_option(*(np.array(cluster)[sides == side].tolist() for side in (0, 1)))
        if halves not in errors:
            errors[halves] = (
                squared_error(points[list(halves[0])]),
                squared_error(points[list(halves[1])]),
            )
        tried.append(Trial((cluster[first], cluster[second]), halves, errors[halves]))
    return tried


def _split_board(
    data: Dataset,
    points: Numbers,
    tried: list[Trial],
    kept: Trial,
    height: Number,
    errors: Mapping[Cluster, Number],
) -> Board:
    rows = [
        (
            split_heading(data, trial.halves, f"{number}: "),
            [", ".join(data.labels[start] for start in trial.starts), sum(trial.errors)],
        )
        for number, trial in enumerate(tried, start=1)
    ]
    left, right = map(data.name, kept.halves)
    return Board(
        Table.listing("Trials of 2-means", ["started from", "SSE"], rows),
        f"Split {left} from {right}. Their SSE falls from {show_with_decimal(height)}, which is "
        f"the height, to {show_with_decimal(sum(kept.errors))}.",
        tuple(_error(data, points, half, errors[half]) for half in kept.halves if len(half) > 1),
        centres_overlay(data, errors),
    )


def _error(data: Dataset, points: Numbers, cluster: Cluster, error: Number) -> Working:
    """An SSE as the sum of each object's squared distance to the mean, if they are few."""
    squares = squared_offsets(points[list(cluster)]).sum(axis=1).tolist()
    terms = added_up(squares) if len(squares) <= MOST_TERMS else ()
    return Working(f"SSE({data.name(cluster)})", terms, error, (cluster,))


BISECTING = Method(
    "bisecting",
    _TITLE,
    "Split the worst cluster in two by the best of several runs of 2-means.",
    bisecting,
    scale=lambda data: Scale("SSE of the cluster"),
    aliases=("bisecting_kmeans",),
    needs_points=True,
    preface=lambda data: [SSE_IN_WORDS],
)
