"""The data as colours, in the order of a tree."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.views.figures.axes import label_objects, plain_axes
from hcteach.views.figures.dendrogram import draw_tree, visible_top
from hcteach.views.figures.matrix import MAX_SHADED_OBJECTS, check_same_objects, shade_matrix


def plot_heatmap(
    data: Any,
    tree: Hierarchy,
    ax: Axes | None = None,
    *,
    k: int | None = None,
    height: float | None = None,
) -> Axes:
    """Draw a column per object under the dendrogram, and a row per feature.

    Colours give the difference from the feature's mean in the units that were clustered, so a
    feature that stays pale had little say in the tree. For a matrix, they give its entries.

    Parameters
    ----------
    k, height
        Show this cut, as `plot_dendrogram` does.
    """
    data = as_dataset(data)
    check_same_objects(data, tree)
    rows = len(data) if data.points is None else len(data.features)
    ax = plain_axes(ax, (8.0, min(6.5, 3.4 + 0.2 * rows)))
    if (place := ax.get_subplotspec()) is None:
        raise ValueError("The heat map divides its place in two, so take ax from plt.subplots.")
    halves = place.subgridspec(2, 1, height_ratios=(0.7 if rows <= 8 else 0.4, 1), hspace=0)
    ax.set_subplotspec(halves[1])
    above = plain_axes(ax.figure.add_subplot(halves[0]), (0, 0))
    if data.points is None:
        image, meaning = shade_matrix(ax, data, tree), data.scale.name
    else:
        image = _shade_features(ax, data, tree)
        meaning = f"{data.scaling or 'value'} minus its mean"
        meaning = "z-score" if data.scaling == "z-score" else meaning
    ax.set_aspect("auto")
    bar = ax.figure.colorbar(image, cax=ax.inset_axes((1.02, 0, 0.025, 1)))
    bar.set_label(meaning, parse_math=False)

    draw_tree(above, tree, visible_top(tree, k), k, height, to_scale=True)
    above.set(xlim=(-0.5, len(tree) - 0.5), xticks=[])
    return ax


def _shade_features(ax: Axes, data: Dataset, tree: Hierarchy) -> AxesImage:
    assert data.points is not None
    count = len(data)
    # There are only so many pixels, so neighbours in a large tree share a column: their mean.
    edges = np.linspace(0, count, min(count, MAX_SHADED_OBJECTS) + 1).round().astype(int)
    sums = np.add.reduceat(data.points[tree.leaf_order], edges[:-1])
    values = (sums / np.diff(edges)[:, None] - data.points.mean(axis=0)).T
    limit = float(np.abs(values).max()) or 1.0
    extent = (-0.5, count - 0.5, len(values) - 0.5, -0.5)
    image = ax.imshow(values, "RdBu_r", vmin=-limit, vmax=limit, extent=extent)
    image.set_interpolation("nearest")
    label_objects(ax, "y", data.features)
    if count <= MAX_SHADED_OBJECTS:
        label_objects(ax, "x", [data.labels[leaf] for leaf in tree.leaf_order])
    else:
        ax.set_xticks([])
    ax.spines[:].set_visible(False)
    averaged = "; neighbours are averaged" * (count > MAX_SHADED_OBJECTS)
    ax.set_xlabel(f"{count:,} objects, in the order of the tree{averaged}")
    return image
