"""One step of any method, and the tree that a run of steps builds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from hcteach.core.arithmetic import Number
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.data.scale import Scale
from hcteach.steps.board import Board, Table
from hcteach.steps.decision import Decision, Option

type Kind = Literal["merge", "split", "move", "edge", "select"]


class Join(NamedTuple):
    """A link of the dendrogram: two clusters, and the height at which they are one."""

    left: Cluster
    right: Cluster
    height: Number

    @property
    def members(self) -> Cluster:
        """The objects of both clusters."""
        return tuple(sorted(self.left + self.right))


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """A decision, the choice made, and what came of it.

    Attributes
    ----------
    kind
        Two clusters merge, one splits, objects move, an edge joins the spanning tree, or a
        cluster is selected to be split next.
    clusters
        The partition after the step, in rising order.
    explain
        Makes the `board`. It is called only when someone looks, so a plain run pays nothing.
    join
        The link that this step adds to the dendrogram, if any.
    unsplit
        On the last split of a run that stops early, the height of each cluster left whole.
    """

    kind: Kind
    decision: Decision
    choice: Option
    clusters: tuple[Cluster, ...]
    explain: Callable[[], Board]
    join: Join | None = None
    unsplit: Mapping[Cluster, Number] | None = None

    @cached_property
    def board(self) -> Board:
        """The step as a lecturer would write it."""
        return self.explain()

    @property
    def table(self) -> Table:
        """The table from which the choice is read."""
        return self.board.table

    @property
    def options(self) -> Mapping[Option, Number]:
        """Everything that could have been done, with its score."""
        return self.decision.options

    @property
    def score(self) -> Number:
        """The score of the choice."""
        return self.options[self.choice]

    @property
    def is_tie(self) -> bool:
        """Whether several options were equally good."""
        return len(self.decision.best) > 1

    def __repr__(self) -> str:
        return f"<Step: {self.board.says}>"


def hierarchy_from_joins(
    data: Dataset,
    joins: Sequence[Join],
    scale: Scale,
    method: str,
    unsplit: Mapping[Cluster, Number] | None = None,
) -> Hierarchy:
    """The tree of these joins, listed bottom-up, above any clusters that were left whole."""
    links = [
        (cluster[0], member, height)
        for cluster, height in sorted((unsplit or {}).items(), key=lambda item: item[1])
        for member in cluster[1:]
    ]
    held_together = len(links)
    links += [(join.left[0], join.right[0], join.height) for join in joins]
    if len(links) != len(data) - 1:
        raise ValueError(
            f"{method} made {len(links)} joins; {len(data)} objects need {len(data) - 1}."
        )

    node_of = list(range(len(data)))  # a cluster's node, kept under its first object
    merges = []
    for node, (left, right, _) in enumerate(links, start=len(data)):
        merges.append((node_of[left], node_of[right]))
        node_of[min(left, right)] = node
    heights = np.array([float(height) for _, _, height in links])
    return Hierarchy(np.array(merges), heights, scale, data.given_labels, method, held_together)
