"""Fresh material for problems: inputs to try a function on, and trees to build or read."""

from collections.abc import Iterator, Sequence

import numpy as np

from hcteach.core.arithmetic import Number
from hcteach.data.dataset import Cluster
from hcteach.data.matrices import to_square
from hcteach.exercises.dice import Dice
from hcteach.exercises.plain import Plain
from hcteach.steps import Join, as_option

type Rows = list[list[float]]

EXAMPLE: Rows = [[0, 2, 6, 10], [2, 0, 5, 9], [6, 5, 0, 4], [10, 9, 4, 0]]
"""A small matrix for the example in a statement."""


def matrices(dice: Dice, smallest: int = 2) -> Iterator[Rows]:
    """Distance matrices: most without ties, then tiny, huge, tied and zero entries."""

    def distinct(size: int) -> list[int]:
        pairs = size * (size - 1) // 2
        return dice.sample(range(1, 3 * pairs + 7), pairs)

    pair_lists: list[Sequence[float]] = [distinct(n) for n in range(smallest, 9) for _ in range(2)]
    pair_lists += [[d / 1000 for d in distinct(5)], [d * 6 * 10**9 for d in distinct(5)], [4] * 6]
    pair_lists += [[dice.integer(1, 3) for _ in range(pairs)] for pairs in (6, 10, 15)]
    pair_lists.append(dice.shuffled([0, *distinct(4)[1:]]))
    return (to_square(np.array(pairs), 0).tolist() for pairs in pair_lists)


def points(dice: Dice, count: int, dimensions: int) -> Rows:
    """Points with small whole coordinates, which may coincide."""
    return [[dice.integer(-6, 12) for _ in range(dimensions)] for _ in range(count)]


def groups(dice: Dice, size: int, count: int = 2) -> list[list[int]]:
    """The objects 0 to size - 1, dealt into ``count`` groups with none empty."""
    order = dice.shuffled(range(size))
    ends = sorted(dice.sample(range(1, size), count - 1))
    return [sorted(group.tolist()) for group in np.split(np.array(order), ends)]


def group_numbers(dice: Dice, size: int, count: int) -> list[int]:
    """For each object, which of `groups` it is in."""
    number_of = {i: n for n, group in enumerate(groups(dice, size, count)) for i in group}
    return [number_of[i] for i in range(size)]


def random_joins(dice: Dice, heights: Sequence[Number]) -> list[Join]:
    """A tree of any shape, with its merges at these heights."""
    clusters: list[Cluster] = [(i,) for i in range(len(heights) + 1)]
    joins = []
    for height in heights:
        left, right = as_option(*dice.sample(clusters, 2))
        joins.append(Join(left, right, height))
        clusters = [c for c in clusters if c not in (left, right)] + [joins[-1].members]
    return joins


def triangle(joins: Sequence[Join]) -> list[list[Number]]:
    """The lower triangle of the tree's cophenetic matrix, which is data that gives the tree."""
    height = {as_option([a], [b]): j.height for j in joins for a in j.left for b in j.right}
    return [[height[(a,), (b,)] for a in range(b)] for b in range(1, len(joins) + 1)]


def indices(output: Plain) -> list[int]:
    """The object numbers in a function's output, or a ValueError or TypeError."""
    if not isinstance(output, list) or any(int(item) != item for item in output):
        raise ValueError("not a list of object numbers")
    return [int(item) for item in output]


def index_set(output: Plain) -> list[int]:
    """Object numbers whose order does not matter."""
    return sorted(indices(output))


def index_sets(output: Plain) -> list[list[int]]:
    """Clusters or pairs, where neither their order nor that within them matters."""
    return sorted(map(index_set, output))
