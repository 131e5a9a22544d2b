"""Random data with friendly numbers. Changing anything here changes students' problems."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, product
from string import ascii_uppercase
from typing import Protocol, TypeAlias, TypeVar

from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import Dice

Draw: TypeAlias = Callable[[Dice], Dataset]
Spot: TypeAlias = tuple[int, int]

_MAX_DRAWS = 2000
_MARGIN = 0.13  # above two roundings to one decimal, and no simple fraction that floats could blur


class _Checkable(Protocol):
    def is_fair(self, margin: float) -> bool: ...


P = TypeVar("P", bound=_Checkable)


def fair_variant(dice: Dice, draw: Draw, pose: Callable[[Dataset], P]) -> P:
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
    half = dice.integer(2, 3)
    apex = half + dice.integer(-1, 1) * (half > 2), 2 * half
    triangle = [(0, 0), (2 * half, 0), apex]
    far = [(x, y) for x in range(-6, 13) for y in range(-6, 11)]
    far = [spot for spot in far if min(_squares([spot, *triangle])[:3]) > 4 * half**2 + 4]
    squares = _squares(dice.shuffled([*triangle, *dice.sample(far, 2)]))
    return Dataset.from_distances(squares, ascii_uppercase[:5], squared=True)
