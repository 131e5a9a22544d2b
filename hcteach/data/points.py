"""Check a table of points, and measure the distances between them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
lazy from scipy.spatial.distance import pdist

from hcteach.core.arithmetic import Floats, Numbers, decimal_grid, root
from hcteach.data import cells
from hcteach.data.matrices import check_matrix_fits

# For these metrics, multiplying the points by c multiplies the distances by c to this power.
_DEGREE = {"euclidean": 1, "sqeuclidean": 2, "cityblock": 1, "chebyshev": 1}
_WITHOUT_SCIPY = 500_000  # differences; so few are not worth the time that its import takes
_OTHER_NAMES = {"manhattan": "cityblock", "l1": "cityblock", "l2": "euclidean"}


class Points(NamedTuple):
    """A checked table: a row per object and a column per feature."""

    values: Floats
    labels: tuple[str, ...] | None
    features: tuple[str, ...]


def read_table(values: Any, labels: Iterable[object] | None, allow_square: bool) -> Points:
    """Check an array, a list of rows, a DataFrame or a 1-D list of points on a line."""
    lengths = cells.row_lengths(values)
    if lengths and len(set(lengths)) > 1:
        row = next(index for index, length in enumerate(lengths) if length != lengths[0])
        raise ValueError(
            f"The rows are ragged: row 1 has {lengths[0]} values and row {row + 1} has "
            f"{lengths[row]}. Every point needs the same features. For a triangle of distances, "
            "use Dataset.from_distances."
        )
    points = np.array(cells.to_floats(values), order="C")
    if points.size == 0:
        raise ValueError("There are no points. Give at least one, with at least one feature.")
    points = points.reshape(len(points), -1)
    if labels is None and hasattr(values, "iloc"):
        labels = cells.index_labels(values.index)
    names = cells.checked_labels(labels, len(points))
    features = cells.index_labels(values.columns) if cells.is_frame(values) else None

    largest = max(-float(points.min()), float(points.max()))
    if not np.isfinite(largest):
        row, column = np.argwhere(~np.isfinite(points))[0].tolist()
        fault = "missing (NaN)" if np.isnan(points[row, column]) else "infinite"
        raise ValueError(
            f"The value in row {row + 1}{f' ({names[row]})' if names else ''}, column "
            f"{repr(features[column]) if features else column + 1} is {fault}. "
            "Fill it in, or drop that row."
        )
    cells.check_magnitude(largest)
    if not allow_square and _looks_like_distances(points):
        raise ValueError(
            "This table is square and symmetric with a zero diagonal, so it looks like a distance "
            "matrix. Use Dataset.from_distances, or pass allow_square=True if the rows are points."
        )
    unnamed = (f"x{column + 1}" for column in range(points.shape[1]))
    return Points(points, names, tuple(features or unnamed))


def _looks_like_distances(table: Floats) -> bool:
    if len(table) < 3 or table.shape[0] != table.shape[1] or not table.any():
        return False
    noise = 1e-7 * np.abs(table).max()
    return bool(
        np.abs(table.diagonal()).max() <= noise
        and table.min() >= -noise
        and np.abs(table - table.T).max() <= noise
    )


def checked_metric(metric: str) -> str:
    """SciPy's name for a metric."""
    name = str(metric).strip().lower()
    name = _OTHER_NAMES.get(name, name)
    if name not in _DEGREE:
        try:
            _pdist(np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]), name)
        except ValueError:
            raise ValueError(
                f"Unknown metric {metric!r}. Use a name that scipy.spatial.distance.pdist knows, "
                "such as euclidean, cityblock, cosine or correlation. For a matrix that you "
                "computed yourself, use Dataset.from_distances."
            ) from None
    return name


def pair_distances(points: Floats, metric: str) -> Floats:
    """The condensed distances. Typed decimals are subtracted exactly, so their ties stay ties."""
    check_matrix_fits(len(points))
    if metric in _DEGREE:
        whole, unit = decimal_grid(points) or (points, 1)
        distances = _pdist(whole, metric)
        return (
            distances
            if unit == 1
            else np.divide(distances, float(unit) ** _DEGREE[metric], out=distances)
        )
    try:
        distances = _pdist(points, metric)
    except ValueError as error:
        raise ValueError(f"The {metric} distance cannot be computed here: {error}") from None
    if not np.isfinite(distances).all():
        pair = int(np.isfinite(distances).argmin())
        first, second = (int(rows[pair]) + 1 for rows in np.triu_indices(len(points), 1))
        raise ValueError(
            f"The {metric} distance between rows {first} and {second} is undefined, as happens "
            "with a row of zeros or a constant row or column. Drop it, or use another metric."
        )
    return np.maximum(distances, 0, out=distances)


def exact_pair_distances(points: Floats, metric: str) -> Numbers | None:
    """The condensed distances as fractions, or None if they are not all rational."""
    grid = decimal_grid(points) if metric in _DEGREE else None
    if grid is None:
        return None
    whole, unit = grid
    measured = "sqeuclidean" if metric == "euclidean" else metric
    distances = _pdist(whole, measured)
    if distances.max(initial=0) >= 2**53:
        return None
    exact = [Fraction(int(distance), unit ** _DEGREE[measured]) for distance in distances]
    values = exact if measured == metric else [root(square) for square in exact]
    all_rational = all(isinstance(value, Fraction) for value in values)
    return np.array(values, dtype=object) if all_rational else None


def _pdist(points: Floats, metric: Any) -> Floats:
    count = len(points)
    if metric in _DEGREE and count * points.size <= _WITHOUT_SCIPY:
        by_feature = np.ascontiguousarray(points.T)
        gaps = np.abs(by_feature[:, :, None] - by_feature[:, None])
        terms = gaps if metric in ("cityblock", "chebyshev") else np.square(gaps, out=gaps)
        totals = terms.max(axis=0) if metric == "chebyshev" else terms.sum(axis=0)
        pairs = totals[~np.tri(count, dtype=bool)]
        return np.sqrt(pairs) if metric == "euclidean" else pairs
    with np.errstate(all="ignore"):  # the caller names the pair whose distance is undefined
        return np.asarray(pdist(points, metric))
