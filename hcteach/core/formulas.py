"""The Lance-Williams recurrence and the coefficients of the seven classic linkages.

Clusters j and k merge, i is any other cluster, and ni, nj, nk are their sizes:

    d(i, j∪k) = αj d(i,j) + αk d(i,k) + β d(j,k) + γ |d(i,j) - d(i,k)|

These functions use arithmetic alone, so one text runs on fractions, on arrays and in Numba.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

type Value = Any  # a Fraction, a float or an array of either
type Coefficients = tuple[Value, Value, Value, Value]  # αj, αk, β, γ
type Rule = Callable[[Value, Value, Value], Coefficients]


def single(ni: Value, nj: Value, nk: Value) -> Coefficients:
    """Two clusters are as far apart as their two closest objects."""
    return 1 / 2, 1 / 2, 0, -1 / 2


def complete(ni: Value, nj: Value, nk: Value) -> Coefficients:
    """Two clusters are as far apart as their two farthest objects."""
    return 1 / 2, 1 / 2, 0, 1 / 2


def average(ni: Value, nj: Value, nk: Value) -> Coefficients:
    """Two clusters are as far apart as their objects are on average, over all pairs."""
    return nj / (nj + nk), nk / (nj + nk), 0, 0


def weighted(ni: Value, nj: Value, nk: Value) -> Coefficients:
    """A new cluster's row is the plain mean of the two old rows, whatever the sizes."""
    return 1 / 2, 1 / 2, 0, 0


def centroid(ni: Value, nj: Value, nk: Value) -> Coefficients:
    """Two clusters are as far apart as their means."""
    return nj / (nj + nk), nk / (nj + nk), -nj * nk / (nj + nk) ** 2, 0


def median(ni: Value, nj: Value, nk: Value) -> Coefficients:
    """Two clusters are as far apart as their centres; a new centre is midway between the old."""
    return 1 / 2, 1 / 2, -1 / 4, 0


def ward(ni: Value, nj: Value, nk: Value) -> Coefficients:
    """Merge the two clusters whose union raises the squared error J least."""
    total = ni + nj + nk
    return (nj + ni) / total, (nk + ni) / total, -ni / total, 0


def recurrence(coefficients: Coefficients, d_ij: Value, d_ik: Value, d_jk: Value) -> Value:
    """The distance from cluster i to the union of j and k.

    >>> recurrence(average(1, 1, 3), d_ij=4.0, d_ik=8.0, d_jk=2.0)
    7.0
    """
    alpha_j, alpha_k, beta, gamma = coefficients
    # Folding γ into the α terms gives min and max exactly; the literal form rounds.
    signed_gamma = gamma * (2 * (d_ij > d_ik) - 1)
    return (alpha_j + signed_gamma) * d_ij + (alpha_k - signed_gamma) * d_ik + beta * d_jk


def row_recurrence(coefficients: Coefficients, d_ij: Value, d_ik: Value, d_jk: Value) -> Value:
    """`recurrence` on arrays, to the last bit, without the operations that change nothing."""
    alpha_j, alpha_k, beta, gamma = coefficients
    if isinstance(gamma, np.ndarray):
        return recurrence(coefficients, d_ij, d_ik, d_jk)
    if gamma == 0:
        row = alpha_j * d_ij + alpha_k * d_ik
        return row + beta * d_jk if isinstance(beta, np.ndarray) or beta else row
    if (alpha_j, alpha_k, beta, abs(gamma)) == (1 / 2, 1 / 2, 0, 1 / 2):
        return np.maximum(d_ij, d_ik) if gamma > 0 else np.minimum(d_ij, d_ik)
    return recurrence(coefficients, d_ij, d_ik, d_jk)
