"""k-means started from the cut of a hierarchy."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Floats, Integers, show
from hcteach.data.catalogue import as_dataset
from hcteach.data.hierarchy import Hierarchy, number_by_appearance
from hcteach.methods.cluster import cluster
from hcteach.methods.lloyd import cluster_means, converged
from hcteach.steps import Method, find_method


@dataclass(frozen=True, eq=False, repr=False)
class Partition:
    """The result of `kmeans`.

    Attributes
    ----------
    numbers, centres
        A cluster number per object, as from `Hierarchy.cut`, and the mean of each cluster.
    sse, start_sse
        The squared error J, after and before.
    moved
        The positions of the objects that ended in another cluster than they began in.
    """

    numbers: Integers
    centres: Floats
    sse: float
    start_sse: float
    moved: Integers

    def __repr__(self) -> str:
        return (
            f"<Partition into {len(self.centres)}: {len(self.moved)} moved, "
            f"SSE from {show(self.start_sse)} to {show(self.sse)}>"
        )


def kmeans(
    data: Any, k: int, start: str | Method | Hierarchy = "ward", **options: Any
) -> Partition:
    """Refine the k clusters of a hierarchy by k-means, which can only lower their SSE.

    Parameters
    ----------
    start
        A tree of ``data``, or the method that builds one with these ``options``.

    Examples
    --------
    >>> kmeans([0, 1, 2, 4, 6, 9], k=2, start="single")
    <Partition into 2: 1 moved, SSE from 23.2 to 13.25>
    """
    dataset = as_dataset(data)
    points = dataset.euclidean_points("k-means")
    if not isinstance(start, Hierarchy):
        method = find_method(start, **options)
        start = cluster(dataset, method.with_options(k=k) if "k" in method.defaults else method)
    if len(start) != len(dataset):
        raise ValueError(f"The tree has {len(start)} objects but the data has {len(dataset)}.")
    before = start.cut(k=k)
    after = converged(points - points[0], before)
    numbers = number_by_appearance(after)
    errors = [np.square(points - cluster_means(points, n)[n]).sum() for n in (after, before)]
    moved = np.flatnonzero(after != before)
    return Partition(
        numbers, cluster_means(points, numbers), float(errors[0]), float(errors[1]), moved
    )
