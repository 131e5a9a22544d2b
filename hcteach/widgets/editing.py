"""Small changes to a data set. Each gives a new one, checked like any other."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np

from hcteach.data.dataset import Dataset

EDITED = ", edited"
UNTITLED = "from the notebook"


def with_point(data: Dataset, index: int, coordinates: Sequence[float]) -> Dataset:
    """The data with one point somewhere else."""
    points = _points(data).tolist()
    points[index] = list(coordinates)
    return _edited(data, _with_points(data, points, data.labels))


def with_new_point(data: Dataset, coordinates: Sequence[float]) -> Dataset:
    """The data with one more point, under the next free letter or number."""
    alphabets = (ascii_uppercase, ascii_lowercase)
    letters = next((a for a in alphabets if set(data.labels) <= set(a)), "")
    names = chain(letters, map(str, count(len(data) + 1)))
    label = next(name for name in names if name not in data.labels)
    points = [*_points(data).tolist(), list(coordinates)]
    return _edited(data, _with_points(data, points, (*data.labels, label)))


def without(data: Dataset, index: int) -> Dataset:
    """The data less one object."""
    if len(data) <= 2:
        raise ValueError("Two objects must stay, or there is nothing to cluster.")
    return _edited(data, data.subset(np.delete(np.arange(len(data)), index).tolist()))


def with_proximity(data: Dataset, one: int, other: int, value: float) -> Dataset:
    """The matrix with one entry changed."""
    if data.pairs is None:
        raise ValueError("These distances follow from the points. Move a point instead.")
    read = Dataset.from_similarities if data.scale.is_similarity else Dataset.from_distances
    matrix = data.proximities()
    matrix[one, other] = matrix[other, one] = value
    return _edited(data, replace(data, pairs=read(matrix, data.labels).pairs))


def _points(data: Dataset) -> Any:
    if data.points is None:
        raise ValueError("This data is only a matrix, so edit its entries instead.")
    return data.points


def _with_points(data: Dataset, points: Any, labels: Sequence[str]) -> Dataset:
    new = Dataset.from_points(points, labels, data.metric, allow_square=True)
    return replace(data, points=new.points, given_labels=new.labels, classes=None)


def _edited(old: Dataset, new: Dataset) -> Dataset:
    return replace(new, title=(old.title or UNTITLED).removesuffix(EDITED) + EDITED)
