"""What the top-down methods share: picking the cluster to split, and splitting it."""

from collections.abc import Mapping
from functools import partial

from hcteach.core.arithmetic import Number, show_with_decimal
from hcteach.data.dataset import Cluster, Dataset
from hcteach.steps import Board, Choose, Decision, Heading, Option, Overlay, Step, Table


def select(
    data: Dataset,
    clusters: tuple[Cluster, ...],
    scores: Mapping[Cluster, Number],
    measure: str,
    choose: Choose,
    largest: bool = True,
) -> Step:
    """The step that picks the cluster to split next, by the ``measure`` in ``scores``."""
    options: dict[Option, Number] = {(c,): scores[c] for c in clusters if len(c) > 1}
    decision = Decision.among("Which cluster is split next?", options, largest)
    choice = choose(decision)
    return Step(
        "select", decision, choice, clusters, partial(_board, data, options, choice, measure)
    )


def splittable(clusters: tuple[Cluster, ...]) -> list[Cluster]:
    """The clusters with more than one object."""
    return [cluster for cluster in clusters if len(cluster) > 1]


def divided(clusters: tuple[Cluster, ...], halves: Option) -> tuple[Cluster, ...]:
    """The partition with ``halves`` in place of the cluster that they make up."""
    return tuple(sorted([*(c for c in clusters if c[0] != halves[0][0]), *halves]))


def split_heading(data: Dataset, halves: Option, prefix: str = "") -> Heading:
    """A table row that stands for a split."""
    return Heading(prefix + " | ".join(map(data.name, halves)), halves)


def _board(data: Dataset, options: Mapping[Option, Number], choice: Option, measure: str) -> Board:
    rows = [(Heading.of(data, cluster), [score]) for (cluster,), score in options.items()]
    score = show_with_decimal(options[choice])
    return Board(
        Table.listing("Clusters that can be split", [measure], rows),
        f"Split {data.name(choice[0])} next: its {measure} is {score}.",
        overlay=Overlay(groups={"to be split": choice[0]}),
    )
