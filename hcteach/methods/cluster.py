"""Run a method for its result alone."""

from typing import Any

from hcteach.data.catalogue import as_dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.steps import Method, find_method


def cluster(data: Any, method: str | Method = "average", **options: Any) -> Hierarchy:
    """Build the hierarchy of a data set.

    Parameters
    ----------
    data
        A `Dataset`, the name of a bundled one, or points as an array, list or DataFrame.
    method
        A name in ``hc.METHODS``, in any letter case, or a `Method`.
    **options
        The method's own, such as ``trials``, ``seed``, ``split`` and ``k`` for ``"bisecting"``,
        or ``p`` for ``"ward_p"``.

    Examples
    --------
    >>> tree = cluster([0, 1, 3, 12], "wpgma")
    >>> tree.heights.tolist(), tree.cut(k=2).tolist()
    ([1.0, 2.5, 10.25], [0, 0, 0, 1])
    """
    dataset, chosen = as_dataset(data).in_floats(), find_method(method, **options)
    if chosen.options.get("refine"):
        raise ValueError(
            "Refining moves objects between branches, so its result is a partition and not a "
            "tree. Use hc.kmeans(data, k, start='bisecting'), or hc.trace to see the moves."
        )
    return chosen.hierarchy(dataset, chosen.steps(dataset))
