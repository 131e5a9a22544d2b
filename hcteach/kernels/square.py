"""The textbook loop in NumPy, without its search of the whole matrix at every merge.

Each row keeps a lower bound on its entries to the right of the diagonal, and is searched again
only when that bound is the least of all. Any rule may update the matrix, and ties go by the
course's rule, so the tree is the textbook's own.
"""

import math
from collections.abc import Callable

import numpy as np

from hcteach.core import formulas
from hcteach.core.arithmetic import TOLERANCE, Floats, Integers
from hcteach.kernels.progress import Report

type Tree = tuple[Integers, Floats]
"""The two nodes and the height of each merge, as `Hierarchy` holds them."""

type NewRow = Callable[[int, int], Floats]
"""``new_row(j, k)`` is the union's entry for every row. Those for rows that are gone are unread."""


def merge_closest(matrix: Floats, new_row: NewRow, report: Report, magnitude: float = 0.0) -> Tree:
    """Merge the closest two clusters until one is left. The symmetric matrix is overwritten.

    ``magnitude`` is that of `arithmetic.tied`.
    """
    count = len(matrix)
    nodes, is_gone = list(range(count)), np.zeros(count, dtype=bool)
    gone = np.zeros(count)  # infinite for a row that has been merged away
    rights = [(matrix[i, i + 1 :], gone[i + 1 :]) for i in range(count)]
    bounds = np.full(count, -np.inf)
    bounds[-1] = np.inf
    merges, heights = [], []

    def search(i: int) -> Floats:
        row = np.add(*rights[i])
        bounds[i] = row[row.argmin()]
        return row

    with np.errstate(all="ignore"):
        for node in range(count, 2 * count - 1):
            while True:
                j = int(bounds.argmin())
                lowest = bounds.item(j)
                row = search(j)
                if not bounds.item(j) > lowest:
                    break
            if not math.isfinite(lowest) or math.isnan(bounds.item(j)):
                raise ValueError(
                    f"After {node - count} merges the rule gives numbers too large for a float. "
                    "Use smaller coefficients."
                )
            limit = lowest + TOLERANCE * max(abs(lowest), magnitude)
            while (first := int((bounds <= limit).argmax())) != j:
                j, row = first, search(first)
            k = j + 1 + int((row <= limit).argmax())
            merges.append((nodes[j], nodes[k]))
            heights.append(matrix.item(j, k))
            if len(merges) == count - 1:
                break

            union = new_row(j, k)
            nodes[j], is_gone[k], gone[k], bounds[k] = node, True, np.inf, np.inf
            np.putmask(union, is_gone, np.inf)
            matrix[j] = matrix[:, j] = union
            np.minimum(bounds[:j], union[:j], out=bounds[:j])
            search(j)
            report(1 - (1 - len(merges) / count) ** 2)
    return np.array(merges, dtype=np.intp), np.array(heights)


def recurrence_rows(
    matrix: Floats, coefficients: Callable[[Floats, float, float], formulas.Coefficients]
) -> NewRow:
    """The Lance-Williams update. ``coefficients`` gets every row's size, 0 for j, k and gone."""
    sizes = np.ones(len(matrix))

    def new_row(j: int, k: int) -> Floats:
        nj, nk = sizes.item(j), sizes.item(k)
        sizes[j] = sizes[k] = 0
        row = formulas.row_recurrence(
            coefficients(sizes, nj, nk), matrix[j], matrix[k], matrix.item(j, k)
        )
        sizes[j] = nj + nk
        return row

    return new_row
