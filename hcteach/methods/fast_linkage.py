"""The tree of a Lance-Williams linkage, by the best algorithm for the rule and the data."""

import sys
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from hcteach.core import formulas
from hcteach.core.arithmetic import Floats
from hcteach.core.linkage import Linkage
from hcteach.core.symbols import Formula, symbolic
from hcteach.data.dataset import Dataset
from hcteach.data.matrices import to_square
from hcteach.kernels import square
from hcteach.kernels.progress import Report, share_of
from hcteach.kernels.square import Tree
from hcteach.methods import fast_spanning
from hcteach.methods.lance_williams import check_suits, scaled_coefficients, takes_roots
from hcteach.methods.nn_chain import REDUCIBLE
from hcteach.methods.sizes import (
    cancelling_size,
    condensed_matrix,
    exact_coordinates,
    has_euclidean_points,
    is_small,
    sign_of,
)
lazy from hcteach.kernels import centres, condensed, reciprocal

MAX_CENTRES = 2**24
"""The most points for centroid, median and Ward, whose sizes are counted in single precision."""

_ON_SQUARES = (formulas.centroid, formulas.median, formulas.ward)
_ON_ANY_SCALE = (formulas.single, formulas.complete, formulas.average, formulas.weighted)


def linkage_tree(linkage: Linkage, title: str, data: Dataset, report: Report) -> Tree:
    """The merges and heights that the textbook loop would give."""
    check_suits(linkage, title, data)
    is_classic = linkage.rule in (_ON_SQUARES if linkage.squared else _ON_ANY_SCALE)
    if is_classic and linkage.rule is formulas.single and not is_small(data):
        return fast_spanning.kruskal_tree(data, report)
    if is_classic and linkage.squared and has_euclidean_points(data) and not is_small(data):
        merges, heights = _from_centres(linkage, data.euclidean_points(title), report)
    else:
        merges, heights = _from_matrix(linkage, is_classic, data, report)
    if takes_roots(linkage, data):
        heights = np.copysign(np.sqrt(np.abs(heights)), heights)
    return merges, heights


def _from_centres(linkage: Linkage, points: Floats, report: Report) -> Tree:
    if len(points) > MAX_CENTRES:
        raise ValueError(
            f"There are {len(points):,} points; the limit is {MAX_CENTRES:,}. Cluster a sample."
        )
    points, unit = exact_coordinates(points)
    if linkage.rule is formulas.ward:
        merges, heights = centres.ward(points, report)
    else:
        merges, heights = centres.closest_centres(points, linkage.rule is formulas.median, report)
    return merges, heights / unit**2


def _from_matrix(linkage: Linkage, is_classic: bool, data: Dataset, report: Report) -> Tree:
    measuring = 0.0 if data.points is None else 0.2
    pairs = condensed_matrix(data, share_of(report, 0, measuring), linkage.squared)
    sign, must_square = sign_of(data), data.points is None and takes_roots(linkage, data)
    report = share_of(report, measuring, 1)
    magnitude = cancelling_size(data)
    if is_classic and (not is_small(data) or (_kernel_is_loaded() and not magnitude)):
        in_rounds = linkage.rule in REDUCIBLE and not is_small(data)
        run = reciprocal.merge_in_rounds if in_rounds else condensed.merge_closest
        rule, is_our_own = linkage.rule.__name__, data.points is not None
        merges, heights = run(pairs, rule, sign, must_square, is_our_own, report)
    else:
        matrix = to_square(pairs)
        del pairs
        if must_square or sign < 0:
            matrix *= matrix if must_square else sign
        coefficients = linkage.rule if is_classic else _by_size(linkage, data)
        new_row = square.recurrence_rows(matrix, coefficients)
        merges, heights = square.merge_closest(matrix, new_row, report, magnitude)
    return merges, sign * heights


def _kernel_is_loaded() -> bool:
    module = sys.modules.get("hcteach.kernels.condensed")
    return hasattr(module, "is_loaded") and module.is_loaded()  # type: ignore[union-attr]


def _by_size(
    linkage: Linkage, data: Dataset
) -> Callable[[Floats, float, float], formulas.Coefficients]:
    """A user's rule for a whole row. It may not take arrays, so it is called once for each size."""

    @lru_cache(maxsize=1 << 14)
    def at(ni: int, nj: int, nk: int) -> formulas.Coefficients:
        alpha_j, alpha_k, beta, gamma = scaled_coefficients(
            linkage, data.scale, ni, nj, nk, exact=False
        )
        return alpha_j, alpha_k, beta, sign_of(data) * gamma  # similarities are negated here

    def for_row(sizes: Floats, nj: float, nk: float) -> formulas.Coefficients:
        whole = sizes.astype(np.intp)
        present = np.flatnonzero(np.bincount(whole)[1:]) + 1
        values = [at(ni, int(nj), int(nk)) for ni in present.tolist()]
        if len(set(values)) == 1:
            return values[0]
        table = np.zeros((4, present[-1] + 1))
        table[:, present] = np.transpose(values)
        alpha_j, alpha_k, beta, gamma = table.take(whole, axis=1)
        return alpha_j, alpha_k, beta, gamma

    written = symbolic(linkage.rule)
    if written is None or any(isinstance(value, Formula) for value in written):
        return for_row
    return lambda sizes, nj, nk: at(1, 1, 1)
