"""What every algorithm in the course does: score the options, and take the best."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hcteach.core.arithmetic import Number, Numbers, best_of
from hcteach.data.dataset import Cluster

type Option = tuple[Cluster, ...]
"""The clusters that a step could act on, in rising order.

Two clusters to merge, the two halves of a split, the two objects of an edge as ``((i,), (j,))``,
an object to move as ``((i,),)``, or a cluster to work on next as ``(cluster,)``.
"""


def as_option(*clusters: Iterable[int]) -> Option:
    """The option that acts on these clusters, however they and their members are ordered.

    >>> as_option([4, 2], [0])
    ((0,), (2, 4))
    """
    return tuple(sorted(tuple(sorted(cluster)) for cluster in clusters))


@dataclass(frozen=True, eq=False)
class Decision:
    """A choice that a method has to make.

    Attributes
    ----------
    question
        The choice in words, as put to a student.
    options
        The score of everything that could be done.
    best
        The options that the method allows, lowest object numbers first. More than one is a tie.
    """

    question: str
    options: Mapping[Option, Number]
    best: tuple[Option, ...]

    @classmethod
    def among(
        cls,
        question: str,
        options: Mapping[Option, Number],
        largest: bool = False,
        magnitude: float = 0.0,
    ) -> Decision:
        """Look for the smallest score in a list, or the ``largest``."""
        listed = list(options)
        best = best_of(np.array(list(options.values())), largest, magnitude)
        return cls(question, options, tuple(sorted(listed[index] for index in best)))

    @classmethod
    def among_pairs(
        cls,
        question: str,
        clusters: Sequence[Cluster],
        scores: Numbers,
        allowed: NDArray[np.bool_] | None = None,
        largest: bool = False,
    ) -> Decision:
        """Look for the best cell of a symmetric matrix over ``clusters``, which are in order."""
        above = _above_diagonal(1 << len(clusters).bit_length())[: len(clusters), : len(clusters)]
        options = _Pairs(clusters, scores, above if allowed is None else above & allowed)
        best = np.flatnonzero(options.allowed)[best_of(scores[options.allowed], largest)]
        return cls(question, options, tuple(options.at(best)))


@lru_cache(maxsize=8)
def _above_diagonal(size: int) -> NDArray[np.bool_]:
    return ~np.tri(size, dtype=bool)


@dataclass(frozen=True, eq=False)
class _Pairs(Mapping[Option, Number]):
    """The cells of a matrix as options, without making n² tuples at every step."""

    clusters: Sequence[Cluster]
    scores: Numbers
    allowed: NDArray[np.bool_]

    def at(self, flat_positions: NDArray[np.intp]) -> Iterator[Option]:
        for position in flat_positions.tolist():
            row, column = divmod(position, len(self.clusters))
            yield self.clusters[row], self.clusters[column]

    def __getitem__(self, option: Option) -> Number:
        try:
            row, column = map(self.clusters.index, option)
        except ValueError:
            raise KeyError(option) from None
        if not self.allowed[row, column]:
            raise KeyError(option)
        return self.scores.item(row, column)

    def __iter__(self) -> Iterator[Option]:
        return self.at(np.flatnonzero(self.allowed))

    def __len__(self) -> int:
        return int(self.allowed.sum())


type Choose = Callable[[Decision], Option]
"""Called once per step. It may return any of the options, and the method carries on from there."""


def lowest_numbers(decision: Decision) -> Option:
    """The course's tie rule: of the best options, the one with the lowest object numbers."""
    return decision.best[0]


def follow(picks: Iterable[Option]) -> Choose:
    """A chooser that takes these options in turn, best or not, and then follows the tie rule."""
    remaining = iter(picks)

    def choose(decision: Decision) -> Option:
        pick = next(remaining, decision.best[0])
        if pick not in decision.options:
            raise ValueError(f"{pick} is not a possible answer to: {decision.question}")
        return pick

    return choose
