"""A method as it is carried out by hand, in parts that a misconception can replace."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Number, Numbers, best_of, root
from hcteach.core.linkage import Linkage
from hcteach.data.dataset import Cluster, Dataset
from hcteach.methods.agglomeration import Merge, Update, agglomerate, with_new_row
from hcteach.methods.division import divided, splittable
from hcteach.methods.lance_williams import takes_roots, updated_matrix
from hcteach.steps import Choose, Decision, Method, Option, as_option


class Move(NamedTuple):
    """One line of a student's work: a choice, and the number written beside it."""

    decision: Decision
    choice: Option
    value: Number


type Procedure = Callable[[Choose], Iterator[Move]]


@dataclass(frozen=True, eq=False)
class Misconception:
    """A mistake as a procedure. When a student's work matches its run, feedback can name it.

    Attributes
    ----------
    mistake
        Its id among the named mistakes.
    doing
        What the student did, to follow "That comes from".
    sizes
        If the sizes of two merged clusters are the point, what follows from them.
    remedy
        What to do next, if that is not to work the step again.
    instead
        What is true, where the named mistake's own explanation would miss the point.
    """

    mistake: str
    procedure: Procedure
    doing: str
    sizes: str = ""
    remedy: str = ""
    instead: str = ""


def union(option: Option) -> Cluster:
    """The objects of all the clusters in an option."""
    return tuple(sorted(member for cluster in option for member in cluster))


@dataclass(frozen=True, eq=False)
class Merging:
    """The bottom-up loop.

    Attributes
    ----------
    largest
        Whether the largest entry merges first.
    rooted, report
        A height is the entry, or its square root, or whatever ``report`` makes of the merge.
    carried
        Heights to go on from in place of the true ones, by the pair that merges at them.
    """

    matrix: Numbers
    update: Update
    largest: bool = False
    rooted: bool = False
    report: Callable[[Merge], Number] | None = None
    carried: Mapping[Option, Number] | None = None

    @classmethod
    def of(cls, linkage: Linkage, data: Dataset) -> Merging:
        """A linkage, done right."""
        update = partial(updated_matrix, linkage, data.scale)
        matrix = data.working_matrix(linkage.squared)
        return cls(matrix, update, data.scale.is_similarity, takes_roots(linkage, data))

    def __call__(self, choose: Choose) -> Iterator[Move]:
        for merge in self.merges(choose):
            pair = merge.clusters[merge.j], merge.clusters[merge.k]
            yield Move(merge.decision, pair, (self.report or self.height)(merge))

    def merges(self, choose: Choose) -> Iterator[Merge]:
        """The turns of the loop, with their matrices."""
        return agglomerate(self.matrix, self._update, choose, self.largest)

    def height(self, merge: Merge) -> Number:
        """The height in the unit that went in."""
        return root(merge.score) if self.rooted else merge.score

    def _update(self, matrix: Numbers, clusters: tuple[Cluster, ...], j: int, k: int) -> Numbers:
        if self.carried and (height := self.carried.get((clusters[j], clusters[k]))) is not None:
            matrix = matrix.copy()
            matrix[j, k] = matrix[k, j] = height * height if self.rooted else height
        return self.update(matrix, clusters, j, k)


def update_of(wrong: Misconception, right: Merging) -> Update | None:
    """A misconception's update, if that is the only part of ``right`` that it changes."""
    way = wrong.procedure
    if isinstance(way, Merging) and way.matrix is right.matrix and way.update is not right.update:
        return way.update
    return None


def by_definition(measure: Callable[[Cluster, Cluster], Number]) -> Update:
    """The update that measures the new cluster against each other one afresh."""

    def update(matrix: Numbers, clusters: tuple[Cluster, ...], j: int, k: int) -> Numbers:
        new = union((clusters[j], clusters[k]))
        row = [measure(other, new) for i, other in enumerate(clusters) if i not in (j, k)]
        return with_new_row(matrix, j, k, np.array(row))

    return update


@dataclass(frozen=True, eq=False)
class Splitting:
    """The top-down loop, with one move for each split.

    Attributes
    ----------
    width
        The cluster with most of this is split next.
    halves
        Every way in which the method may split a cluster. More than one is a tie.
    value
        The number to write beside a split.
    """

    count: int
    width: Callable[[Cluster], Number]
    halves: Callable[[Cluster], Collection[Option]]
    value: Callable[[Option], Number]

    def __call__(self, choose: Choose) -> Iterator[Move]:
        clusters: tuple[Cluster, ...] = (tuple(range(self.count)),)
        while candidates := splittable(clusters):
            widest = best_of(np.array([self.width(c) for c in candidates]), largest=True)
            best = sorted(split for i in widest for split in self.halves(candidates[i]))
            options = {split: 0.0 for cluster in candidates for split in _all_splits(cluster)}
            decision = Decision("Which split comes next?", options, tuple(best))
            choice = choose(decision)
            yield Move(decision, choice, self.value(choice))
            clusters = divided(clusters, choice)


def _all_splits(cluster: Cluster) -> Iterator[Option]:
    for size in range(1, len(cluster)):
        for half in combinations(cluster[1:], size):
            yield as_option(half, set(cluster) - set(half))


def edges_of(method: Method, data: Dataset) -> Procedure:
    """The stage of Prim or Kruskal that builds the spanning tree."""

    def moves(choose: Choose) -> Iterator[Move]:
        for _, step in zip(range(len(data) - 1), method.steps(data, choose), strict=False):
            yield Move(step.decision, step.choice, step.score)

    return moves


def shortest_edges(data: Dataset, allowed: Callable[[Sequence[Option], Option], bool]) -> Procedure:
    """Take the shortest new edge that is ``allowed`` after those taken so far, again and again."""
    matrix, pairs = data.working_matrix(), list(combinations(range(len(data)), 2))

    def moves(choose: Choose) -> Iterator[Move]:
        unused: dict[Option, Number] = {((i,), (j,)): matrix.item(i, j) for i, j in pairs}
        taken: list[Option] = []
        for _ in range(len(data) - 1):
            lengths = {edge: length for edge, length in unused.items() if allowed(taken, edge)}
            best = Decision.among("", lengths or unused, data.scale.is_similarity).best
            decision = Decision("Which edge is next?", dict(unused), best)
            taken.append(choose(decision))
            yield Move(decision, taken[-1], unused.pop(taken[-1]))

    return moves
