"""What menus, commands and exercises assume of a data set."""

import numpy as np

from hcteach.conformance.rules import enforce, require
from hcteach.data.catalogue import DATASETS, Loader
from hcteach.data.dataset import Dataset


def check_dataset(name: str) -> None:
    """Load a registered data set, and raise a ConformanceError if it misbehaves.

    >>> check_dataset("cities")
    """
    rules = (gives_a_dataset_without_arguments, is_the_same_each_time, describes_each_object)
    enforce(f"The data set {name!r}", rules, {"default options": DATASETS.find(name)})


def gives_a_dataset_without_arguments(loader: Loader) -> None:
    """A menu knows nothing but the name."""
    data = loader()
    require(isinstance(data, Dataset), f"it gave a {type(data).__name__}, not a Dataset")
    require(len(data) >= 2, "it has only one object")


def is_the_same_each_time(loader: Loader) -> None:
    """A student and a marker must see the same numbers."""
    first, second = (
        data.condensed() if data.points is None else data.points for data in (loader(), loader())
    )
    require(np.array_equal(first, second), "two loads differ; give any randomness a fixed seed")


def describes_each_object(loader: Loader) -> None:
    """Classes and feature names, which are set after the data is checked, have the right length."""
    data = loader()
    if data.classes is not None:
        require(len(data.classes) == len(data), f"{len(data.classes)} classes, {len(data)} objects")
    if data.points is not None:
        named, columns = len(data.features), data.points.shape[1]
        require(named == columns, f"{named} feature names, {columns} columns")
