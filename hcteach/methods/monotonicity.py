"""Can a coefficient rule produce an inversion?

Let j and k merge at height h, and let x ≤ y be their distances to i, with coefficients αx, αy:

    d(i, j∪k) - h = (αj + αk + β - 1) h + (αj + αk)(x - h) + (αy + γ)(y - x)

Since h, x - h and y - x are never negative, the rule is monotone on every matrix exactly when no
bracket of coefficients is negative. A negative one shows which matrix will invert.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from hcteach.core import formulas
from hcteach.core.arithmetic import Number, show, tied, whole_number
from hcteach.core.linkage import Linkage
from hcteach.core.symbols import Formula, symbolic
from hcteach.data.dataset import Dataset
from hcteach.methods.cluster import cluster
from hcteach.steps import Method, find_method

Sizes = tuple[int, int, int]

MAX_SIZE_CHECKED = 40
_SEARCHES = 20  # failing sizes at which to look for a counterexample before giving up
_STRETCHES = [step * 10**power for power in range(11) for step in (1, 2, 5)]


class Condition(NamedTuple):
    """An inequality on the coefficients, the same with their values, and whether it is true."""

    text: str
    values: str
    holds: bool


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """Whether a rule is monotone, and why.

    Attributes
    ----------
    monotone
        Whether no matrix can make it invert, within ``sizes_checked``.
    milligan
        Which of Milligan's results prove it: ``(1,)``, ``(2,)``, both at different sizes, or none.
    sizes
        The (ni, nj, nk) at which the conditions below are written: the smallest at which one fails.
    milligan_conditions, exact_conditions
        His sufficient conditions, and the three that are necessary and sufficient.
    sizes_checked
        Every ni, nj and nk up to this was tried. None if the rule ignores sizes.
    counterexample
        A small matrix on which the method was run and seen to invert.
    """

    method: Method
    monotone: bool
    milligan: tuple[int, ...]
    sizes: Sizes
    milligan_conditions: tuple[Condition, ...]
    exact_conditions: tuple[Condition, ...]
    sizes_checked: int | None
    counterexample: Dataset | None

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        title = self.method.title
        if self.milligan:
            results = " or ".join(map(str, self.milligan))
            yield f"{title} is monotone, by Milligan's result {results}."
        elif self.monotone:
            yield f"{title} is monotone by the exact conditions, though not by Milligan's."
        else:
            yield f"{title} is not monotone."
        if self.sizes_checked:
            yield f"Checked for all sizes ni, nj, nk from 1 to {self.sizes_checked}."
            yield "At ni = {}, nj = {}, nk = {}:".format(*self.sizes)
        for condition in self.milligan_conditions if self.milligan else self.exact_conditions:
            outcome = "holds" if condition.holds else "FAILS"
            yield f"  {outcome}: {condition.text}, as {condition.values}"
        if self.counterexample is not None:
            data = self.counterexample
            heights = ", ".join(map(show, cluster(data, self.method).heights))
            yield f"It inverts, with the heights {heights}, on these {data.scale.name}s:"
            for i, row in enumerate(data.proximities()[1:], start=1):
                yield "  " + ", ".join(f"d({j + 1},{i + 1}) = {show(row[j])}" for j in range(i))
        elif not self.monotone:
            yield "No small matrix was found on which it inverts."


def monotonicity(method: str | Method, max_size: int = 12) -> Verdict:
    """Judge a Lance-Williams method by Milligan's results (1979) and by the exact conditions.

    A rule that depends on the sizes is checked for every ni, nj and nk up to ``max_size``.

    Examples
    --------
    >>> monotonicity("single").milligan
    (2,)
    >>> monotonicity("median")
    WPGMC (median) is not monotone.
      FAILS: αj + αk + β ≥ 1, as 3/4 < 1
      holds: αj + αk ≥ 0, as 1 > 0
      holds: γ ≥ -min(αj, αk), as 0 > -1/2
    It inverts, with the heights 5, 4.75, on these squared distances:
      d(1,2) = 5
      d(1,3) = 6, d(2,3) = 6
    """
    method = find_method(method)
    if (linkage := method.linkage) is None:
        raise ValueError(
            f"{method.title} is not a Lance-Williams method, so it has no coefficients to judge. "
            "Look at tree.inversions for one run of it."
        )
    whole_number(max_size, "max_size", 1, MAX_SIZE_CHECKED)
    written = symbolic(linkage.rule)
    uses_sizes = written is None or any(isinstance(value, Formula) for value in written)
    up_to = range(1, max_size + 1 if uses_sizes else 2)
    at = {s: linkage.coefficients(*s) for s in sorted(product(up_to, up_to, up_to), key=sum)}
    unproven = [
        sizes for sizes in at if not all(_holds(*test[1:]) for test in _milligan(at[sizes]))
    ]
    failing = [
        sizes for sizes in unproven if not all(_holds(*test[1:]) for test in _exact(at[sizes]))
    ]
    results = () if unproven else tuple(sorted({1 if c[3] >= 0 else 2 for c in at.values()}))
    shown = (failing or unproven or list(at))[0]
    examples = (_counterexample(method, linkage, sizes) for sizes in failing[:_SEARCHES])
    return Verdict(
        method,
        not failing,
        results,
        shown,
        tuple(_written(*test) for test in _milligan(at[shown])),
        tuple(_written(*test) for test in _exact(at[shown])),
        max_size if uses_sizes else None,
        next((example for example in examples if example is not None), None),
    )


_Test = tuple[str, Number, Number, bool]  # its text, its two sides, and whether it is strict


def _milligan(coefficients: formulas.Coefficients) -> tuple[_Test, ...]:
    alpha_j, alpha_k, beta, gamma = coefficients
    on_gamma: _Test = ("γ ≥ 0 (result 1)", gamma, 0, False)
    if gamma < 0:
        on_gamma = ("0 > γ ≥ max(-αj, -αk) (result 2)", gamma, max(-alpha_j, -alpha_k), False)
    total: _Test = ("αj + αk + β ≥ 1", alpha_j + alpha_k + beta, 1, False)
    return ("αj > 0", alpha_j, 0, True), ("αk > 0", alpha_k, 0, True), total, on_gamma


def _exact(coefficients: formulas.Coefficients) -> tuple[_Test, ...]:
    alpha_j, alpha_k, beta, gamma = coefficients
    return (
        ("αj + αk + β ≥ 1", alpha_j + alpha_k + beta, 1, False),
        ("αj + αk ≥ 0", alpha_j + alpha_k, 0, False),
        ("γ ≥ -min(αj, αk)", gamma, -min(alpha_j, alpha_k), False),
    )


def _holds(left: Number, right: Number, strict: bool) -> bool:
    if left == right or (isinstance(left, float) and tied(left, float(right))):
        return not strict
    return left > right


def _written(text: str, left: Number, right: Number, strict: bool) -> Condition:
    sign = ">" if _holds(left, right, True) else "=" if _holds(left, right, False) else "<"
    return Condition(
        text, f"{show(left, True)} {sign} {show(right, True)}", _holds(left, right, strict)
    )


def _counterexample(method: Method, linkage: Linkage, sizes: Sizes) -> Dataset | None:
    """Three groups of coinciding objects, which merge into j, k and i and then invert."""
    ni, nj, nk = sizes
    groups = np.repeat([0, 1, 2], [nj, nk, ni])

    def data_with(d_jk: Number, d_ij: Number, d_ik: Number) -> Dataset:
        between = np.array([[0, d_jk, d_ij], [d_jk, 0, d_ik], [d_ij, d_ik, 0]], dtype=float)
        return Dataset.from_distances(between[np.ix_(groups, groups)], squared=linkage.squared)

    # Gathering a group multiplies its distances by a factor, which one run on ones reveals.
    gathered = next(islice(method.steps(data_with(1, 1, 1)), len(groups) - 3, None))
    factors = list(gathered.options.values())
    if min(factors) <= 0:
        return None
    coefficients = linkage.coefficients(*sizes)
    for stretch in _STRETCHES:
        for h, rise, gap in ((stretch, 1, 0), (1, stretch, 0), (1, 1, stretch)):
            for d_ij, d_ik in ((h + rise, h + rise + gap), (h + rise + gap, h + rise)):
                if formulas.recurrence(coefficients, d_ij, d_ik, h) < h:
                    targets = zip((h, d_ij, d_ik), factors, strict=True)
                    data = data_with(*(Fraction(target) / factor for target, factor in targets))
                    if cluster(data, method).inversions:
                        return data
    return None
