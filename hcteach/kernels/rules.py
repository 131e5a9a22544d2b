"""The classic linkages by number, so that one compiled kernel serves them all."""

from hcteach.core import formulas
from hcteach.core.arithmetic import Floats
from hcteach.core.formulas import Value
from hcteach.kernels.compiling import helper

RULES = ("single", "complete", "average", "weighted", "centroid", "median", "ward")
WARD = RULES.index("ward")  # the one rule that looks at ni


@helper
def coefficients(rule: int, ni: Value, nj: Value, nk: Value) -> formulas.Coefficients:
    """Those of ``RULES[rule]``."""
    if rule == 0:
        return formulas.single(ni, nj, nk)
    if rule == 1:
        return formulas.complete(ni, nj, nk)
    if rule == 2:
        return formulas.average(ni, nj, nk)
    if rule == 3:
        return formulas.weighted(ni, nj, nk)
    if rule == 4:
        return formulas.centroid(ni, nj, nk)
    return formulas.median(ni, nj, nk) if rule == 5 else formulas.ward(ni, nj, nk)


@helper
def update_row(
    rule: int, sizes: Floats, nj: float, nk: float, d_ij: Floats, d_ik: Floats, d_jk: float
) -> None:
    """Turn ``d_ij`` into the union's entries."""
    if rule == WARD:
        for i in range(len(d_ij)):
            d_ij[i] = formulas.recurrence(formulas.ward(sizes[i], nj, nk), d_ij[i], d_ik[i], d_jk)
    else:
        for_all = coefficients(rule, 1.0, nj, nk)
        for i in range(len(d_ij)):
            d_ij[i] = formulas.recurrence(for_all, d_ij[i], d_ik[i], d_jk)
