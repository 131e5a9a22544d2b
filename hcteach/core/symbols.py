"""Run a coefficient rule on the names of the sizes, to see it as a formula."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from hcteach.core.arithmetic import Number, as_exact, show
from hcteach.core.formulas import Rule

_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # how tightly each kind of expression binds


def _operator(
    sign: str, binding: int, right_needs: int
) -> tuple[Callable[[Formula, Operand], Formula], Callable[[Formula, Operand], Formula]]:
    def apply(left: Operand, right: Operand) -> Formula:
        text = (
            f"{_written(left, binding + (binding == _POWER))}{sign}{_written(right, right_needs)}"
        )
        return Formula(text.removesuffix("^2") + "²" * text.endswith("^2"), binding)

    return apply, lambda right, left: apply(left, right)


@dataclass(frozen=True, eq=False)
class Formula:
    """Arithmetic on the sizes, kept as text. Anything but arithmetic raises TypeError.

    >>> print(-Formula("Nj") / (Formula("Nj") + 1) ** 2)
    -Nj/(Nj + 1)²
    """

    text: str
    binding: int = _ATOM

    __add__, __radd__ = _operator(" + ", _SUM, _SUM)
    __sub__, __rsub__ = _operator(" - ", _SUM, _PRODUCT)
    __mul__, __rmul__ = _operator("·", _PRODUCT, _PRODUCT)
    __truediv__, __rtruediv__ = _operator("/", _PRODUCT, _POWER)
    __pow__, __rpow__ = _operator("^", _POWER, _ATOM)

    def __neg__(self) -> Formula:
        return Formula(f"-{_written(self, _PRODUCT)}", _PRODUCT)

    def __str__(self) -> str:
        return self.text

    def _refuse(self, *other: object) -> NoReturn:
        raise TypeError("a size has no value here")

    __eq__ = __bool__ = __hash__ = _refuse


Operand = Formula | Number


def _written(operand: Operand, needs: int) -> str:
    if not isinstance(operand, Formula):
        text = show(as_exact(operand), prefer_fraction=True)
        operand = Formula(text, _PRODUCT if "/" in text or "-" in text else _ATOM)
    return operand.text if operand.binding >= needs else f"({operand})"


def symbolic(rule: Rule) -> tuple[Operand, ...] | None:
    """The four coefficients as formulas or numbers; None if the rule does more than arithmetic.

    >>> from hcteach.core.formulas import centroid
    >>> print(*symbolic(centroid), sep=", ")
    Nj/(Nj + Nk), Nk/(Nj + Nk), -Nj·Nk/(Nj + Nk)², 0
    """
    try:
        values = rule(Formula("Ni"), Formula("Nj"), Formula("Nk"))
    except TypeError, AttributeError:
        return None
    return tuple(value if isinstance(value, Formula) else as_exact(value) for value in values)
