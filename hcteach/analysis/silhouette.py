"""Rousseeuw's silhouette: how much nearer each object is to its own cluster than to the next."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
lazy from scipy.spatial.distance import cdist

from hcteach.core.arithmetic import Floats, Integers
from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import UndefinedError, number_by_appearance

MAX_SILHOUETTE_OBJECTS = 100_000
"""Every pair is measured, so the time grows with the square of this."""

_BLOCK = 2**18  # distances held at once: few enough to stay in the processor's cache
_FITTED_METRICS = ("seuclidean", "se", "s", "mahalanobis", "mahal", "mah")


def silhouette(data: Any, clusters: Any) -> float:
    """The mean silhouette of a partition: near 1 if clusters are well apart, near 0 if they touch.

    An object's silhouette is (b - a) / max(a, b), where a is its mean distance to the rest of its
    cluster and b that to the nearest other cluster. An object alone in its cluster scores 0.
    Distances are those of `Dataset.distances`.

    Parameters
    ----------
    clusters
        A number or a name per object, such as ``tree.cut(k=3)``.

    Examples
    --------
    >>> round(silhouette([0, 1, 9, 10], [0, 0, 1, 1]), 4)
    0.8885
    """
    return float(silhouettes(data, [clusters]).mean())


def silhouettes(data: Any, partitions: Sequence[Any]) -> Floats:
    """Each object's silhouette, with a row per partition. Distances are measured once for all."""
    data = as_dataset(data)
    if len(data) > MAX_SILHOUETTE_OBJECTS:
        raise ValueError(
            f"The silhouette measures every pair, so its limit is {MAX_SILHOUETTE_OBJECTS:,} "
            f"objects, and this data has {len(data):,}. Use data.sample(10_000)."
        )
    numbers = np.array([_checked(clusters, len(data)) for clusters in partitions])
    # Objects that share a cluster in every partition form a run, whose distances are summed once.
    order = np.lexsort(numbers[::-1])
    numbers = numbers[:, order]
    starts = np.flatnonzero(np.diff(numbers, prepend=-1).any(axis=0))
    scores = np.empty(numbers.shape)
    for rows, distances in _distance_blocks(data, order):
        to_runs = np.add.reduceat(distances, starts, axis=1)
        for score, partition in zip(scores, numbers, strict=True):
            score[order[rows]] = _scores(to_runs, partition[starts], partition, rows)
    return scores


def _checked(clusters: Any, count: int) -> Integers:
    if np.shape(clusters) != (count,):
        raise ValueError(
            f"clusters needs one entry for each of the {count} objects, such as tree.cut(k=2)."
        )
    numbers = number_by_appearance(clusters)
    if not 1 < numbers.max() + 1 < count:
        raise UndefinedError(
            "The silhouette is undefined: it needs at least two clusters, and fewer clusters than "
            f"objects. Here there are {numbers.max() + 1} and {count}."
        )
    return numbers


def _scores(to_runs: Floats, run_clusters: Integers, partition: Integers, rows: slice) -> Floats:
    sizes, own = np.bincount(partition), partition[rows]
    by_cluster = np.argsort(run_clusters, kind="stable")
    firsts = np.searchsorted(run_clusters[by_cluster], np.arange(len(sizes)))
    totals = np.add.reduceat(to_runs[:, by_cluster], firsts, axis=1)
    each = np.arange(len(own))
    within = totals[each, own] / np.maximum(sizes[own] - 1, 1)
    totals[each, own] = np.inf
    nearest = (totals / sizes).min(axis=1)
    larger = np.maximum(within, nearest)
    is_defined = (sizes[own] > 1) & (larger > 0)
    return np.divide(nearest - within, larger, out=np.zeros(len(own)), where=is_defined)


def _distance_blocks(data: Dataset, order: Integers) -> Iterator[tuple[slice, Floats]]:
    """The distance matrix with its objects in this order, a few rows at a time."""
    count, height = len(data), max(1, _BLOCK // len(data))
    blocks = [slice(start, start + height) for start in range(0, count, height)]
    if data.points is None or data.metric in _FITTED_METRICS:
        matrix = data if data.points is None else Dataset(data.scale, pairs=data.condensed())
        for rows in blocks:
            yield rows, data.scale.as_distance(matrix.pairs_between(order[rows, None], order))
        return
    points = data.points[order]
    if data.metric == "euclidean" and count * points.size <= _BLOCK:  # spares importing SciPy
        yield blocks[0], np.linalg.norm(points[:, None] - points, axis=-1)
        return
    for rows in blocks:
        distances = cdist(points[rows], points, data.metric)
        if np.isnan(distances.sum()):
            data.condensed()  # raises the error that names the pair
        yield rows, distances
