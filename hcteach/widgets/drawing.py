"""Turn layouts and tables into the plain JSON that the shared parts in js/parts draw."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hcteach.core.arithmetic import show
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.steps import METHODS, Heading, Method
from hcteach.views.document import MarkedTable
from hcteach.views.layout import Layout, plane, round_ticks
from hcteach.widgets.base import Scene


def scatter(data: Dataset, bounds: Sequence[Sequence[float]] | None = None) -> Scene:
    """The objects in the plane. ``bounds`` is the least to show: ``[[x0, x1], [y0, y1]]``."""
    picture = plane(data)
    if bounds is None:
        low, high = picture.xy.min(axis=0), picture.xy.max(axis=0)
        margin = 0.1 * ((high - low).max() or max(1.0, np.abs(high).max()))
        bounds = np.column_stack([low - margin, high + margin]).tolist()
    ticks = round_ticks(0, max(end - start for start, end in bounds), most=8)
    return {
        "xy": picture.xy.tolist(),
        "labels": data.labels,
        "axes": picture.axes,
        "bounds": bounds,
        "tick": ticks[1][0],
        "exact": picture.is_exact,
    }


def dendrogram(tree: Hierarchy) -> Scene:
    """A tree's geometry, by node number."""
    layout = Layout(tree)
    return {
        "labels": tree.labels,
        "order": tree.leaf_order.tolist(),
        "merges": tree.merges.tolist(),
        "x": layout.x.tolist(),
        "y": layout.y.tolist(),
        "heights": [brief(height) for height in tree.heights.tolist()],
        "inversions": tree.inversions,
        "limits": [float(limit) for limit in layout.limits],
        "ticks": layout.ticks(),
        "axis": tree.scale.name,
    }


def table(
    marked: MarkedTable,
    rows: Sequence[int] | None = None,
    columns: Sequence[int] | None = None,
    pack: Callable[[Cluster], Any] = list,
) -> Scene:
    """A table as text, or only these rows and columns of it. ``pack`` writes down a cluster."""
    source = marked.table
    rows = marked.rows if rows is None else rows
    columns = marked.columns if columns is None else columns

    def heading(of: Heading) -> Scene:
        return {"text": of.text, "about": [pack(cluster) for cluster in of.clusters]}

    return {
        "caption": source.caption,
        "rows": [heading(source.rows[row]) for row in rows],
        "columns": [heading(source.columns[column]) for column in columns],
        "cells": [[source.text((row, column)) for column in columns] for row in rows],
        "marks": {
            f"{r},{c}": marks
            for r, row in enumerate(rows)
            for c, column in enumerate(columns)
            if (marks := marked.marks((row, column)))
        },
    }


def method_menu(*in_use: Method) -> list[tuple[str, str]]:
    """The name and title of every registered method, and of any other that is in use."""
    return list({m.name: m.title for m in (*METHODS.values(), *in_use)}.items())


def brief(value: float) -> str:
    """A number to four figures, for a label on a drawing."""
    return show(float(f"{value:.4g}"))
