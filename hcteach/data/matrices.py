"""Check a proximity matrix in any of its usual layouts, and store each pair once."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats, Integers, Numbers
from hcteach.core.threads import for_each, in_threads, stretches
from hcteach.data import cells

MAX_MATRIX_OBJECTS = 30_000
"""The most objects for which all pairwise distances are held in memory."""

_NOISE = 1e-9  # asymmetry or negativity below this share of the values is rounding
_TILE = 256  # rows and columns that are transposed at a time, which stay in the cache
_BLOCK = 1 << 17  # values that are copied and checked at a time, for the same reason
_PER_THREAD = 1 << 21  # values that are worth a thread


class Pairs(NamedTuple):
    """A checked matrix: SciPy's condensed vector, the labels, and the diagonal's value."""

    condensed: Floats
    labels: tuple[str, ...] | None
    diagonal: float


def object_count(condensed: Numbers) -> int:
    """How many objects have this many pairs."""
    count = (1 + math.isqrt(1 + 8 * len(condensed))) // 2
    if count * (count - 1) // 2 != len(condensed):
        raise ValueError(
            f"A condensed matrix has one value per pair: {count * (count - 1) // 2} for {count} "
            f"objects, {count * (count + 1) // 2} for {count + 1}. This one has {len(condensed)}. "
            "If these are points on a line, use Dataset.from_points."
        )
    return count


def row_offsets(count: int) -> Integers:
    """For objects i < j, their pair is at ``row_offsets(count)[i] + j`` in a condensed vector."""
    rows = np.arange(count)
    return rows * (2 * count - rows - 3) // 2 - 1


def check_matrix_fits(count: int) -> None:
    """Refuse, before any memory is taken, a matrix of too many objects."""
    if count > MAX_MATRIX_OBJECTS:
        raise ValueError(
            f"The matrix of {count:,} objects needs {8 * count**2 / 1e9:,.0f} GB of memory; the "
            f"limit is {MAX_MATRIX_OBJECTS:,} objects. Cluster a sample, or give Euclidean points "
            "to a method that needs no matrix: single, centroid, median, ward or bisecting."
        )


def to_square(condensed: Numbers, diagonal: Any = 0.0) -> Numbers:
    """The symmetric matrix of a condensed vector, of floats or of fractions."""
    count = object_count(condensed)
    square, offsets = np.empty((count, count), dtype=condensed.dtype), row_offsets(count).tolist()

    def fill(rows: tuple[int, int]) -> None:
        for top, bottom in stretches(rows[1], _TILE, rows[0]):
            for i in range(top, bottom):
                square[i, i + 1 :] = condensed[offsets[i] + i + 1 : offsets[i] + count]
            corner = square[top:bottom, top:bottom]
            np.copyto(corner, corner.T, where=np.tri(bottom - top, dtype=bool))
            for left, right in stretches(count, _TILE, bottom):
                square[left:right, top:bottom] = square[top:bottom, left:right].T

    for_each(fill, _strips(count))
    np.fill_diagonal(square, diagonal)
    return square


def _strips(count: int) -> list[tuple[int, int]]:
    return stretches(count, _TILE if count**2 > _PER_THREAD else count)


def read_pairs(values: Any, labels: Iterable[object] | None, similarities: bool) -> Pairs:
    """Check a square matrix, one triangle of it or a condensed vector."""
    shape: Any = getattr(values, "shape", ())  # before a conversion to floats takes memory
    if len(shape) == 1 or (len(shape) == 2 and shape[0] == shape[1]):
        check_matrix_fits(shape[0] if len(shape) == 2 else object_count(values))
    if cells.is_frame(values):
        values, own_labels = _aligned(values)
        labels = own_labels if labels is None else labels
    lengths = cells.row_lengths(values)
    if lengths and (len(set(lengths)) > 1 or lengths == [1]):
        matrix = _fill_triangle(values, lengths, similarities)
    else:
        matrix = cells.to_floats(values)
    if matrix.size == 0:
        raise ValueError("The matrix is empty. Give at least one object.")
    if matrix.ndim == 2 and matrix.shape[0] != matrix.shape[1]:
        raise ValueError(
            f"The matrix has {matrix.shape[0]} rows and {matrix.shape[1]} columns, but must be "
            "square. If its rows are objects and its columns features, use Dataset.from_points."
        )
    count = len(matrix) if matrix.ndim == 2 else object_count(matrix)
    check_matrix_fits(count)
    given_labels = cells.checked_labels(labels, count)
    names = given_labels or cells.numbered(count)
    if matrix.ndim == 2:
        condensed = _condense(matrix, names)
        low, high = _finite_range(condensed, names)
    else:
        condensed = np.empty(len(matrix))
        low, high = _finite_range(matrix, names, copy_to=condensed)
    diagonal = matrix.diagonal() if matrix.ndim == 2 else np.full(count, np.nan)
    if similarities:
        return Pairs(condensed, given_labels, _check_similarities(condensed, high, diagonal, names))
    _check_distances(condensed, low, high, diagonal, names)
    return Pairs(condensed, given_labels, 0.0)


def _aligned(frame: Any) -> tuple[Any, list[str] | None]:
    rows, columns = ([str(name) for name in axis] for axis in (frame.index, frame.columns))
    row_labels, column_labels = cells.index_labels(frame.index), cells.index_labels(frame.columns)
    if len(rows) == len(columns) and set(rows) == set(columns):
        cells.checked_labels(rows, len(rows))
        position = {name: index for index, name in enumerate(columns)}
        return frame.iloc[:, [position[name] for name in rows]], row_labels
    if row_labels and column_labels and len(rows) == len(columns):
        stray = next(name for name in rows + columns if (name in rows) != (name in columns))
        raise ValueError(f"{stray!r} must label both a row and a column of the matrix.")
    return frame, row_labels or column_labels


def _fill_triangle(rows: Any, lengths: list[int], similarities: bool) -> Floats:
    """A square with NaN where a triangle, typed with or without its diagonal, has no cell."""
    is_lower = lengths[0] <= lengths[-1]
    shortest = min(lengths[0], lengths[-1], 1)
    expected = list(range(shortest, shortest + len(rows)))[:: 1 if is_lower else -1]
    if lengths != expected:
        longest = max(lengths)
        if lengths.count(longest) > 1 and longest == len(rows):
            expected = [longest] * len(rows)
        row = next(index for index, length in enumerate(lengths) if length != expected[index])
        raise ValueError(
            f"The rows are ragged: row {row + 1} has {lengths[row]} values where "
            f"{expected[row]} were expected. Give a square matrix or one triangle of it."
        )
    filled = [list(row) for row in rows if len(row)]
    blanks = [[None] * (len(filled) - len(row)) for row in filled]
    triangle = cells.to_floats(
        [row + gap if is_lower else gap + row for row, gap in zip(filled, blanks, strict=True)]
    )
    edge = triangle.diagonal()
    itself = max(np.nanmax(triangle), 1.0) if similarities else 0.0
    if shortest == 1 and (edge == itself).all():
        return triangle
    return np.pad(
        triangle, ((1, 0), (0, 1)) if is_lower else ((0, 1), (1, 0)), constant_values=np.nan
    )


def _if_symmetric(square: Floats) -> Floats | None:
    """The usual case in one pass and with no second copy: the triangles agree but for rounding."""
    square = square.T if square.flags.f_contiguous else square
    count = len(square)
    condensed, offsets = np.empty(count * (count - 1) // 2), row_offsets(count).tolist()

    def agrees(rows: tuple[int, int]) -> bool:
        top, bottom = rows
        strip = given = square[top:bottom]
        for left, right in stretches(count, _TILE, top):
            above, below = given[:, left:right], square[left:right, top:bottom].T
            if not np.array_equal(above, below):
                with np.errstate(all="ignore"):
                    gap = np.abs(above - below)
                    if not (np.isfinite(gap) & (gap <= _NOISE * np.abs(above))).all():
                        return False
                    strip = given.copy() if strip is given else strip
                    strip[:, left:right] = (above + below) / 2
        for i, row in enumerate(strip, start=top):
            condensed[offsets[i] + i + 1 : offsets[i] + count] = row[i + 1 :]
        return True

    return condensed if all(in_threads(agrees, _strips(count))) else None


def _condense(square: Floats, names: tuple[str, ...]) -> Floats:
    if (condensed := _if_symmetric(square)) is not None:
        return condensed
    mask = ~np.tri(len(square), dtype=bool)
    above, below = square[mask], square.T[mask]
    if np.array_equal(above, below):
        return above
    for blank, filled in ((above, below), (below, above)):
        if np.isnan(blank).all() or (
            not np.nan_to_num(blank).any() and np.nan_to_num(filled).any()
        ):
            return filled
    for triangle in (above, below):
        _finite_range(triangle, names)
    size = np.maximum(np.abs(above), np.abs(below))
    differs = np.abs(above - below) > _NOISE * size + 1e-15 * size.max()
    if differs.any():
        pair = int(differs.argmax())
        first, second = _pair_names(pair, names)
        raise ValueError(
            f"The matrix is not symmetric: row {first}, column {second} holds {above[pair]:.12g} "
            f"but row {second}, column {first} holds {below[pair]:.12g}. Make them agree."
        )
    return (above + below) / 2


def _pair_names(pair: int, names: tuple[str, ...]) -> tuple[str, str]:
    row_ends = np.cumsum(np.arange(len(names) - 1, 0, -1))
    row = int(np.searchsorted(row_ends, pair, side="right"))
    return names[row], names[len(names) - int(row_ends[row] - pair)]


def _finite_range(
    condensed: Floats, names: tuple[str, ...], copy_to: Floats | None = None
) -> tuple[float, float]:
    def extremes(part: tuple[int, int]) -> list[float]:
        found: list[float] = []
        for start, stop in stretches(part[1], _BLOCK, part[0]):
            block = condensed[start:stop]
            if copy_to is not None:
                copy_to[start:stop] = block
            found += [block.min(), block.max()]
        return found

    parts = in_threads(extremes, stretches(len(condensed), _PER_THREAD))
    found = np.array([value for part in parts for value in part] or [0.0])
    low, high = float(found.min()), float(found.max())
    if not (math.isfinite(low) and math.isfinite(high)):
        pair = int(np.isfinite(condensed).argmin())
        first, second = _pair_names(pair, names)
        fault = "missing (NaN)" if np.isnan(condensed[pair]) else "infinite"
        raise ValueError(
            f"The value for {first} and {second} is {fault}. Every pair needs a finite number."
        )
    cells.check_magnitude(max(-low, high))
    return low, high


def _check_distances(
    condensed: Floats, low: float, high: float, diagonal: Floats, names: tuple[str, ...]
) -> None:
    nonzero = np.abs(diagonal) > _NOISE * high
    if nonzero.any():
        row = int(nonzero.argmax())
        raise ValueError(
            f"The distance from {names[row]} to itself is {diagonal[row]:g}, but must be 0. If "
            "larger numbers mean more alike, use Dataset.from_similarities; if the rows are "
            "objects with features, use Dataset.from_points."
        )
    if low < -max(1e-12 * high, 1e-15 * (high == 0)):
        first, second = _pair_names(int(condensed.argmin()), names)
        raise ValueError(
            f"The distance between {first} and {second} is {low:g}, but a distance cannot be "
            "negative. Correct it, or use Dataset.from_similarities for correlations."
        )
    if low < 0:
        np.maximum(condensed, 0, out=condensed)


def _check_similarities(
    condensed: Floats, high: float, diagonal: Floats, names: tuple[str, ...]
) -> float:
    """The similarity of an object to itself: the diagonal's, or at least 1 if that is blank."""
    if np.isnan(diagonal).all():
        return max(high, 1.0)
    itself = float(np.nanmax(diagonal))
    cells.check_magnitude(abs(itself))
    if high > itself + _NOISE * abs(itself):
        first, second = _pair_names(int(condensed.argmax()), names)
        raise ValueError(
            f"{first} and {second} have similarity {high:g}, more than an object has with itself "
            f"({itself:g}). If larger numbers mean farther apart, use Dataset.from_distances."
        )
    return max(itself, high)
