"""Where a third point makes a linkage invert."""

import numpy as np
from contourpy import FillType, contour_generator

from hcteach.core import formulas
from hcteach.core.arithmetic import Floats
from hcteach.core.linkage import Linkage

_CELLS_ACROSS = 640
_MARGIN = 1e-9  # above rounding, so that a tie is not shaded


def fall(linkage: Linkage, a: Floats, b: Floats, c: Floats) -> Floats:
    """For each point in ``c``, how far the second merge of a, b and it lies below the first."""
    ab, ac, bc = np.broadcast_arrays(
        *(
            np.linalg.norm(one - other, axis=-1) ** (2 if linkage.squared else 1)
            for one, other in ((a, b), (a, c), (b, c))
        )
    )
    coefficients = linkage.coefficients(1, 1, 1, exact=False)
    falls = [
        d_jk - formulas.recurrence(coefficients, d_ij, d_ik, d_jk)
        for d_jk, d_ij, d_ik in ((ab, ac, bc), (ac, ab, bc), (bc, ab, ac))
    ]
    return np.choose(np.argmin([ab, ac, bc], axis=0), falls)


def region(linkage: Linkage, a: Floats, b: Floats, low: Floats, high: Floats) -> list[Floats]:
    """The outlines of the places between two corners at which a third point gives an inversion."""
    x, y = np.meshgrid(*np.linspace(low, high, _CELLS_ACROSS).T)
    falls = fall(linkage, a, b, np.stack([x, y], axis=-1))
    shapes = contour_generator(x, y, falls, fill_type=FillType.OuterOffset).filled(_MARGIN, np.inf)
    return [
        ring for points, ends in zip(*shapes, strict=True) for ring in np.split(points, ends[1:-1])
    ]
