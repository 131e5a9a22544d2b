"""Linkages from coefficients of one's own."""

import inspect
import math
from collections.abc import Callable
from numbers import Real
from typing import Any

from hcteach.core.arithmetic import Number, as_exact, show
from hcteach.core.formulas import Coefficients, Rule, Value
from hcteach.core.linkage import Linkage, in_size_order
from hcteach.core.registry import checked_name
from hcteach.methods.lance_williams import linkage_method
from hcteach.steps import Method, register_method

type Coefficient = Number | Callable[..., Any]


def custom_linkage(
    alpha_j: Coefficient,
    alpha_k: Coefficient,
    beta: Coefficient = 0,
    gamma: Coefficient = 0,
    *,
    squared: bool = False,
    name: str = "custom",
) -> Method:
    """A Lance-Williams method from its four coefficients.

    Parameters
    ----------
    alpha_j, alpha_k, beta, gamma
        Each a number, or a function of the sizes ``(ni, nj, nk)``. Clusters j and k merge, j
        holds the lower object number, and i is any other cluster.
    squared
        Run on squared distances and report roots, as centroid, median and Ward do.

    Examples
    --------
    >>> import hcteach as hc
    >>> quarter = custom_linkage(alpha_j=1 / 4, alpha_k=1 / 4)
    >>> tree = hc.cluster(hc.Dataset.from_distances([4, 5, 6]), quarter)
    >>> tree.heights.tolist(), tree.inversions
    ([4.0, 2.75], [1])
    """
    given = {"αj": alpha_j, "αk": alpha_k, "β": beta, "γ": gamma}
    of_j, of_k, of_beta, of_gamma = (_as_function(*item) for item in given.items())

    def rule(ni: Value, nj: Value, nk: Value) -> Coefficients:
        return of_j(ni, nj, nk), of_k(ni, nj, nk), of_beta(ni, nj, nk), of_gamma(ni, nj, nk)

    described = ", ".join(
        f"{symbol} by size" if callable(value) else f"{symbol} = {show(as_exact(value), True)}"
        for symbol, value in given.items()
    )
    title = "Custom linkage" if name == "custom" else name
    return _checked_method(name, title, f"Lance-Williams with {described}.", Linkage(rule, squared))


def flexible(beta: Number = -0.25) -> Method:
    """Lance and Williams' flexible linkage: αj = αk = (1 - β)/2 and γ = 0, for β < 1.

    >>> flexible(-1 / 4).summary
    'Lance-Williams with αj = 5/8, αk = 5/8, β = -1/4, γ = 0.'
    """
    if not isinstance(beta, Real) or not -math.inf < beta < 1:
        raise ValueError(f"The flexible linkage needs a number β < 1, not {beta!r}.")
    alpha = (1 - as_exact(beta)) / 2
    return custom_linkage(alpha, alpha, beta, name=f"Flexible (β = {show(as_exact(beta), True)})")


def register_linkage(
    name: str,
    *,
    title: str = "",
    aliases: tuple[str, ...] = (),
    squared: bool = False,
    centre_rule: Rule | None = None,
) -> Callable[[Rule], Rule]:
    """A decorator that offers a rule, from (ni, nj, nk) to (αj, αk, β, γ), as a method.

    The first line of its docstring becomes the summary. ``squared`` and ``centre_rule`` are
    those of `Linkage`.
    """

    checked_name(name, "linkage")

    def register(rule: Rule) -> Rule:
        summary = (inspect.getdoc(rule) or "A Lance-Williams rule.").splitlines()[0]
        linkage = Linkage(in_size_order(rule), squared, centre_rule)
        register_method(_checked_method(name, title or name, summary, linkage, aliases))
        return rule

    return register


def _checked_method(
    name: str, title: str, summary: str, linkage: Linkage, aliases: tuple[str, ...] = ()
) -> Method:
    linkage.coefficients(1, 1, 1)  # a faulty rule fails where it is defined, not in mid-run
    return linkage_method(name, title, summary, linkage, aliases)


def _as_function(symbol: str, coefficient: Coefficient) -> Callable[[Value, Value, Value], Value]:
    if callable(coefficient):
        return in_size_order(coefficient)
    if not isinstance(coefficient, Real) or not math.isfinite(coefficient):
        raise ValueError(
            f"{symbol} must be a finite number or a function of (ni, nj, nk), not {coefficient!r}."
        )
    return lambda ni, nj, nk: coefficient
