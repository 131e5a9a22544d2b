"""Inversion hunt: move a third point until the second merge is lower than the first."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import traitlets
lazy from matplotlib.figure import Figure
lazy from matplotlib.patches import PathPatch
lazy from matplotlib.path import Path

from hcteach.core.arithmetic import Floats
from hcteach.core.linkage import Linkage
from hcteach.data.dataset import Dataset
from hcteach.steps import Method
from hcteach.views import palette
from hcteach.views.trace import trace
from hcteach.widgets import drawing
from hcteach.widgets.base import Scene, Setting, Widget
from hcteach.widgets.bundle import SCRIPTS
from hcteach.widgets.inversion_region import region
from hcteach.widgets.linkages import as_linkage_method, linkage_menu, linkage_of
lazy from hcteach.views.figures.dendrogram import plot_dendrogram
lazy from hcteach.views.figures.scatter import plot_clusters

A, B = np.array([0.0, 0.0]), np.array([4.0, 0.0])
_LOW, _HIGH = np.array([-8.0, -6.0]), np.array([12.0, 10.0])  # the corners of the searched area
_VIEW = np.array([[-0.6, -0.5], [4.6, 4.8]])


def _point(point: Any) -> tuple[float, float]:
    values = Dataset.from_points(point).euclidean_points("The hunt").ravel()
    if len(values) != 2 or (values < _LOW).any() or (values > _HIGH).any():
        ranges = "x from {:g} to {:g} and y from {:g} to {:g}".format(*np.c_[_LOW, _HIGH].ravel())
        raise ValueError(f"The point must be (x, y), with {ranges}, not {point!r}.")
    return float(values[0]), float(values[1])


@lru_cache(maxsize=16)
def _region(linkage: Linkage) -> list[Floats]:
    return [ring.round(3) for ring in region(linkage, A, B, _LOW, _HIGH)]


class InversionHunt(Widget):
    """A at (0, 0), B at (4, 0), and a point C to move.

    Attributes
    ----------
    point
        Where C is.
    shade
        Whether the places that give an inversion are shown.
    data, tree
        The three points, and their hierarchy.
    """

    script = SCRIPTS / "inversion.js"

    point = Setting(_point)
    method = Setting(as_linkage_method)
    shade = traitlets.Bool(True).tag(sync=True)

    @property
    def inverts(self) -> bool:
        """Whether the second merge is below the first."""
        return bool(self.tree.inversions)

    def build(self) -> Scene:
        data = replace(Dataset.from_points([A, B, self.point], "ABC"), features=("x", "y"))
        run = trace(data, self.method)
        first, second = run.steps
        corners = np.vstack([_VIEW, self.point])
        bounds = np.column_stack([corners.min(axis=0), corners.max(axis=0)]).tolist()
        scene = {
            "method": self.method.name,
            "title": self.method.title,
            "menu": linkage_menu(self.method),
            "points": drawing.scatter(data, bounds),
            "tree": drawing.dendrogram(run.hierarchy),
            "region": [ring.tolist() for ring in _region(linkage_of(self.method))],
            "pair": [member for (member,) in first.choice],
            "centre": next(
                (centre.tolist() for centre in first.board.overlay.centres.values()), None
            ),
            "lines": [first.board.says, str(first.board.workings[0]), second.board.says],
        }
        self.data, self.tree = data, run.hierarchy
        return scene

    def describe(self) -> str:
        outcome = "an inversion" if self.inverts else "no inversion"
        x, y = self.point
        return f"{self.method.title} with C at ({x:g}, {y:g}): {outcome}"

    def draw_figure(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        plot_clusters(self.data, None, left)
        if self.shade and (rings := _region(linkage_of(self.method))):
            outline = Path.make_compound_path(*(Path(ring, closed=True) for ring in rings))
            left.add_artist(PathPatch(outline, color=palette.ALERT, alpha=0.3))
            left.set_title("C in the shade gives an inversion")
        plot_dendrogram(self.tree, right)


def hunt_inversion(
    method: str | Method = "centroid", point: Any = (3.5, 4.5), *, shade: bool = True
) -> InversionHunt:
    """Drag a third point, and find where a Lance-Williams method gives an inversion.

    Parameters
    ----------
    point
        Where C starts. A is at (0, 0) and B at (4, 0).
    shade
        Show the region from the start. Without it the student has to search.

    Examples
    --------
    >>> widget = hunt_inversion()
    >>> widget.point = (2, 3.6)
    >>> widget.inverts, widget.tree.heights.tolist()
    (True, [4.0, 3.6])
    """
    widget = InversionHunt(method=method, point=point)
    widget.shade = shade
    return widget
