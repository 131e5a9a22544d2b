"""Numbers as a lecturer treats them: exact where possible, and equal despite rounding."""

import math
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Number = Fraction | float
type Floats = NDArray[np.float64]
type Integers = NDArray[np.intp]
type Numbers = NDArray[Any]  # floats, or Fractions in an object array

TOLERANCE = 1e-12
"""Two scores whose relative difference is below this are tied."""

_ROUNDING = 4 * float(np.finfo(float).eps)
_TYPED_DIGITS = 12
_LARGEST_DENOMINATOR = 10_000
_LARGEST_NUMERATOR = 1000  # beyond it, a fraction says less than its decimal


def as_exact(value: Number) -> Number:
    """The fraction that a float was meant to be, or the float if there is no simple one.

    >>> as_exact(0.1 + 0.2), as_exact(1 / 3), as_exact(2**0.5)
    (Fraction(3, 10), Fraction(1, 3), 1.4142135623730951)
    """
    if isinstance(value, Integral):
        return Fraction(int(value))
    if isinstance(value, Rational):
        return value
    if math.isfinite(value):
        typed = Fraction(f"{value:.{_TYPED_DIGITS - 1}e}")
        if math.isclose(typed, value, rel_tol=_ROUNDING):
            return typed
        simple = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
        if abs(value) < _LARGEST_DENOMINATOR and math.isclose(simple, value, rel_tol=_ROUNDING):
            return simple
    return float(value)


def exact_array(values: Floats) -> Numbers:
    """``values`` as fractions if every one of them is a simple fraction, else unchanged."""
    distinct, positions = np.unique(values, return_inverse=True)
    fractions = np.empty(len(distinct), dtype=object)
    for index, value in enumerate(distinct.tolist()):
        fractions[index] = as_exact(value)
        if isinstance(fractions[index], float):
            return values
    return fractions[positions].reshape(values.shape)


def decimal_grid(values: Floats) -> tuple[Floats, int] | None:
    """Whole numbers and the power of ten that divides them into ``values``, if there are such.

    Differences of whole numbers are exact, which those of 1000.1 and 1000.2 are not.

    >>> decimal_grid(np.array([0.1, 2.25]))
    (array([ 10., 225.]), 100)
    """

    def whole(sample: Floats, unit: int) -> Floats | None:
        scaled = sample * unit
        rounded = np.rint(scaled)
        size = np.abs(scaled)
        fits = (np.abs(scaled - rounded) <= _ROUNDING * size) & (size < 10.0**_TYPED_DIGITS)
        return rounded if fits.all() else None

    units = 10 ** np.arange(_TYPED_DIGITS)
    # The first few values rule most units out, so large measured data costs no pass.
    first = np.outer(units, values.ravel()[:16])
    possible = (np.abs(first - np.rint(first)) <= _ROUNDING * np.abs(first)).all(axis=1)
    for unit in units[possible].tolist():
        if (rounded := whole(values, unit)) is not None:
            return rounded, unit
    return None


def root(value: Number) -> Number:
    """The square root, exact if it is rational. A negative value keeps its sign.

    >>> root(Fraction(9, 4)), root(Fraction(2))
    (Fraction(3, 2), 1.4142135623730951)
    """
    if isinstance(value, Fraction) and value >= 0:
        candidate = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if candidate * candidate == value:
            return candidate
    return math.copysign(math.sqrt(abs(float(value))), value)


def tied(a: Any, b: Any, magnitude: float = 0.0) -> Any:
    """Whether numbers, or arrays of them, are equal but for rounding.

    ``magnitude`` is the size of the terms, for values that are small differences of large terms.
    """
    return abs(a - b) <= TOLERANCE * np.maximum(np.maximum(abs(a), abs(b)), magnitude)


def best_of(scores: Numbers, largest: bool = False, magnitude: float = 0.0) -> Integers:
    """The positions of the best score and of all that tie with it.

    >>> best_of(np.array([0.1 + 0.2, 0.5, 0.3])).tolist()
    [0, 2]
    """
    costs = -scores.astype(float) if largest else scores.astype(float, copy=False)
    lowest = costs.min()
    return np.flatnonzero(costs <= lowest + TOLERANCE * max(abs(lowest), magnitude))


def whole_number(value: object, name: str, lowest: int, highest: int | None = None) -> int:
    """``value`` as an int, or a ValueError that gives the allowed range."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if lowest <= number and (highest is None or number <= highest):
            return number
    allowed = f"of at least {lowest}" if highest is None else f"from {lowest} to {highest}"
    raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}.")


def show(value: Number, prefer_fraction: bool = False) -> str:
    """A number as it would be written on the board.

    >>> show(Fraction(9, 2)), show(Fraction(47, 6)), show(2**0.5), show(Fraction(1, 2), True)
    ('4.5', '47/6', '1.4142', '1/2')
    """
    if isinstance(value, Fraction) and value.denominator <= _LARGEST_DENOMINATOR:
        is_short_decimal = 10_000 % value.denominator == 0
        if is_short_decimal and not (prefer_fraction and value.denominator <= 64):
            return f"{float(value):.15g}"
        if abs(value.numerator) < _LARGEST_NUMERATOR:
            return str(value)
    return _decimal(float(value))


def show_with_decimal(value: Number) -> str:
    """Like `show`, with the decimal value after a fraction.

    >>> show_with_decimal(Fraction(47, 6))
    '47/6 ≈ 7.8333'
    """
    text = show(value)
    return f"{text} ≈ {_decimal(float(value))}" if "/" in text else text


def _decimal(value: float) -> str:
    if 0.1 <= abs(value) < 1e12:
        return f"{value:.4f}".rstrip("0").rstrip(".")
    return f"{value + 0.0:.4g}"  # adding 0.0 turns -0.0 into 0
