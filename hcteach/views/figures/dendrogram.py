"""The dendrogram."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from hcteach.core.arithmetic import show
from hcteach.data.hierarchy import Hierarchy
from hcteach.views import palette
from hcteach.views.figures.axes import label_objects, plain_axes, width_in_points
from hcteach.views.layout import Layout, cut_height, node_clusters

_HEIGHTS_WRITTEN = 10  # for more objects than this, the numbers would crowd the links


def plot_dendrogram(
    tree: Hierarchy, ax: Axes | None = None, *, k: int | None = None, height: float | None = None
) -> Axes:
    """Draw a tree, with every merge at its true height and each inversion marked.

    Parameters
    ----------
    k, height
        Show this cut: a line, and the clusters in the colours and shapes of `plot_clusters`.
        No line is drawn for a k that no single height gives.
    """
    if not isinstance(tree, Hierarchy):
        raise ValueError("plot_dendrogram draws a Hierarchy, such as hc.cluster(data, method).")
    is_cut = k is not None or height is not None
    numbers = tree.cut(k, height) if is_cut else np.full(len(tree), -1)
    ax = plain_axes(ax, (min(9.0, 3.6 + 0.16 * len(tree)), 3.4))
    layout, clusters = Layout(tree), node_clusters(tree, numbers)

    # Each link is drawn as two halves, so that a cluster keeps its colour up to the cut.
    middles = np.column_stack([layout.x, layout.y])[len(tree) :, None]
    halves = [np.concatenate([layout.links[:, ends], middles], axis=1) for ends in ([0, 1], [3, 2])]
    above = [palette.colour(number) for number in clusters[len(tree) :]]
    thickness = float(np.clip(width_in_points(ax) / len(tree) / 3, 0.5, 1.6))
    links = LineCollection(
        list(np.concatenate(halves)), colors=above * 2, linewidths=thickness, capstyle="projecting"
    )
    ax.add_collection(links)

    if is_cut and width_in_points(ax) / len(tree) >= 4:
        size = min(6.0, 0.8 * width_in_points(ax) / len(tree))
        for number in np.unique(numbers):
            xs = layout.x[: len(tree)][numbers == number]
            style = {"marker": palette.marker(number), "color": palette.colour(number), "ms": size}
            ax.plot(xs, np.full(len(xs), tree.scale.floor), ls="", clip_on=False, zorder=3, **style)  # type: ignore[arg-type]
    line = height if k is None else cut_height(tree, k)
    if line is not None:
        ax.axhline(line, color="black", ls=(0, (5, 3)), lw=0.9)
    _annotate(ax, layout)

    ax.set(xlim=(-0.6, len(tree) - 0.4), ylim=layout.limits, title=tree.method)
    ax.title.set_parse_math(False)
    ax.set_ylabel(tree.scale.name, parse_math=False)
    ax.set_xlabel("object")
    ax.spines["bottom"].set_visible(False)
    label_objects(ax, "x", [tree.labels[leaf] for leaf in tree.leaf_order])
    ax.tick_params(axis="x", pad=6)
    return ax


def _annotate(ax: Axes, layout: Layout) -> None:
    tree = layout.tree
    if len(tree) <= _HEIGHTS_WRITTEN and width_in_points(ax) / len(tree) >= 28:
        for x, y in zip(layout.x[len(tree) :], tree.heights, strict=True):
            text = show(float(f"{y:.4g}"))
            ax.annotate(
                text, (x, y), (5, 3), textcoords="offset points", size=8, color=palette.NEUTRAL
            )
    if tree.inversions:
        nodes = len(tree) + np.array(tree.inversions)
        style = {"mfc": "none", "mec": palette.ALERT, "mew": 1.5, "ms": 9}
        ax.plot(layout.x[nodes], layout.y[nodes], "o", label="inversion", **style)  # type: ignore[arg-type]
        ax.legend(loc="best", frameon=False, fontsize=9, handletextpad=0.1)
