"""The trees of DIANA and bisecting k-means, without their steps."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hcteach.core.arithmetic import Floats, Integers, best_of
from hcteach.data.dataset import Dataset
from hcteach.data.matrices import to_square
from hcteach.kernels import splinter
from hcteach.kernels.progress import Report
from hcteach.kernels.square import Tree
from hcteach.kernels.top_down import Part, divide
from hcteach.kernels.two_means import Trials, two_means
from hcteach.methods import bisecting
from hcteach.methods.lloyd import squared_error
from hcteach.methods.sizes import cancelling_size, exact_coordinates, is_small, sign_of
lazy from hcteach.kernels import splinter_compiled, two_means_compiled

MAX_DIAMETER_OBJECTS = 50_000
"""The most objects for ``split="diameter"``, which may have to compare every pair."""


def diana_tree(data: Dataset, report: Report) -> Tree:
    """DIANA with running sums."""
    matrix, sign = to_square(data.condensed()), sign_of(data)
    if sign < 0:
        matrix *= sign
    split: Callable[..., tuple[int, float]] = (
        partial(splinter.split, magnitude=cancelling_size(data))
        if is_small(data)
        else splinter_compiled.split
    )
    merges, heights = splinter.diana(matrix, split, report)
    return merges, sign * heights


def bisecting_tree(
    data: Dataset,
    report: Report,
    *,
    trials: int,
    seed: int,
    split: str,
    k: int | None,
    refine: bool,
) -> Tree:
    """Bisecting k-means. Copies of one point and pairs are split without trials."""
    count = len(data)
    bisecting.check_options(count, trials, seed, split, k)
    if split == "diameter" and count > MAX_DIAMETER_OBJECTS:
        raise ValueError(
            f"Diameters can take every pair of {count:,} objects; the limit is "
            f"{MAX_DIAMETER_OBJECTS:,}. Use split='sse', 'mean_sse' or 'size', or a sample."
        )
    points, unit = exact_coordinates(data.euclidean_points(bisecting.BISECTING.title))
    draws, objects, splits = bisecting.random_draws(trials, int(seed)), np.arange(count), 0
    run_trials = two_means if is_small(data) else two_means_compiled.two_means

    def part(start: int, stop: int, error: float) -> Part:
        size = stop - start
        if split == "diameter":
            score = error and float(bisecting.diameter(points[objects[start:stop]]))
        else:
            score = {"sse": error, "mean_sse": error / size, "size": size}[split]
        return Part(objects.item(start), start, stop, score, error)

    def bisect(whole: Part) -> tuple[Part, Part]:
        nonlocal splits
        members = objects[whole.start : whole.stop]
        middle, errors = whole.start + 1, (0.0, 0.0)
        if len(members) > 2 and whole.height > 0:
            own = points.take(members, axis=0)
            halves, errors = _best_trial(own, run_trials(own, draws), whole.height)
            members[:], middle = members[np.concatenate(halves)], whole.start + len(halves[0])
        splits += 1
        report(splits / (k or count))
        return part(whole.start, middle, errors[0]), part(middle, whole.stop, errors[1])

    merges, heights = divide(part(0, count, _error(points)), bisect, objects, k or count)
    return merges, heights / unit**2


def _best_trial(
    points: Floats, tried: Trials, before: float
) -> tuple[tuple[Integers, Integers], tuple[float, float]]:
    """The halves with the least SSE, lowest object numbers first, and the SSE of each."""
    close = tried.sides[tried.gains >= tried.gains.max() - 1e-9 * before]
    distinct = {row.tobytes(): row for row in close == close[:, :1]}.values()
    options = [(row.nonzero()[0], (~row).nonzero()[0]) for row in distinct]
    if len(options) > 1:
        options.sort(key=lambda halves: halves[0].tolist())
    errors = [(_error(points.take(a, axis=0)), _error(points.take(b, axis=0))) for a, b in options]
    best = best_of(np.sum(errors, axis=1))[0] if len(options) > 1 else 0
    return options[best], errors[best]


def _error(points: Floats) -> float:
    return float(squared_error(points)) if len(points) > 1 else 0.0
