"""Data sets by name."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hcteach.core.registry import Registry, checked_name
from hcteach.core.signatures import signature_of
from hcteach.data.dataset import Dataset

type Loader = Callable[..., Dataset]

DATASETS: Registry[Loader] = Registry("data set", "hcteach.data.bundled")


def register_dataset[L: Loader](name: str) -> Callable[[L], L]:
    """A decorator that offers a function's Dataset under ``name``, to `load` and every menu.

    The function's parameters must all have defaults. They become the options of `load`.
    """

    checked_name(name, "data set")

    def register(loader: L) -> L:
        DATASETS.add(name, loader)
        return loader

    return register


def load(name: str, *, squared: bool = False, **options: Any) -> Dataset:
    """A bundled or registered data set.

    Parameters
    ----------
    name
        One of ``hc.DATASETS``.
    squared
        Read a matrix as squared distances, as the lecture does for centroid, median and Ward.
    **options
        For the seeded shapes, ``n`` and ``seed``.

    Examples
    --------
    >>> load("lecture5")
    <Dataset 'lecture5': 5 objects, given by distance>
    >>> load("rings", n=40, seed=1)
    <Dataset 'rings': 40 objects, 2 features, euclidean metric>
    """
    loader = DATASETS.find(name)
    signature = signature_of(loader)
    try:
        signature.bind(**options)
    except TypeError as error:
        known = ", ".join(signature.parameters) or "none"
        raise ValueError(f"The data set {name!r} {error}. Its options: {known}.") from None
    data = loader(**options)
    data = replace(data, title=data.title or name.strip().casefold())
    return data.as_squared() if squared else data


def as_dataset(data: Any) -> Dataset:
    """A Dataset as it is, the data set of that name, or an array or DataFrame read as points."""
    if isinstance(data, Dataset):
        return data
    return load(data) if isinstance(data, str) else Dataset.from_points(data)
