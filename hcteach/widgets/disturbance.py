"""Points added to a data set, to see which methods they mislead."""

from dataclasses import replace
from itertools import islice

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.data.dataset import Dataset
from hcteach.methods.cluster import cluster

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def disturbed(data: Dataset, groups: int, noise: int, bridge: int, outliers: int) -> Dataset:
    """``data`` followed by this many points of each kind.

    Raising ``noise`` or ``outliers`` adds points and moves none of the earlier ones.

    >>> line = Dataset.from_points([0, 1, 9, 10])
    >>> disturbed(line, 2, noise=0, bridge=3, outliers=0).points.round().ravel().tolist()
    [0.0, 1.0, 9.0, 10.0, 3.0, 5.0, 7.0]
    """
    if not (noise or bridge or outliers):
        return data
    if (points := data.points) is None:
        raise ValueError(
            "Noise, a bridge and outliers are added as points, and this data is only a matrix. "
            "Choose data with coordinates, or set all three to 0."
        )
    added = {
        "noise": _noise(points, noise),
        "bridge": _bridge(points, groups, bridge),
        "outlier": _outliers(points, outliers),
    }
    labels, taken = list(data.labels), set(data.labels)
    for kind, rows in added.items():
        free = (f"{kind[0]}{number}" for number in range(1, len(data) + len(rows) + 1))
        labels += islice((label for label in free if label not in taken), len(rows))
    kinds = tuple(kind for kind, rows in added.items() for _ in rows)
    return replace(
        data,
        points=np.concatenate([points, *added.values()]),
        given_labels=tuple(labels),
        classes=data.classes and data.classes + kinds,
    )


def _noise(points: Floats, count: int) -> Floats:
    """Spread evenly over the box round the data."""
    shares = np.random.RandomState(0).uniform(size=(count, points.shape[1]))
    return points.min(axis=0) + shares * np.ptp(points, axis=0)


def _bridge(points: Floats, groups: int, count: int) -> Floats:
    """Steps across the narrowest gap between the groups that Ward's method finds."""
    if not count:
        return points[:0]
    euclidean = Dataset.from_points(points, allow_square=True)
    numbers = cluster(euclidean, "ward").cut(min(max(groups, 2), len(points)))
    gaps = euclidean.distances()
    gaps[numbers[:, None] == numbers] = np.inf
    one, other = np.unravel_index(gaps.argmin(), gaps.shape)
    shares = np.linspace(0, 1, count + 2)[1:-1, None] ** 1.02  # not quite equal, so none tie
    return points[one] + shares * (points[other] - points[one])


def _outliers(points: Floats, count: int) -> Floats:
    """Far outside the data on its two widest features, each in a new direction."""
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    radius = np.linalg.norm(points - middle, axis=1).max() or 1.0
    turns = np.arange(count)
    angles = 0.6 + turns * _GOLDEN_ANGLE
    widest = np.sort(np.argsort(-np.ptp(points, axis=0), kind="stable")[:2])
    directions = np.column_stack([np.cos(angles), np.sin(angles)])[:, : len(widest)]
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    outliers = np.tile(middle, (count, 1))
    outliers[:, widest] += (1.9 + 0.05 * turns[:, None]) * radius * directions
    return outliers
