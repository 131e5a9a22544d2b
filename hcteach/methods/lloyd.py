"""Lloyd's k-means iteration, which refines the cut of a hierarchy."""

from collections.abc import Iterator

import numpy as np

from hcteach.core.arithmetic import TOLERANCE, Floats, Integers, Number, Numbers
from hcteach.kernels.two_means import MAX_ROUNDS


def squared_error(points: Numbers) -> Number:
    """The sum of squared distances from the points to their mean: their SSE.

    >>> squared_error(np.array([[0.0], [4.0]]))
    8.0
    """
    return np.asarray(squared_offsets(points).sum()).item()


def squared_offsets(points: Numbers) -> Numbers:
    """The square of each coordinate's distance from its mean."""
    offsets = points - points[0]  # so that copies of one point give exactly 0
    offsets -= offsets.sum(axis=0) / len(points)
    offsets *= offsets
    return offsets


def cluster_means(points: Floats, numbers: Integers) -> Floats:
    """The mean of cluster 0, of cluster 1, and so on."""
    sums = np.column_stack([np.bincount(numbers, weights=feature) for feature in points.T])
    return np.asarray(sums / np.bincount(numbers)[:, None])


def squared_distances(points: Floats, centres: Floats) -> Floats:
    """From each point (rows) to each centre (columns)."""
    return np.column_stack([np.square(points - centre).sum(axis=1) for centre in centres])


def lloyd(points: Floats, numbers: Integers) -> Iterator[Integers]:
    """From a cluster number per point, each better assignment in turn, until no point moves.

    A point moves only to a mean that is strictly nearer than its own, and no cluster empties.
    """
    everyone = np.arange(len(points))
    for _ in range(MAX_ROUNDS):
        distances = squared_distances(points, cluster_means(points, numbers))
        is_nearest = distances <= distances.min(axis=1, keepdims=True) * (1 + TOLERANCE)
        proposed = np.where(is_nearest[everyone, numbers], numbers, is_nearest.argmax(axis=1))
        while not (sizes := np.bincount(proposed, minlength=distances.shape[1])).all():
            emptied = sizes.argmin()
            members = np.flatnonzero(numbers == emptied)
            proposed[members[distances[members, emptied].argmin()]] = emptied
        if np.array_equal(proposed, numbers):
            return
        numbers = proposed
        yield numbers


def converged(points: Floats, numbers: Integers) -> Integers:
    """The last assignment of `lloyd`."""
    for better in lloyd(points, numbers):
        numbers = better
    return numbers
