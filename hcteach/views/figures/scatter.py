"""The objects in the plane: by cluster, with nested outlines, or with their spanning tree."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon
lazy from scipy.spatial import ConvexHull

from hcteach.core.arithmetic import Floats, Integers, show
from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy, number_by_appearance
from hcteach.methods.cluster import cluster
from hcteach.methods.fast_spanning import spanning_edges
from hcteach.views import palette
from hcteach.views.figures.axes import plain_axes
from hcteach.views.layout import plane

MAX_NESTED_OBJECTS = 30
_LABELS_WRITTEN = 15
_LEGEND_ENTRIES = 8
_SIZE = (4.6, 3.8)


def plot_clusters(data: Any, clusters: Any = None, ax: Axes | None = None) -> Axes:
    """Draw the objects, with a colour and a shape per cluster that match `plot_dendrogram`.

    Parameters
    ----------
    data
        More than two features are projected on their principal components, and a matrix is
        drawn by classical scaling. The axes say so.
    clusters
        A number per object, such as ``tree.cut(k=3)``, or a name per object for a legend.
    """
    data, ax = as_dataset(data), plain_axes(ax, _SIZE)
    groups = np.full(len(data), -1) if clusters is None else np.asarray(clusters)
    if groups.shape != (len(data),):
        raise ValueError(
            f"clusters needs one entry for each of the {len(data)} objects, such as tree.cut(k=2)."
        )
    is_named = groups.dtype.kind not in "iu"
    _draw_objects(ax, data, number_by_appearance(groups) if is_named else groups)
    names = list(dict.fromkeys(groups.tolist())) if is_named else []
    if 0 < len(names) <= _LEGEND_ENTRIES:
        handles = ax.collections[-len(names) :]
        legend = ax.legend(handles, list(map(str, names)), fontsize=9, handletextpad=0.1)
        for text in legend.get_texts():
            text.set_parse_math(False)
    return ax


def plot_nested(data: Any, tree: Hierarchy, ax: Axes | None = None) -> Axes:
    """Draw an outline round each cluster of the tree, numbered in the order of the merges."""
    data = as_dataset(data)
    if len(data) != len(tree) or len(data) > MAX_NESTED_OBJECTS:
        raise ValueError(
            f"Nested outlines need the tree of this data, and at most {MAX_NESTED_OBJECTS} objects "
            f"to stay readable. Here the data has {len(data)} and the tree {len(tree)}."
        )
    ax = plain_axes(ax, _SIZE)
    xy = _draw_objects(ax, data, np.full(len(data), -1))
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    margin = (
        (np.ptp(xy, axis=0).max() or 1.0)
        * 0.036
        * np.column_stack([np.cos(angles), np.sin(angles)])
    )
    outlines = [point + 1.7 * margin for point in xy]
    taken = xy + margin[6]  # where the labels are
    for merge, (left, right) in enumerate(tree.merges):
        widened = (np.concatenate([outlines[left], outlines[right]])[:, None] + margin).reshape(
            -1, 2
        )
        outlines.append(outline := widened[ConvexHull(widened).vertices])
        colour = palette.colour(merge)
        ax.add_patch(Polygon(outline, fill=False, edgecolor=colour, lw=1.4))
        if len(data) <= _LABELS_WRITTEN:
            x, y = place = _roomiest(outline, taken)
            taken = np.vstack([taken, place])
            box = {"boxstyle": "circle,pad=0.15", "fc": colour, "ec": "white"}
            ax.text(x, y, str(merge + 1), c="white", size=8, ha="center", va="center", bbox=box)
    ax.set_title(tree.method, parse_math=False)
    ax.autoscale_view()
    return ax


def _roomiest(outline: Floats, taken: Floats) -> Floats:
    """The place on an outline that is farthest from all the places taken."""
    places = np.vstack([outline, (outline + np.roll(outline, 1, axis=0)) / 2])
    return places[np.linalg.norm(places[:, None] - taken, axis=2).min(axis=1).argmax()]


def plot_spanning_tree(data: Any, ax: Axes | None = None, *, k: int = 1) -> Axes:
    """Draw the minimum spanning tree. Its k - 1 longest edges are dashed, leaving k clusters."""
    data = as_dataset(data)
    numbers = cluster(data, "kruskal").cut(k)
    ax = plain_axes(ax, _SIZE)
    xy = _draw_objects(ax, data, numbers)
    edges, lengths = spanning_edges(data)
    is_cut = numbers[edges[:, 0]] != numbers[edges[:, 1]]
    for chosen, dashes in ((~is_cut, "solid"), (is_cut, "dashed")):
        lines = list(xy[edges[chosen]])
        ax.add_collection(
            LineCollection(lines, colors=palette.NEUTRAL, lw=1.1, ls=dashes, zorder=1)
        )
    if len(data) <= _LABELS_WRITTEN:
        for (x, y), length in zip(xy[edges].mean(axis=1), lengths, strict=True):
            box = {"fc": "white", "ec": "none", "pad": 1}
            ax.text(x, y, show(float(f"{length:.3g}")), size=8, ha="center", va="center", bbox=box)
    ax.set_title("Minimum spanning tree" if k == 1 else f"Spanning tree, cut into {k}")
    return ax


def _draw_objects(ax: Axes, data: Dataset, numbers: Integers) -> Floats:
    picture = plane(data)
    size = float(np.clip(2400 / len(data), 2, 36))
    for number in np.unique(numbers).tolist():
        x, y = picture.xy[numbers == number].T
        colour, marker = palette.colour(number), palette.marker(number)
        ax.scatter(x, y, s=size, color=colour, marker=marker, linewidths=0, zorder=4)
    if len(data) <= _LABELS_WRITTEN:
        together: dict[tuple[float, float], list[str]] = {}
        for (x, y), label in zip(picture.xy.tolist(), data.labels, strict=True):
            together.setdefault((x, y), []).append(label)
        for place, labels in together.items():
            ax.annotate(
                ", ".join(labels),
                place,
                (3, 2),
                textcoords="offset points",
                parse_math=False,
                zorder=5,
            )
    ax.set_xlabel(picture.axes[0], parse_math=False)
    ax.set_ylabel(picture.axes[1], parse_math=False)
    ax.margins(0.12 if len(data) <= _LABELS_WRITTEN else 0.05)
    if not picture.axes[1]:
        ax.set_yticks([])
        ax.spines["left"].set_visible(False)
    ax.set_aspect("equal", adjustable="datalim")  # what looks near is near
    return picture.xy
