"""Ward_p (de Amorim, 2015): Ward's idea with the Lp norm, and feature weights for each cluster."""

import math
from collections.abc import Iterator
from functools import cache, partial
from numbers import Real
from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats, Numbers, show, tied
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.matrices import check_matrix_fits
from hcteach.data.scale import Scale
from hcteach.kernels.progress import Report, share_of
from hcteach.kernels.square import Tree, merge_closest
from hcteach.methods.agglomeration import Merge, agglomerate, merged, with_new_row
from hcteach.methods.sizes import exact_coordinates
from hcteach.steps import Board, Choose, Method, Overlay, Quantity, Step, Working

MAX_P = 20
_HALVINGS = 56  # enough to find a centre in [-1, 1] to the last bit


class Profile(NamedTuple):
    """A cluster's size, centre and feature weights; or those of many clusters, stacked."""

    size: Floats
    centre: Floats
    weights: Floats


def range_scaled(points: Floats) -> Floats:
    """Each feature as (x - mean)/range. A constant one would take all the weight, so it goes."""
    varies = _varies(points)
    if not varies.any():
        return np.zeros((len(points), 1))
    shifted, _ = exact_coordinates(points[:, varies])
    shifted = shifted - shifted.min(axis=0)
    return np.asarray((shifted - shifted.mean(axis=0)) / shifted.max(axis=0))


def _varies(points: Floats) -> Numbers:
    return ~tied(points.min(axis=0), points.max(axis=0))


def minkowski_centre(points: Floats, p: float) -> Floats:
    """For each feature, the c that minimises Σ|x - c|^p, by bisection on its slope."""
    if p == 2 or len(points) <= 2:
        return points[0] + (points - points[0]).sum(axis=0) / len(points)  # exact for copies
    low, high = points.min(axis=0), points.max(axis=0)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        offsets = points - middle
        too_low = (np.sign(offsets) * np.abs(offsets) ** (p - 1)).sum(axis=0) > 0
        low, high = np.where(too_low, middle, low), np.where(too_low, high, middle)
    return np.asarray((low + high) / 2)


def profile(points: Floats, p: float, epsilon: float) -> Profile:
    """Weigh each feature by how tightly the cluster's points agree on it."""
    centre = minkowski_centre(points, p)
    dispersion = (np.abs(points - centre) ** p).sum(axis=0) + epsilon
    tightness = (dispersion.min() / dispersion) ** (1 / (p - 1))
    return Profile(np.array(len(points), dtype=float), centre, tightness / tightness.sum())


def merge_costs(one: Profile, others: Profile, p: float) -> Floats:
    """NaNb/(Na+Nb) Σv ((wav + wbv)/2)^p |cav - cbv|^p, from one cluster to each of the others."""
    gaps = (one.weights + others.weights) / 2 * np.abs(one.centre - others.centre)
    return np.asarray(one.size * others.size / (one.size + others.size) * (gaps**p).sum(axis=-1))


def _checked_points(data: Dataset, p: float, epsilon: float) -> Floats:
    if not isinstance(p, Real) or not 1 < p <= MAX_P:
        raise ValueError(f"p must be a number above 1 and at most {MAX_P}, not {p!r}.")
    if not isinstance(epsilon, Real) or not 0 < epsilon < math.inf:
        raise ValueError(f"epsilon must be a small positive number, not {epsilon!r}.")
    check_matrix_fits(len(data))
    return range_scaled(data.euclidean_points("Ward_p"))


def _singletons(points: Floats) -> Profile:
    """Stored by feature, so that sums over the features run along the clusters."""
    centres = points.copy(order="F")
    return Profile(np.ones(len(points)), centres, np.full_like(centres, 1 / points.shape[1]))


def _first_costs(singletons: Profile, p: float, report: Report) -> Floats:
    count = len(singletons.size)
    matrix = np.empty((count, count))
    for i in range(count):
        one, later = (Profile(*(v[rows] for v in singletons)) for rows in (i, slice(i, None)))
        matrix[i, i:] = matrix[i:, i] = merge_costs(one, later, p)
        report(1 - (1 - i / count) ** 2)
    return matrix


