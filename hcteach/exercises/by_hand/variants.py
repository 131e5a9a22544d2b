"""Random data with friendly numbers. Changing anything here changes students' problems."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from string import ascii_uppercase
from typing import Protocol

from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import Dice

type Draw = Callable[[Dice], Dataset]
type Spot = tuple[int, int]

_MAX_DRAWS = 2000
_MARGIN = 0.13  # above two roundings to one decimal, and no simple fraction that floats could blur


class _Checkable(Protocol):
    def is_fair(self, margin: float) -> bool: ...


def fair_variant[P: _Checkable](dice: Dice, draw: Draw, pose: Callable[[Dataset], P]) -> P:
    """The first problem, posed on drawn data, that has no near tie and exposes its targets."""
    for _ in range(_MAX_DRAWS):
        data = draw(dice)
        problem = pose(data)
        if problem.is_fair(_MARGIN / 5 if data.scale.is_similarity else _MARGIN):
            return problem
    raise ValueError(
        f"None of {_MAX_DRAWS} random problems was free of ties and exposed every targeted "
        "mistake. Target fewer mistakes, or only those that change this method's answer."
    )


def _spots(dice: Dice, count: int, side: int) -> list[Spot]:
    return dice.sample(product(range(side + 1), range(side + 1)), count)


def _squares(spots: list[Spot]) -> list[int]:
    return [(x - u) ** 2 + (y - v) ** 2 for (x, y), (u, v) in combinations(spots, 2)]


def _lengths(spots: list[Spot]) -> list[int]:
    """Rounded up, which keeps the triangle inequality."""
    return [math.isqrt(square - 1) + 1 for square in _squares(spots)]


def distances(dice: Dice, count: int = 5) -> Dataset:
    """A metric of small whole numbers."""
    return Dataset.from_distances(_lengths(_spots(dice, count, 18)), ascii_uppercase[:count])


def squared_distances(dice: Dice, count: int = 5) -> Dataset:
    """The squared distances of points on a small grid."""
    squares = _squares(_spots(dice, count, 6))
    return Dataset.from_distances(squares, ascii_uppercase[:count], squared=True)


def similarities(dice: Dice, count: int = 5) -> Dataset:
    """Multiples of 0.05 between 0 and 1."""
    values = [(20 - length) / 20 for length in _lengths(_spots(dice, count, 13))]
    return Dataset.from_similarities(values, ascii_uppercase[:count])


def on_grid(spots: list[Spot]) -> Dataset:
    """Points called A, B, C... with the coordinates x and y."""
    data = Dataset.from_points(spots, ascii_uppercase[: len(spots)], allow_square=True)
    return replace(data, features=("x", "y"))


def points(dice: Dice, count: int = 5, side: int = 8) -> Dataset:
    """Points with small whole coordinates."""
    return on_grid(_spots(dice, count, side))


def near_equilateral(dice: Dice) -> Dataset:
    """Squared distances of five points, three of them so placed that centroid methods invert."""
    triangle = dice.choice(_inverting_triangles())
    base = _squares(triangle)[0]
    around = product(range(-12, 17), range(-12, 17))
    far = [spot for spot in around if base < min(_squares([spot, *triangle])[:3]) <= 2 * base]
    squares = _squares(dice.shuffled([*triangle, *dice.sample(far, 2)]))
    return Dataset.from_distances(squares, ascii_uppercase[:5], squared=True)


@cache
def _inverting_triangles() -> list[list[Spot]]:
    """The base is the shortest side, and the apex is nearer still to its middle."""
    triangles = []
    for x, y, u, v in product(range(2, 8), range(5), range(-4, 8), range(1, 9)):
        base, left, right = _squares(triangle := [(0, 0), (x, y), (u, v)])
        if base < min(left, right) and 2 * (left + right) - base < 4 * (base - 1):
            triangles.append(triangle)
    return triangles


def with_a_tie(dice: Dice) -> Dataset:
    """A metric in which one object is equally near to two others."""
    x, y, across, up = (
        dice.integer(5, 13),
        dice.integer(5, 13),
        dice.integer(2, 4),
        dice.integer(0, 3),
    )
    close = [(x, y), (x + across, y + up), (x - across, y + up)]
    others = [spot for spot in _spots(dice, 5, 18) if spot not in close][:2]
    return Dataset.from_distances(_lengths(dice.shuffled(close + others)), ascii_uppercase[:5])


def edge_lengths(dice: Dice) -> Dataset:
    """Six objects whose fifteen edges all differ in length."""
    return Dataset.from_distances(dice.sample(range(2, 31), 15), ascii_uppercase[:6])


def with_whole_means(dice: Dice, sizes: tuple[int, ...]) -> Dataset:
    """Runs of points, each of which has whole numbers for its mean."""
    spots: list[Spot] = []
    for size in sizes:
        run = dice.sample([s for s in product(range(10), range(10)) if s not in spots], size - 1)
        x, y = map(sum, zip(*run, strict=True))
        last = [(u, v) for u in range(-x % size, 12, size) for v in range(-y % size, 12, size)]
        spots += [*run, dice.choice([spot for spot in last if spot not in spots + run])]
    return on_grid(spots)
