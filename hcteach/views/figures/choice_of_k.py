"""Two kinds of evidence for the number of clusters."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from hcteach.analysis.silhouette import silhouettes
from hcteach.core.arithmetic import Floats, Integers, whole_number
from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.views import palette
from hcteach.views.figures.axes import plain_axes
from hcteach.views.figures.matrix import check_same_objects

_SILHOUETTE_SAMPLE = 5000
_MOST_CLUSTERS = 100


def plot_choice_of_k(
    data: Any, tree: Hierarchy, ax: Axes | None = None, *, max_k: int = 10
) -> Axes:
    """For each k, draw the heights at which a cut gives k clusters, and their mean silhouette.

    A long bar is a partition that lasts. Above 5,000 objects, the silhouette is that of a sample.
    The Axes returned holds the bars; the silhouette is on its twin, at the right.
    """
    data = as_dataset(data)
    check_same_objects(data, tree)
    max_k = whole_number(max_k, "max_k", 2, _MOST_CLUSTERS)
    ks = np.arange(2, min(max_k, len(tree) - max(tree.unsplit, 1)) + 1)
    if not len(ks):
        raise ValueError("There is no k to choose: that takes at least three objects.")
    ax = plain_axes(ax, (6.0, 3.4))

    # With inversions or ties no height may give k clusters, and its bar is then empty.
    rises = tree.scale.as_distance(tree.heights)
    lows = np.maximum.accumulate(rises)[-ks]
    highs = np.maximum(np.minimum.accumulate(rises[::-1])[ks - 2], lows)
    lows, highs = tree.scale.as_distance(lows), tree.scale.as_distance(highs)
    style: dict[str, Any] = {"color": "#CCCCCC", "edgecolor": palette.NEUTRAL, "lw": 0.8}
    bars = ax.bar(ks, highs - lows, 0.5, lows, label="heights that give k clusters", **style)
    ax.set_ylim(tree.scale.floor, tree.scale.as_distance(1.3 * (rises.max() or 1.0)))
    ax.set_xlabel("number of clusters, k")
    ax.set_ylabel(tree.scale.name, parse_math=False)
    ax.set_title(tree.method, parse_math=False)
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))

    scores, twin, colour = _mean_silhouettes(data, tree, ks), ax.twinx(), palette.colour(0)
    (line,) = twin.plot(ks, scores, "o-", color=colour, label="silhouette")
    sampled = f" of {_SILHOUETTE_SAMPLE:,} objects" * (len(data) > _SILHOUETTE_SAMPLE)
    twin.set_ylabel(f"mean silhouette{sampled}", color=colour)
    twin.set_ylim(np.nanmin([0.0, *(scores - 0.05)]), 1.15)
    twin.tick_params(axis="y", colors=colour)
    twin.spines["top"].set_visible(False)
    twin.legend(handles=[bars, line], loc="upper right", frameon=False, fontsize=9)
    return ax


def _mean_silhouettes(data: Dataset, tree: Hierarchy, ks: Integers) -> Floats:
    kept = np.arange(len(data))
    if len(data) > _SILHOUETTE_SAMPLE:
        kept = np.random.default_rng(0).choice(kept, _SILHOUETTE_SAMPLE, replace=False)
        data = data.subset(kept)
    cuts = np.array([tree.cut(k)[kept] for k in ks])
    is_split = np.ptp(cuts, axis=1) > 0  # a sample may miss all but one cluster
    scores = np.full(len(ks), np.nan)
    if is_split.any():
        scores[is_split] = silhouettes(data, list(cuts[is_split])).mean(axis=1)
    return scores
