"""The condensed matrix of many points, on all cores, by plain differences."""

import numpy as np

from hcteach.core.arithmetic import Floats, Integers
from hcteach.core.threads import in_threads, stretches
from hcteach.data.matrices import row_offsets
from hcteach.kernels.compiling import kernel
from hcteach.kernels.progress import Report

_ROWS = 128
_COLUMNS = 512  # a tile of the matrix, whose points stay in the cache


def euclidean(points: Floats, squared: bool, divisor: float, report: Report) -> Floats:
    """Each distance, or its square, over ``divisor``."""
    count, features = points.shape
    by_feature = np.zeros((features + -features % 4, count))
    by_feature[:features] = points.T
    pairs, offsets = np.empty(count * (count - 1) // 2), row_offsets(count)
    for stop in in_threads(
        lambda rows: _fill(by_feature, pairs, offsets, squared, divisor, *rows),
        stretches(count, _ROWS),
    ):
        report(1 - (1 - stop / count) ** 2)
    return pairs


@kernel
def _fill(
    x: Floats,
    pairs: Floats,
    offsets: Integers,
    squared: bool,
    divisor: float,
    start: int,
    stop: int,
) -> int:
    count = x.shape[1]
    for column in range(start, count, _COLUMNS):
        for i in range(start, stop):
            first, last = max(column, i + 1), min(column + _COLUMNS, count)
            row = pairs[offsets[i] + first : offsets[i] + last]
            for j in range(len(row)):
                row[j] = 0.0
            for f in range(0, len(x), 4):
                a, b, c, d = x[f, first:], x[f + 1, first:], x[f + 2, first:], x[f + 3, first:]
                ai, bi, ci, di = x[f, i], x[f + 1, i], x[f + 2, i], x[f + 3, i]
                for j in range(len(row)):
                    total = row[j] + (a[j] - ai) ** 2 + (b[j] - bi) ** 2
                    row[j] = total + (c[j] - ci) ** 2 + (d[j] - di) ** 2
            if not squared:
                for j in range(len(row)):
                    row[j] = np.sqrt(row[j])
            if divisor != 1:
                for j in range(len(row)):
                    row[j] /= divisor
    return stop
