"""The sizes at which `cluster` changes algorithm, and what the algorithms for large data share."""

import numpy as np

from hcteach.core.arithmetic import Floats, decimal_grid
from hcteach.data.dataset import Dataset
from hcteach.data.matrices import check_matrix_fits
from hcteach.data.points import pair_distances
from hcteach.kernels.progress import Report
lazy from hcteach.kernels.distances import euclidean

MAX_UNCOMPILED_OBJECTS = 1000
"""Up to this many objects, Numba is never loaded and every tie goes by the course's rule."""

MAX_STEPPED_OBJECTS = 1000
"""The most objects for a method that has only its steps, which as a rule take cubic time."""


def is_small(data: Dataset) -> bool:
    """Whether the data is clustered without compiled code."""
    return len(data) <= MAX_UNCOMPILED_OBJECTS


def has_euclidean_points(data: Dataset) -> bool:
    """Whether there are coordinates, with the distance that means and boxes fit."""
    return data.metric in ("euclidean", "sqeuclidean")


def sign_of(data: Dataset) -> float:
    """The factor that makes smaller mean nearer."""
    return -1.0 if data.scale.is_similarity else 1.0


def cancelling_size(data: Dataset) -> float:
    """Below this size, a mean of similarities of both signs is compared as if it were this large.

    Such a mean can be exactly zero, and then no relative tolerance would see that it ties.
    """
    if not (data.scale.is_similarity and is_small(data)):
        return 0.0
    low, high = data.condensed().min(initial=0), data.condensed().max(initial=0)
    return float(min(-low, high)) / 100


def exact_coordinates(points: Floats) -> tuple[Floats, float]:
    """The points in a form whose means lose fewer digits, and the unit to divide lengths by.

    Typed decimals become whole numbers, and a feature that lies far from zero is moved there.
    Neither step rounds.
    """
    points, unit = decimal_grid(points) or (points, 1)
    first = points[0]
    for rows in (points[:64], points):  # a sample rules most data out
        is_far = (np.abs(rows - first) <= np.abs(first) / 2).all(axis=0)
        if not is_far.any():
            return points, float(unit)
    return points - first * is_far, float(unit)


def condensed_matrix(data: Dataset, report: Report, squared: bool = False) -> Floats:
    """The given matrix as it is, read-only, or a new one of the points, ``squared`` if asked."""
    if data.points is None:
        return data.condensed()
    metric = "sqeuclidean" if squared else data.metric
    if is_small(data) or not has_euclidean_points(data):
        return pair_distances(data.points, metric)
    check_matrix_fits(len(data))
    points, unit = exact_coordinates(data.points)
    squared = metric == "sqeuclidean"
    return euclidean(points, squared, unit ** (1 + squared), report)
