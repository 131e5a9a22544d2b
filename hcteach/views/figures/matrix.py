"""A proximity or cophenetic matrix as a shaded table."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from hcteach.core.arithmetic import show
from hcteach.data.catalogue import as_dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.views.figures.axes import label_objects, plain_axes, width_in_points


def plot_matrix(source: Any, ax: Axes | None = None, *, order: Hierarchy | None = None) -> Axes:
    """Draw a data set's matrix, or a tree's cophenetic matrix. Closer pairs are darker.

    Parameters
    ----------
    order
        List the objects in this tree's leaf order, so that its clusters form blocks.
    """
    source = source if isinstance(source, Hierarchy) else as_dataset(source)
    if order is not None and len(order) != len(source):
        raise ValueError(f"The tree has {len(order)} objects but the matrix has {len(source)}.")
    matrix = source.cophenetic() if isinstance(source, Hierarchy) else source.proximities()
    rows = np.arange(len(source)) if order is None else order.leaf_order
    matrix = matrix[np.ix_(rows, rows)]

    ax = plain_axes(ax, (4.6, 3.7))
    image = ax.imshow(matrix, cmap="Blues" if source.scale.is_similarity else "Blues_r")
    bar = ax.figure.colorbar(image, ax=ax, shrink=0.85)
    bar.set_label(source.scale.name, parse_math=False)
    if width_in_points(ax) / len(source) >= 24:
        for (row, column), value in np.ndenumerate(matrix):
            is_dark = sum(image.to_rgba(value)[:3]) < 1.6  # type: ignore[arg-type]
            text = show(float(f"{value:.3g}"))
            ax.text(column, row, text, ha="center", va="center", size=9, c="w" if is_dark else "k")
    labels = [source.labels[row] for row in rows]
    label_objects(ax, "x", labels)
    label_objects(ax, "y", labels)
    ax.spines[:].set_visible(False)
    ax.set(xlabel="object", ylabel="object")
    is_tree = isinstance(source, Hierarchy)
    ax.set_title(
        "Cophenetic matrix" if is_tree else f"{source.scale.name.capitalize()} matrix",
        parse_math=False,
    )
    return ax
