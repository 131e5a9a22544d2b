"""Run a method for its result alone, by the fastest algorithm that gives it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.kernels.progress import Progress, Report
from hcteach.kernels.square import Tree
from hcteach.methods import sizes
from hcteach.methods.bisecting import bisecting
from hcteach.methods.diana import diana
from hcteach.methods.fast_divisive import bisecting_tree, diana_tree
from hcteach.methods.fast_linkage import linkage_tree
from hcteach.methods.fast_spanning import kruskal_tree, prim_tree
from hcteach.methods.lance_williams import lance_williams
from hcteach.methods.nn_chain import REDUCIBLE, linkage_of, nn_chain
from hcteach.methods.spanning_tree import kruskal, prim
from hcteach.methods.ward_p import ward_p, ward_p_tree
from hcteach.steps import Method, Step, find_method

_SHORTCUTS: tuple[tuple[Callable[..., Iterator[Step]], Callable[..., Tree]], ...] = (
    (diana, diana_tree),
    (bisecting, bisecting_tree),
    (prim, prim_tree),
    (kruskal, kruskal_tree),
    (ward_p, ward_p_tree),
)
"""Generators of steps, each with a function of the same options that gives its tree at once."""

_TRACED_UP_TO = 200  # objects; as far as a trace goes, ties must fall as they do there


def cluster(data: Any, method: str | Method = "average", **options: Any) -> Hierarchy:
    """Build the hierarchy of a data set.

    Up to 1,000 objects nothing is compiled. Above that, the first use of an algorithm compiles
    it, which takes a few seconds once, and a tie may go another way than in the textbook loop.

    Single, centroid, median, Ward and bisecting k-means take millions of Euclidean points. The
    other methods need the matrix, and take up to 30,000 objects. A method that is only a generator
    of steps, and no Lance-Williams rule, takes up to 1,000.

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
    dataset, chosen = as_dataset(data), find_method(method, **options)
    if chosen.options.get("refine"):
        raise ValueError(
            "Refining moves objects between branches, so its result is a partition and not a "
            "tree. Use hc.kmeans(data, k, start='bisecting'), or hc.trace to see the moves."
        )
    count = len(dataset)
    shortcut = _shortcut(chosen, count) if count > 1 else None
    with Progress(chosen.title, count) as report:
        if shortcut is None:
            needs_fractions = count <= _TRACED_UP_TO and sizes.cancelling_size(dataset)
            return _step_by_step(
                dataset if needs_fractions else dataset.in_floats(), chosen, report
            )
        merges, heights = shortcut(dataset, report)
    unsplit = count - int(chosen.options.get("k") or count)
    scale, labels = chosen.scale(dataset), dataset.given_labels
    return Hierarchy(merges, np.add(heights, 0.0), scale, labels, chosen.title, unsplit)


def _shortcut(method: Method, count: int) -> Callable[[Dataset, Report], Tree] | None:
    """It goes by the generator and not the name, so a method with other steps keeps them."""
    generate = method.generate
    if isinstance(generate, partial) and generate.func is lance_williams:
        return partial(linkage_tree, *generate.args)
    options = {**method.defaults, **method.options}
    if generate is nn_chain and count > _TRACED_UP_TO:
        linkage, rule = linkage_of(options["linkage"])
        return _shortcut(linkage, count) if rule.rule in REDUCIBLE else None
    return next((partial(tree, **options) for steps, tree in _SHORTCUTS if steps is generate), None)


def _step_by_step(data: Dataset, method: Method, report: Report) -> Hierarchy:
    if len(data) > sizes.MAX_STEPPED_OBJECTS:
        raise ValueError(
            f"{method.title} can only run step by step here, which would take too long for "
            f"{len(data):,} objects; the limit is {sizes.MAX_STEPPED_OBJECTS:,}. Cluster a sample, "
            "or use a Lance-Williams linkage such as ward or average."
        )

    def reported() -> Iterator[Step]:
        joins = 0
        for step in method.steps(data):
            joins += step.join is not None
            report(joins / len(data))
            yield step

    return method.hierarchy(data, reported())
