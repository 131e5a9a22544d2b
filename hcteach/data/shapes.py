"""Seeded points in the plane, each shaped to show where some method fails.

Coordinates have three decimals and come from NumPy's frozen ``RandomState``, so a seed gives
the same points on every machine and version.
"""

from dataclasses import replace

import numpy as np

from hcteach.core.arithmetic import Floats, whole_number
from hcteach.data.dataset import Dataset

MAX_POINTS = 10_000_000


def blobs(n: int = 30, seed: int = 0) -> Dataset:
    """Three round, well separated groups."""
    random = _random(n, seed)
    centres = [(0.0, 0.0), (6.0, 1.0), (2.5, 5.5)]
    sizes = [(n + 2 - group) // 3 for group in range(3)]
    groups = [random.normal(centres[group], 0.7, (sizes[group], 2)) for group in range(3)]
    return _dataset(dict(zip("ABC", groups, strict=True)))


def bridge(n: int = 60, seed: int = 0) -> Dataset:
    """Two round groups joined by a thin line of points."""
    random = _random(n, seed)
    span = n // 5
    left = (n - span) // 2
    line = np.column_stack([np.linspace(1.3, 4.7, span), random.normal(0, 0.04, span)])
    return _dataset(
        {
            "left": _disc(random, left, (0, 0), 1.4),
            "right": _disc(random, n - span - left, (6, 0), 1.4),
            "bridge": line,
        }
    )


def rings(n: int = 90, seed: int = 0) -> Dataset:
    """One ring inside another."""
    random = _random(n, seed)

    def ring(size: int, radius: float) -> Floats:
        angles = 2 * np.pi * (np.arange(size) + random.uniform(-0.3, 0.3, size)) / size
        return _polar(random.normal(radius, 0.1, size), angles)

    return _dataset({"inner": ring(n // 3, 1.5), "outer": ring(n - n // 3, 4.0)})


def unequal(n: int = 60, seed: int = 0) -> Dataset:
    """A large, wide group beside a small, tight one."""
    random = _random(n, seed)
    small = n // 6
    return _dataset(
        {"large": _disc(random, n - small, (0, 0), 3.0), "small": _disc(random, small, (5, 0), 0.5)}
    )


def outliers(n: int = 40, seed: int = 0) -> Dataset:
    """Two round groups and three points far from both."""
    random = _random(n, seed)
    left = (n - 3) // 2
    return _dataset(
        {
            "left": _disc(random, left, (0, 0), 1.3),
            "right": _disc(random, n - 3 - left, (4.5, 0), 1.3),
            "outlier": random.normal([(-2.5, 3.6), (2.2, -4.0), (7.2, 3.4)], 0.15),
        }
    )


def noise(n: int = 50, seed: int = 0) -> Dataset:
    """Points spread evenly over a square, with no groups to find."""
    return _dataset({"noise": _random(n, seed).uniform(0, 10, (n, 2))})


def _random(n: int, seed: int) -> np.random.RandomState:
    whole_number(n, "n", 6, MAX_POINTS)
    return np.random.RandomState(whole_number(seed, "seed", 0, 2**32 - 1))


def _disc(
    random: np.random.RandomState, size: int, centre: tuple[float, float], radius: float
) -> Floats:
    radii = radius * np.sqrt(random.uniform(size=size))
    return _polar(radii, random.uniform(0, 2 * np.pi, size)) + np.array(centre)


def _polar(radii: Floats, angles: Floats) -> Floats:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _dataset(groups: dict[str, Floats]) -> Dataset:
    data = Dataset.from_points(np.concatenate(list(groups.values())).round(3))
    classes = tuple(name for name, points in groups.items() for _ in range(len(points)))
    return replace(data, features=("x", "y"), classes=classes)
