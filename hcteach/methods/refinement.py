"""k-means started from a partition, as steps. It can mend what a greedy split got wrong."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from hcteach.core.arithmetic import Number, Numbers, show_with_decimal
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.hierarchy import group_members
from hcteach.methods.lloyd import lloyd, squared_error
from hcteach.steps import Board, Choose, Decision, Heading, Overlay, Step, Table


def refinement(
    data: Dataset, points: Numbers, clusters: tuple[Cluster, ...], choose: Choose
) -> Iterator[Step]:
    """A step for each round of k-means in which some object moves."""
    numbers = np.empty(len(data), dtype=np.intp)
    for number, cluster in enumerate(clusters):
        numbers[list(cluster)] = number
    total = sum(squared_error(points[list(cluster)]) for cluster in clusters)
    for better in lloyd(points.astype(float), numbers):
        movers = tuple(np.flatnonzero(better != numbers).tolist())
        errors = {c: squared_error(points[list(c)]) for c in sorted(group_members(better))}
        question = "Which objects are nearer to another cluster's centre than to their own?"
        decision = Decision.among(question, {(movers,): sum(errors.values())})
        explain = partial(_board, data, movers, total, errors)
        yield Step("move", decision, choose(decision), tuple(errors), explain)
        numbers, total = better, sum(errors.values())


def centres_overlay(data: Dataset, errors: Mapping[Cluster, Number], **groups: Cluster) -> Overlay:
    """The centres and total SSE of a partition, given as each cluster's SSE."""
    points = data.euclidean_points("k-means")
    centres = {c: points[list(c)].mean(axis=0) for c in errors if len(c) > 1}
    return Overlay(groups, centres=centres, readouts={"total SSE": sum(errors.values())})


def _board(
    data: Dataset, movers: Cluster, before: Number, errors: Mapping[Cluster, Number]
) -> Board:
    after = sum(errors.values())
    row = Heading.of(data, movers), [before, after]
    return Board(
        Table.listing("A round of k-means", ["SSE before", "SSE after"], [row]),
        f"Refine: move {data.name(movers)} to the nearest centre. The total SSE falls to "
        f"{show_with_decimal(after)}. The tree does not record this.",
        overlay=centres_overlay(data, errors, moved=movers),
    )
