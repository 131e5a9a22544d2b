"""Rule out most candidates for the nearest point in single precision, many at a time.

The screen never decides anything: a candidate that rounding could have wronged passes it, and is
then measured in full precision. Points are stored by feature, so each loop runs over points.
"""

import math

import numpy as np
from numpy.typing import NDArray

from hcteach.core.arithmetic import Floats
from hcteach.kernels.compiling import helper, reduction

type Singles = NDArray[np.float32]

FEATURES_AT_ONCE = 8
ROUNDING = 2.0**-22  # four times the most that one operation in single precision can lose
_UNDERFLOW = 1e-30


def coarse_copy(points: Floats) -> tuple[Singles, Floats, float]:
    """``(points - origin) * scale`` within ±1, padded with zero features; the origin; the scale."""
    sample = np.sort(points[:: 1 + len(points) // 64], axis=0)
    origin = sample[len(sample) // 2]
    centred = points - origin
    scale = 1 / max(centred.max(), -centred.min(), 1e-150)
    count, features = points.shape
    coarse = np.zeros((count, features + -features % FEATURES_AT_ONCE), dtype=np.float32)
    np.multiply(centred, scale, out=coarse[:, :features], casting="same_kind")
    return coarse, origin, float(scale)


@reduction
def rough_distances(by_feature: Singles, query: Singles, rough: Singles) -> None:
    """The squared distance from the query to each of the first ``len(rough)`` columns."""
    for i in range(len(rough)):
        rough[i] = 0
    for first in range(0, len(query), FEATURES_AT_ONCE):
        rows, q = by_feature[first:], query[first:]
        q0, q1, q2, q3, q4, q5, q6, q7 = q[0], q[1], q[2], q[3], q[4], q[5], q[6], q[7]
        for i in range(len(rough)):
            a, b, c, d = rows[0, i] - q0, rows[1, i] - q1, rows[2, i] - q2, rows[3, i] - q3
            e, f, g, h = rows[4, i] - q4, rows[5, i] - q5, rows[6, i] - q6, rows[7, i] - q7
            rough[i] += a * a + b * b + c * c + d * d + e * e + f * f + g * g + h * h


@reduction
def rounding_error(query: Singles) -> float:
    """How much longer a distance from the query can be made by rounding its two ends."""
    total = 0.0
    for value in query:
        total += np.float64(value) ** 2
    return ROUNDING * math.sqrt(total)


@helper
def pass_mark(squared: float, scale: float, error: float, features: int) -> float:
    """No point nearer than this squared distance has a rough distance above the mark."""
    reach = math.sqrt(squared) * scale + error
    return reach * reach * (1 + (features + 8) * ROUNDING) + _UNDERFLOW
