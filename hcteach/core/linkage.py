"""A coefficient rule, with what the loops need to know about it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from hcteach.core.arithmetic import as_exact
from hcteach.core.formulas import Coefficients, Rule
from hcteach.core.signatures import signature_of

_SIZE_NAMES = ("ni", "nj", "nk")


@dataclass(frozen=True)
class Linkage:
    """A member of the Lance-Williams family.

    Attributes
    ----------
    rule
        From the sizes (ni, nj, nk) to (αj, αk, β, γ). Of the two clusters that merge, j is the
        one with the lower object number.
    squared
        Whether the recurrence is meant for squared Euclidean distances.
    centre_rule
        If clusters have centres, the rule whose αj and αk mix two centres into the new one.
    """

    rule: Rule
    squared: bool = False
    centre_rule: Rule | None = None

    def coefficients(self, ni: int, nj: int, nk: int, exact: bool = True) -> Coefficients:
        """The rule's values at these sizes: fractions where they are rational, or floats."""
        number = Fraction if exact else float
        try:
            values = self.rule(number(ni), number(nj), number(nk))
            alpha_j, alpha_k, beta, gamma = map(as_exact if exact else float, values)
            if not math.isfinite(alpha_j + alpha_k + beta + gamma):
                raise ValueError("a coefficient is not finite")
        except (ArithmeticError, TypeError, ValueError) as error:
            raise ValueError(
                f"The rule must give four numbers (αj, αk, β, γ), but for the sizes ni={ni}, "
                f"nj={nj}, nk={nk} it failed: {error}."
            ) from error
        return alpha_j, alpha_k, beta, gamma


def in_size_order(function: Callable[..., Any]) -> Callable[[Any, Any, Any], Any]:
    """``function`` as one of (ni, nj, nk), even if it lists those names otherwise or omits some.

    >>> in_size_order(lambda nj, nk: nj / (nj + nk))(7, 1, 3)
    0.25
    """
    parameters = signature_of(function).parameters.values()
    names = [p.name.lower().replace("_", "") for p in parameters if p.default is p.empty]
    if tuple(names) == _SIZE_NAMES or not set(names) <= set(_SIZE_NAMES):
        return function
    order = [_SIZE_NAMES.index(name) for name in names]
    return lambda *sizes: function(*(sizes[position] for position in order))
