"""Cut: drag a line across a dendrogram, or set k, and see the clusters."""

import math
from typing import Any

import traitlets
lazy from matplotlib.figure import Figure

from hcteach.core.arithmetic import Integers, whole_number
from hcteach.core.plurals import counted
from hcteach.methods.cluster import cluster
from hcteach.steps import Method, find_method
from hcteach.views.layout import cut_height
from hcteach.widgets import cut_scene, drawing
from hcteach.widgets.base import Scene, Setting
from hcteach.widgets.bundle import SCRIPTS
from hcteach.widgets.chooser import DataWidget
lazy from hcteach.views.figures.dendrogram import plot_dendrogram
lazy from hcteach.views.figures.scatter import plot_clusters

MAX_OBJECTS = 2000


class Cut(DataWidget):
    """A tree and one cut of it.

    Attributes
    ----------
    tree
        The hierarchy that is shown.
    position
        ``{"k": 3}`` or ``{"height": 2.5}``. Observe this to hear of every move.
    flipped
        The merges, as positions in ``tree.heights``, whose two branches have changed places.
    matrices
        Whether the given and the cophenetic matrix are shown.
    """

    script = SCRIPTS / "cut.js"
    most_objects = MAX_OBJECTS

    method = Setting(find_method)
    # Typed by its default: traitlets evaluates annotations, and its Dict takes no subscript.
    position = traitlets.Dict(dict[str, Any](k=1)).tag(sync=True)
    flipped = traitlets.List(traitlets.CInt()).tag(sync=True)
    matrices = traitlets.Bool(True).tag(sync=True)

    @property
    def clusters(self) -> Integers:
        """A cluster number per object, as `Hierarchy.cut` gives."""
        return self.tree.cut(**self.position)

    @property
    def members(self) -> list[list[str]]:
        """The labels in each cluster."""
        return self.tree.clusters(**self.position)

    @property
    def k(self) -> int:
        """The number of clusters."""
        return int(self.clusters.max()) + 1

    @k.setter
    def k(self, k: int) -> None:
        self.position = {"k": k}

    @property
    def height(self) -> float | None:
        """Where the line is. None for a k that no line gives, because of a tie or an inversion."""
        return self.position.get("height", cut_height(self.tree, self.k))

    @height.setter
    def height(self, height: float) -> None:
        self.position = {"height": height}

    @traitlets.validate("position")
    def _check_position(self, proposal: Scene) -> Scene:
        position, most = proposal["value"], self.scene["most"]
        if "position" in self._property_lock and position.get("k", 1) > most:
            return {"k": most}  # the browser had not yet heard of smaller data
        k = int(self.tree.cut(**position).max()) + 1
        if k > most:
            raise ValueError(
                f"That cut has {k} clusters, and with {len(self.tree):,} objects this widget shows "
                f"up to {most}. Its tree can be cut anywhere: widget.tree.cut(k={k})."
            )
        height = position.get("height")
        return {"k": k} if height is None or math.isinf(height) else {"height": float(height)}

    @traitlets.validate("flipped")
    def _check_flipped(self, proposal: Scene) -> list[int]:
        last = len(self.tree.merges) - 1
        return [whole_number(merge, "A flipped merge", 0, last) for merge in proposal["value"]]

    def build(self) -> Scene:
        if not 2 <= len(self.data) <= MAX_OBJECTS:
            raise ValueError(
                f"This widget shows from 2 to {MAX_OBJECTS:,} objects, and the data has "
                f"{len(self.data):,}. Use data.sample(500), or hc.cluster(data, method).cut(k=3)."
            )
        tree = cluster(self.data, self.method)
        scene = {
            "data": self.data_menu(),
            "method": self.method.name,
            "methods": drawing.method_menu(self.method),
            "points": drawing.scatter(self.data),
            "tree": drawing.dendrogram(tree),
            "matrices": cut_scene.matrices(self.data, tree),
            "correlation": cut_scene.correlation(self.data, tree),
            **cut_scene.cuts(self.data, tree),
        }
        k = min(self.k if self.scene else 2, scene["most"])
        self.tree, self.scene, self.flipped = tree, scene, []
        self.k = k
        return scene

    def describe(self) -> str:
        sizes = [len(members) for members in self.members]
        listed = f" of sizes {', '.join(map(str, sizes))}" if 1 < len(sizes) <= 10 else ""
        clusters = counted(self.k, "cluster") + listed
        return f"{self.method.title} on {len(self.data)} objects, cut into {clusters}"

    def draw_figure(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        plot_dendrogram(self.tree, left, **self.position)
        plot_clusters(self.data, self.clusters, right)


def explore_cut(
    data: Any = "cities",
    method: str | Method = "average",
    *,
    k: int | None = None,
    height: float | None = None,
    matrices: bool = True,
    **options: Any,
) -> Cut:
    """Cut a dendrogram by dragging a line, and flip its branches. It takes what `cluster` takes.

    Parameters
    ----------
    k, height
        The first cut. By default, two clusters.
    matrices
        Show the given matrix beside the cophenetic one.

    Examples
    --------
    >>> widget = explore_cut("lecture5", "complete", k=2)
    >>> widget.height = 3
    >>> widget.k, widget.members
    (3, [['1', '2'], ['3'], ['4', '5']])
    """
    widget = Cut(data=data, method=find_method(method, **options))
    widget.matrices = matrices
    if k is not None or height is not None:
        widget.position = {"k": k, "height": height}
    return widget
