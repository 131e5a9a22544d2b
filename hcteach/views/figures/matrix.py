"""A proximity or cophenetic matrix as a shaded table."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from hcteach.analysis.agreement import pair_heights
from hcteach.core.arithmetic import show
from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.data.matrices import to_square
from hcteach.views.figures.axes import label_objects, plain_axes, width_in_points

MAX_SHADED_OBJECTS = 1000
"""With more objects than this there would be more cells than pixels."""


def plot_matrix(source: Any, ax: Axes | None = None, *, order: Hierarchy | None = None) -> Axes:
    """Draw a data set's matrix, or a tree's cophenetic matrix. Closer pairs are darker.

    Of more than 1,000 objects, that many are drawn, evenly spaced.

    Parameters
    ----------
    order
        List the objects in this tree's leaf order, so that its clusters form blocks.
    """
    source = source if isinstance(source, Hierarchy) else as_dataset(source)
    if order is not None:
        check_same_objects(source, order)
    ax = plain_axes(ax, (4.6, 3.7))
    beside = ax.inset_axes((1.04, 0, 0.05, 1))
    bar = ax.figure.colorbar(shade_matrix(ax, source, order), cax=beside)
    bar.set_label(source.scale.name, parse_math=False)
    kind = "Cophenetic" if isinstance(source, Hierarchy) else source.scale.name.capitalize()
    ax.set_title(f"{kind} matrix", parse_math=False)
    return ax


def check_same_objects(source: Dataset | Hierarchy, tree: Hierarchy) -> None:
    """Refuse a tree that was built from other objects, or from these in another order."""
    if not isinstance(tree, Hierarchy):
        raise ValueError("Give the data and then its tree, such as hc.cluster(data, method).")
    if len(tree) != len(source):
        raise ValueError(f"The tree has {len(tree)} objects but the data has {len(source)}.")
    if tree.given_labels and source.given_labels and tree.labels != source.labels:
        raise ValueError("The tree's labels differ from the data's. Give the tree of this data.")


def shade_matrix(ax: Axes, source: Dataset | Hierarchy, order: Hierarchy | None) -> AxesImage:
    """Draw the cells and their labels."""
    count = len(source)
    rows = np.arange(count) if order is None else order.leaf_order
    rows = rows[np.linspace(0, count - 1, min(count, MAX_SHADED_OBJECTS)).round().astype(int)]
    if isinstance(source, Hierarchy):
        matrix = to_square(np.concatenate([[], *pair_heights(source, rows)]), source.scale.floor)
    elif count > MAX_SHADED_OBJECTS:
        matrix = source.subset(rows).proximities()
    else:
        matrix = source.proximities()[np.ix_(rows, rows)]

    colours = "Blues" if source.scale.is_similarity else "Blues_r"
    image = ax.imshow(matrix, colours, extent=(-0.5, count - 0.5, count - 0.5, -0.5))
    if 0.8 * width_in_points(ax) / count >= 24 and count <= 15:
        for (row, column), value in np.ndenumerate(matrix):
            is_dark = sum(image.to_rgba(value)[:3]) < 1.6
            text = show(float(f"{value:.3g}"))
            ax.text(column, row, text, ha="center", va="center", size=9, c="w" if is_dark else "k")
    labels = [source.labels[row] for row in rows]
    label_objects(ax, "x", labels)
    label_objects(ax, "y", labels)
    ax.spines[:].set_visible(False)
    name = "object" if len(rows) == count else f"{len(rows):,} of {count:,} objects"
    ax.set(xlabel=name, ylabel=name)
    return image
