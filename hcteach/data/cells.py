"""Turn the lists, arrays and DataFrames that users pass into floats and labels."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Floats

LARGEST = 1e100
"""Values above this, or all below its reciprocal, would overflow or vanish when squared."""


def is_frame(values: object) -> bool:
    """Whether ``values`` is a DataFrame, without importing pandas to find out."""
    return hasattr(values, "columns") and hasattr(values, "index")


def index_labels(index: Any) -> list[str] | None:
    """The entries of a pandas index, unless they only count from zero."""
    return None if list(index) == list(range(len(index))) else [str(entry) for entry in index]


def row_lengths(values: Any) -> list[int] | None:
    """The length of each row of a list of rows; None for anything else."""
    is_rows = isinstance(values, list | tuple) and all(
        isinstance(row, list | tuple) or getattr(row, "ndim", 0) == 1 for row in values
    )
    return [len(row) for row in values] if is_rows and values else None


def to_floats(values: Any) -> Floats:
    """A float array in which blanks are NaN. It may share memory with ``values``."""
    if isinstance(values, str) or hasattr(values, "__fspath__"):
        raise ValueError(
            f"Expected numbers, not {values!r}. Use hc.load for a bundled data set, "
            "and hc.read_points or hc.read_distances for a file."
        )
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        values = np.ma.filled(values.astype(float), np.nan)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError("Expected rows of plain numbers, but some entries are lists.") from None
    if array.ndim not in (1, 2):
        found = f"an array of {array.ndim} dimensions" if array.ndim else type(values).__name__
        raise ValueError(f"Expected a list or a table of numbers, not {found}.")
    if array.dtype.kind in "biuf":
        return array.astype(float, copy=False)
    columns = [repr(name) for name in values.columns] if is_frame(values) else None
    floats = np.empty(array.shape)
    for position, cell in np.ndenumerate(array.astype(object)):
        try:
            floats[position] = _to_float(cell)
        except TypeError, ValueError, ZeroDivisionError, OverflowError:
            place = f"Row {position[0] + 1}"
            if array.ndim == 2:
                place += f", column {columns[position[1]] if columns else position[1] + 1}"
            raise ValueError(
                f"{place} holds {cell!r}, which is not a number. Correct it, or leave it out."
            ) from None
    return floats


def _to_float(cell: Any) -> float:
    if cell is None or str(cell).strip() in ("", "<NA>"):
        return np.nan
    return float(Fraction(cell) if isinstance(cell, str) and "/" in cell else cell)


def check_magnitude(largest: float) -> None:
    """Refuse data whose squares a float cannot hold."""
    if largest > LARGEST or 0 < largest < 1 / LARGEST:
        raise ValueError(
            f"The largest value is {largest:.3g}, and squares of such numbers do not fit in a "
            f"float. Rescale the data to lie between {1 / LARGEST:g} and {LARGEST:g}."
        )


def checked_labels(labels: Iterable[object] | None, count: int) -> tuple[str, ...] | None:
    """One distinct text per object."""
    if labels is None:
        return None
    texts = tuple(map(str, labels))
    if len(texts) != count:
        raise ValueError(f"There are {count} objects but {len(texts)} labels. Give one per object.")
    if len(set(texts)) != count:
        label, times = Counter(texts).most_common(1)[0]
        raise ValueError(f"The label {label!r} is used {times} times. Give each object its own.")
    return texts


def numbered(count: int) -> tuple[str, ...]:
    """The labels of objects that have none: 1, 2, 3... as in the lecture."""
    return tuple(map(str, range(1, count + 1)))
