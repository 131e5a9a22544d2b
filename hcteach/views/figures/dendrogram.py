"""The dendrogram."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from hcteach.core.arithmetic import Floats, Integers, show, whole_number
from hcteach.data.hierarchy import Hierarchy
from hcteach.views import palette
from hcteach.views.figures.axes import label_objects, plain_axes, width_in_points
from hcteach.views.layout import Layout, cut_height, node_clusters
from hcteach.views.truncation import Top, top_of

MAX_LEAVES = 20_000
"""The most leaves that can be asked for."""

_WHOLE_UP_TO = 500  # with more objects than this, the lowest links run together
_TRUNCATED_LEAVES = 40
_LABEL_SHARE = 0.075  # about how much of the axis a written height takes
_HEIGHTS_WRITTEN = 10  # for more objects than this, the numbers would crowd the links


def plot_dendrogram(
    tree: Hierarchy,
    ax: Axes | None = None,
    *,
    k: int | None = None,
    height: float | None = None,
    leaves: int | None = None,
) -> Axes:
    """Draw a tree, with every merge at its true height and each inversion marked.

    Parameters
    ----------
    k, height
        Show this cut: a line, and the clusters in the colours and shapes of `plot_clusters`.
        No line is drawn for a k that no single height gives.
    leaves
        Draw only the top of the tree, down to this many clusters. Each is a wedge as tall as its
        last merge, with its size in brackets. By default 40, for more than 500 objects.
    """
    if not isinstance(tree, Hierarchy):
        raise ValueError("plot_dendrogram draws a Hierarchy, such as hc.cluster(data, method).")
    top = visible_top(tree, k, leaves)
    count = len(top.tree)
    ax = plain_axes(ax, (min(9.0, 3.6 + 0.16 * count), 3.4 if top.tree is tree else 3.8))
    draw_tree(ax, tree, top, k, height)
    ax.set_xlim(-0.6, count - 0.4)
    truncated = f"{len(tree):,} objects in {count:,} clusters, with their sizes in brackets"
    if top.tree is not tree and (hidden := len(tree.inversions) - len(top.tree.inversions)):
        truncated += f"; inversions not shown: {hidden:,}"
    ax.set_xlabel("object" if top.tree is tree else truncated)
    label_objects(ax, "x", [top.tree.labels[leaf] for leaf in top.tree.leaf_order])
    ax.tick_params(axis="x", pad=6)
    return ax


def visible_top(tree: Hierarchy, k: int | None, leaves: int | None = None) -> Top:
    """As much of a tree as was asked for or, by default, as can be read."""
    if leaves is None:
        wanted = 0 if k is None else min(whole_number(k, "k", 1, len(tree)), _WHOLE_UP_TO)
        leaves = len(tree) if len(tree) <= _WHOLE_UP_TO else max(_TRUNCATED_LEAVES, wanted)
    return top_of(tree, whole_number(leaves, "leaves", min(2, len(tree)), MAX_LEAVES))


def draw_tree(
    ax: Axes, tree: Hierarchy, top: Top, k: int | None, height: float | None, to_scale: bool = False
) -> None:
    """Draw all but the horizontal axis. With ``to_scale``, a leaf is as wide as its size."""
    is_cut, count = k is not None or height is not None, len(top.tree)
    numbers = top.shared(tree.cut(k, height)) if is_cut else np.full(count, -1)
    layout = Layout(top.tree)
    widths = top.sizes if to_scale else np.ones(count, dtype=np.intp)
    in_order = widths[top.tree.leaf_order]
    x: Any = np.interp(layout.x, np.arange(count), np.cumsum(in_order) - (in_order + 1) / 2)
    y = np.concatenate([top.heights, top.tree.heights])
    room = width_in_points(ax) / count

    # Each link is drawn as two halves, so that a cluster keeps its colour up to the cut.
    children, parents = top.tree.merges.ravel(), np.repeat(np.arange(count, 2 * count - 1), 2)
    corners = [x[children], y[children], x[children], y[parents], x[parents], y[parents]]
    halves = list(np.column_stack(corners).reshape(-1, 3, 2))
    colours = [palette.colour(number) for number in node_clusters(top.tree, numbers)[parents]]
    thickness = float(np.clip(room / 3, 0.5, 1.6))
    ax.add_collection(LineCollection(halves, colors=colours, lw=thickness, capstyle="projecting"))
    if top.tree is not tree:
        _draw_wedges(ax, top, x[:count], widths * (0.5 if to_scale else 0.4), numbers)
    if is_cut and room >= 4 and not to_scale:
        for number in np.unique(numbers[numbers >= 0]):
            xs = x[:count][numbers == number]
            style: dict[str, Any] = {"marker": palette.marker(number), "ms": min(6.0, 0.8 * room)}
            style |= {"color": palette.colour(number), "ls": "", "clip_on": False, "zorder": 3}
            ax.plot(xs, np.full(len(xs), tree.scale.floor), **style)
    line = height if k is None else cut_height(tree, k)
    if line is not None:
        ax.axhline(line, color="black", ls=(0, (5, 3)), lw=0.9)
    if count <= _HEIGHTS_WRITTEN and room >= 28 and not to_scale:
        _write_heights(ax, layout, x[count:], line)
    _mark_inversions(ax, top.tree, x[count:])

    limits = list(layout.limits)
    if any(
        other.collections for other in ax.get_shared_y_axes().get_siblings(ax) if other is not ax
    ):
        limits += ax.get_ylim()  # a tree on the same axis may be taller
    limits.sort(reverse=tree.scale.is_similarity)
    ax.set_ylim(limits[0], limits[-1])
    ax.set_title(tree.method, parse_math=False)
    ax.set_ylabel(tree.scale.name, parse_math=False)
    ax.spines["bottom"].set_visible(False)


def _draw_wedges(ax: Axes, top: Top, x: Floats, reach: Any, numbers: Integers) -> None:
    floor = np.full(len(x), top.tree.scale.floor)
    corners = np.column_stack([x - reach, floor, x, top.heights, x + reach, floor])
    colours = [palette.colour(number) for number in numbers[top.sizes > 1]]
    wedges = list(corners[top.sizes > 1].reshape(-1, 3, 2))
    ax.add_collection(PolyCollection(wedges, color=colours, alpha=0.55, lw=0.6))


def _write_heights(ax: Axes, layout: Layout, xs: Floats, line: float | None) -> None:
    """Write each height above its bar, or below it if the parent's bar or the cut is in the way."""
    tree, white = layout.tree, {"fc": "white", "ec": "none", "pad": 0.5}
    parent_of = {child: merge for merge, pair in enumerate(tree.merges.tolist()) for child in pair}
    for merge, (x, y) in enumerate(zip(xs, tree.heights, strict=True)):
        parent = parent_of.get(len(tree) + merge)
        obstacles = [line, None if parent is None else tree.heights[parent]]
        gaps = [layout.share(other) - layout.share(y) for other in obstacles if other is not None]
        is_crowded = any(0 < gap < _LABEL_SHARE for gap in gaps) and layout.share(y) > _LABEL_SHARE
        place = (
            {"xytext": (0, -3), "ha": "center", "va": "top"} if is_crowded else {"xytext": (5, 4)}
        )
        style: dict[str, Any] = {"size": 8, "color": palette.NEUTRAL, "bbox": white, **place}
        ax.annotate(show(float(f"{y:.4g}")), (x, y), textcoords="offset points", **style)


def _mark_inversions(ax: Axes, tree: Hierarchy, xs: Floats) -> None:
    if shown := tree.inversions:
        style: dict[str, Any] = {"mfc": "none", "mec": palette.ALERT, "mew": 1.5, "ms": 9}
        ax.plot(xs[shown], tree.heights[shown], "o", label="inversion", **style)
        ax.legend(loc="best", frameon=False, fontsize=9, handletextpad=0.1)