def ward_p(
    data: Dataset, choose: Choose, *, p: float = 2.0, epsilon: float = 1e-4
) -> Iterator[Step]:
    """The steps of Ward_p. ``epsilon`` is added to each dispersion, so that none is zero."""
    points = _checked_points(data, p, epsilon)

    @cache
    def profile_of(cluster: Cluster) -> Profile:
        return profile(points[list(cluster)], p, epsilon)

    def stacked(clusters: tuple[Cluster, ...]) -> Profile:
        return Profile(*map(np.array, zip(*map(profile_of, clusters), strict=True)))

    def update(matrix: Numbers, clusters: tuple[Cluster, ...], j: int, k: int) -> Numbers:
        after = merged(clusters, j, k)
        row = merge_costs(profile_of(after[j]), stacked(after), p)
        return with_new_row(matrix, j, k, np.delete(row, j))

    def board(merge: Merge) -> Board:
        after = merged(merge.clusters, merge.j, merge.k)
        return _board(data, merge, {c: profile_of(c).weights for c in after if len(c) > 1})

    matrix = _first_costs(_singletons(points), p, lambda share: None)
    for merge in agglomerate(matrix, update, choose):
        yield merge.step(merge.score, partial(board, merge))


def ward_p_tree(data: Dataset, report: Report, *, p: float, epsilon: float) -> Tree:
    """The tree of `ward_p`, without a search of the whole matrix at each merge."""
    points = _checked_points(data, p, epsilon)
    profiles, rows = _singletons(points), np.arange(len(points))  # each object's cluster
    matrix, live = _first_costs(profiles, p, share_of(report, 0, 0.4)), rows.copy()

    def new_row(j: int, k: int) -> Floats:
        nonlocal profiles, live
        rows[rows == k] = j
        union, place = profile(points[rows == j], p, epsilon), live.searchsorted(j)
        for stacked, own in zip(profiles, union, strict=True):
            stacked[place] = own
        if k % 32 == 0:  # now and then, drop the clusters that are gone
            kept = rows[live] == live
            profiles, live = Profile(*(np.asfortranarray(v[kept]) for v in profiles)), live[kept]
        row = np.empty(len(points))
        row[live] = merge_costs(union, profiles, p)
        return row

    return merge_closest(matrix, new_row, share_of(report, 0.4, 1))


def _board(data: Dataset, merge: Merge, weights: dict[Cluster, Floats]) -> Board:
    varies = _varies(data.euclidean_points("Ward_p"))
    for cluster, of_varying in weights.items():
        weights[cluster] = np.zeros(len(varies))
        weights[cluster][varies] = of_varying
    left, right = (data.name(merge.clusters[row]) for row in (merge.j, merge.k))
    heaviest = np.argsort(-weights[merge.union].round(12), kind="stable")[:4]
    listed = ", ".join(f"{data.features[v]} {weights[merge.union][v]:.2f}" for v in heaviest)
    workings = []
    for i, cost in merge.new_row().items():
        other, na, nb = merge.clusters[i], len(merge.clusters[i]), len(merge.union)
        weighted_gap = Quantity(cost * (na + nb) / (na * nb))
        name = f"cost({data.name(other)}, {data.name(merge.union)})"
        expression = (f"{na}·{nb}/({na} + {nb}) · ", weighted_gap)
        workings.append(Working(name, expression, cost, tuple(sorted((other, merge.union)))))
    return Board(
        merge.table(data, "Weighted merge costs"),
        f"Merge {left} and {right} at a cost of {show(merge.score)}. Their weights: {listed}.",
        tuple(workings),
        Overlay(weights=weights),
    )


WARD_P = Method(
    "ward_p",
    "Ward_p",
    "Ward's merge cost with powers p for squares, and feature weights that each cluster sets.",
    ward_p,
    scale=lambda data: Scale("weighted merge cost"),
    needs_points=True,
    preface=lambda data: (
        "Each feature is first scaled as (x - mean)/range. Merging j and k costs Nj·Nk/(Nj + Nk) "
        "times the sum, over the features, of (their mean weight · gap between their centres)^p.",
    ),
)
