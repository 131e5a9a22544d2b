"""Put features on one scale."""

import re

import numpy as np

from hcteach.core.arithmetic import Floats

_NAMES = {"zscore": "z-score", "range": "range"}
_ROUNDING_STEPS = 16  # a feature that spans fewer floats than this varies by rounding alone


def scale(points: Floats, how: str) -> tuple[Floats, str, list[int]]:
    """The scaled points, the scaling's name, and the constant features, which become 0."""
    name = _NAMES.get(re.sub(r"[-_ ]", "", str(how).lower()))
    if name is None:
        raise ValueError(f"The scaling is 'zscore' or 'range', not {how!r}.")
    low, high = points.min(axis=0), points.max(axis=0)
    is_constant = high - low <= _ROUNDING_STEPS * np.spacing(np.maximum(-low, high))
    # Going by way of the range keeps the squares in the deviation from overflowing or vanishing.
    scaled = (points - low) / np.where(is_constant, np.inf, high - low)
    if name == "z-score":
        scaled -= scaled.mean(axis=0)
        scaled /= np.where(is_constant, 1.0, scaled.std(axis=0))
    return scaled, name, np.flatnonzero(is_constant).tolist()
