"""The bottom-up loop: merge the two closest clusters, update the matrix, repeat."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from hcteach.core.arithmetic import Number, Numbers
from hcteach.data.dataset import Cluster, Dataset
from hcteach.steps import Board, Choose, Decision, Heading, Join, Step, Table

type Update = Callable[[Numbers, tuple[Cluster, ...], int, int], Numbers]
"""``update(matrix, clusters, j, k)`` is the matrix after rows j < k have merged."""


@dataclass(frozen=True, eq=False)
class Merge:
    """One turn of the loop: rows j and k of ``matrix`` merge, which gives ``updated``."""

    decision: Decision
    clusters: tuple[Cluster, ...]
    matrix: Numbers
    j: int
    k: int
    updated: Numbers
    previous_j: int | None

    @property
    def score(self) -> Number:
        """The matrix entry of the two clusters."""
        return self.matrix.item(self.j, self.k)

    @property
    def union(self) -> Cluster:
        """The new cluster."""
        return tuple(sorted(self.clusters[self.j] + self.clusters[self.k]))

    def new_row(self) -> dict[int, Number]:
        """The new cluster's entry for each other cluster, by that one's row in ``matrix``."""
        others = (i for i in range(len(self.clusters)) if i not in (self.j, self.k))
        return {i: self.updated.item(self.j, i - (i > self.k)) for i in others}

    def table(self, data: Dataset, caption: str, all_changed: bool = False) -> Table:
        """The matrix before the merge, with the row that the previous merge made marked."""
        headings = tuple(Heading.of(data, cluster) for cluster in self.clusters)
        rows = range(len(headings))
        new_rows = () if self.previous_j is None else rows if all_changed else (self.previous_j,)
        changed = frozenset((max(i, j), min(i, j)) for j in new_rows for i in rows if i != j)
        return Table(caption, headings, headings, self.matrix, triangular=True, changed=changed)

    def step(self, height: Number, explain: Callable[[], Board]) -> Step:
        """This merge as a step."""
        pair = self.clusters[self.j], self.clusters[self.k]
        after = merged(self.clusters, self.j, self.k)
        return Step("merge", self.decision, pair, after, explain, Join(*pair, height))


def agglomerate(
    matrix: Numbers, update: Update, choose: Choose, largest: bool = False
) -> Iterator[Merge]:
    """Merge until one cluster is left. With ``largest``, the entries are similarities."""
    clusters: tuple[Cluster, ...] = tuple((i,) for i in range(len(matrix)))
    previous_j = None
    while len(clusters) > 1:
        decision = Decision.among_pairs(
            "Which two clusters merge?", clusters, matrix, largest=largest
        )
        j, k = map(clusters.index, choose(decision))
        updated = update(matrix, clusters, j, k)
        yield Merge(decision, clusters, matrix, j, k, updated, previous_j)
        matrix, clusters, previous_j = updated, merged(clusters, j, k), j


def merged(clusters: tuple[Cluster, ...], j: int, k: int) -> tuple[Cluster, ...]:
    """The clusters with the union in place of j, and k gone, which keeps them in order."""
    union = tuple(sorted(clusters[j] + clusters[k]))
    return (*clusters[:j], union, *clusters[j + 1 : k], *clusters[k + 1 :])


def with_new_row(matrix: Numbers, j: int, k: int, row: Numbers) -> Numbers:
    """The matrix with k gone, and ``row`` as row and column j. It has no entry for j or k."""
    updated = np.empty_like(matrix[1:, 1:])
    updated[:k, :k], updated[:k, k:] = matrix[:k, :k], matrix[:k, k + 1 :]
    updated[k:, :k], updated[k:, k:] = matrix[k + 1 :, :k], matrix[k + 1 :, k + 1 :]
    updated[j, :j] = updated[:j, j] = row[:j]
    updated[j, j + 1 :] = updated[j + 1 :, j] = row[j:]
    return updated
