"""Compare: several methods on the same data, while noise, a bridge or outliers are added."""

from collections.abc import Iterable
from functools import partial
from itertools import combinations
from typing import Any

lazy from matplotlib.figure import Figure

from hcteach.analysis.agreement import adjusted_rand
from hcteach.core.arithmetic import Integers, whole_number
from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.methods.cluster import cluster
from hcteach.steps import Method, find_method
from hcteach.views.layout import cut_height
from hcteach.widgets import cut_scene, drawing, tanglegram
from hcteach.widgets.base import Scene, Setting, action
from hcteach.widgets.bundle import SCRIPTS
from hcteach.widgets.chooser import DataWidget
from hcteach.widgets.disturbance import disturbed
lazy from hcteach.views.figures.dendrogram import plot_dendrogram
lazy from hcteach.views.figures.scatter import plot_clusters

MAX_OBJECTS = 500
MAX_METHODS = 8
MOST_ADDED = {"noise": 60, "bridge": 20, "outliers": 8}
_SLIDER_CLUSTERS = 12


def _methods(methods: Iterable[str | Method]) -> tuple[Method, ...]:
    listed = [methods] if isinstance(methods, str | Method) else list(methods)
    if not 2 <= len(listed) <= MAX_METHODS:
        raise ValueError(f"Give a list of 2 to {MAX_METHODS} methods, such as ['single', 'ward'].")
    return tuple(map(find_method, listed))


def _added(name: str) -> Setting[int]:
    return Setting(partial(whole_number, name=name, lowest=0, highest=MOST_ADDED[name]))


class Compare(DataWidget):
    """Methods side by side, and a tanglegram of two of them.

    Attributes
    ----------
    noise, bridge, outliers
        How many points of each kind are added to ``data``.
    pair
        The positions in ``methods`` of the two trees in the tanglegram.
    shown, trees
        The data with the added points, and each method's hierarchy of it.
    """

    script = SCRIPTS / "compare.js"
    most_objects = MAX_OBJECTS

    methods = Setting(_methods)
    k = Setting(partial(whole_number, name="k", lowest=1))
    noise, bridge, outliers = map(_added, MOST_ADDED)
    pair = Setting(tuple)

    _clustered: tuple[object, ...] = ()
    shown: Dataset
    trees: list[Hierarchy]

    @property
    def clusters(self) -> list[Integers]:
        """For each method, a cluster number per object of `shown`."""
        return [tree.cut(self.k) for tree in self.trees]

    @action
    def update(self, **settings: Any) -> None:
        """Change settings. Those not given yield to new data or methods that rule them out."""
        implied: Scene = {}
        if "data" in settings:
            data = settings["data"] = as_dataset(settings["data"])
            implied = {"k": min(_known_groups(data), len(data)), **dict.fromkeys(MOST_ADDED, 0)}
        elif self.k and settings.keys() & MOST_ADDED.keys():
            added = [settings.get(name, getattr(self, name)) for name in MOST_ADDED]
            if all(isinstance(count, int) for count in added):
                implied["k"] = min(self.k, len(self.data) + sum(added))
        if "methods" in settings:
            methods = settings["methods"] = _methods(settings["methods"])
            implied["pair"] = self.pair if self.pair and max(self.pair) < len(methods) else (0, 1)
        super().update(**implied | settings)

    @action
    def choose_method(self, place: int, name: str | None) -> None:
        """Put a method at this place in the row, or after it; None takes one away."""
        in_use = {method.name: method for method in self.methods}
        chosen = [] if name is None else [in_use.get(name, name)]
        methods = (*self.methods[:place], *chosen, *self.methods[place + 1 :])
        if chosen or place in self.pair:
            self.methods = methods
        else:
            self.update(methods=methods, pair=[at - (at > place) for at in self.pair])

    def build(self) -> Scene:
        if not 2 <= len(self.data) <= MAX_OBJECTS:
            raise ValueError(
                f"This widget shows from 2 to {MAX_OBJECTS} objects, and the data has "
                f"{len(self.data):,}. Use data.sample(300), or hc.agreement on two whole trees."
            )
        pairs = list(combinations(range(len(self.methods)), 2))
        if tuple(sorted(self.pair)) not in pairs:
            raise ValueError(
                f"pair must be two places in methods, such as (0, 1), not {self.pair}."
            )
        added = {name: getattr(self, name) for name in MOST_ADDED}
        inputs = (self.data, self.methods, *added.values())
        if inputs == self._clustered:
            shown, trees = self.shown, self.trees
        else:
            shown = disturbed(self.data, _known_groups(self.data), **added)
            trees = [cluster(shown, method) for method in self.methods]
        partitions = cut_scene.described(shown, [tree.cut(self.k) for tree in trees])
        most = min(len(tree) - tree.unsplit for tree in trees)
        scene = {
            "data": self.data_menu(),
            "menu": drawing.method_menu(*self.methods),
            "k": self.k,
            "most": {"k": min(most, max(_SLIDER_CLUSTERS, self.k)), "methods": MAX_METHODS},
            "added": [(name, count, MOST_ADDED[name]) for name, count in added.items()],
            "given": len(self.data),
            "hasPoints": shown.points is not None,
            "points": drawing.scatter(shown),
            "sides": [
                {
                    "name": method.name,
                    "title": _title(method),
                    "tree": len(trees) > 2
                    and drawing.dendrogram(tree),  # two are in the tanglegram
                    "line": cut_height(tree, self.k),
                    "correlation": cut_scene.correlation(shown, tree),
                    **partition,
                }
                for method, tree, partition in zip(self.methods, trees, partitions, strict=True)
            ],
            "pairs": pairs,
            "pair": [int(place) for place in self.pair],
            "tangle": _tangle(trees[self.pair[0]], trees[self.pair[1]], self.k),
        }
        self._clustered, self.shown, self.trees = inputs, shown, trees
        return scene

    def describe(self) -> str:
        titles = " against ".join(map(_title, self.methods))
        return f"{titles} on {len(self.shown)} objects, at k = {self.k}"

    def draw_figure(self, figure: Figure) -> None:
        columns = len(self.trees) if len(self.trees) <= 4 else (len(self.trees) + 1) // 2
        bands = -(-len(self.trees) // columns)
        figure.set_size_inches(max(8, 2.6 * columns), 5 * bands)
        grid = figure.add_gridspec(2 * bands, columns)
        for place, (method, tree) in enumerate(zip(self.methods, self.trees, strict=True)):
            band, column = divmod(place, columns)
            above, below = (figure.add_subplot(grid[2 * band + row, column]) for row in (0, 1))
            plot_clusters(self.shown, tree.cut(self.k), above)
            above.set_title(_title(method), parse_math=False)
            plot_dendrogram(tree, below, k=self.k).set_title("")


def compare(
    data: Any = "blobs",
    methods: Iterable[str | Method] = ("single", "complete"),
    *,
    k: int | None = None,
    noise: int = 0,
    bridge: int = 0,
    outliers: int = 0,
) -> Compare:
    """Run several methods on one data set, and see where their trees and clusters differ.

    Parameters
    ----------
    methods
        From two to eight names or methods.
    k
        How many clusters to cut each tree into. By default the data's known groups, or two.
    noise, bridge, outliers
        How many points to add: scattered over the data, in a line across its narrowest gap, or
        far away. Data given as a matrix takes none.

    Examples
    --------
    >>> widget = compare("blobs", ["single", "ward"], k=3)
    >>> widget.outliers = 1
    >>> [[len(members) for members in tree.clusters(3)] for tree in widget.trees]
    [[20, 10, 1], [10, 11, 10]]
    """
    cut = {} if k is None else {"k": k}
    return Compare(data=data, methods=methods, noise=noise, bridge=bridge, outliers=outliers, **cut)


def _known_groups(data: Dataset) -> int:
    return max(2, len(set(data.classes or ()) - {"bridge", "outlier"}))


def _title(method: Method) -> str:
    return ", ".join(
        [method.title, *(f"{name} = {value}" for name, value in method.options.items())]
    )


def _tangle(one: Hierarchy, other: Hierarchy, k: int) -> Scene:
    orders, cuts = tanglegram.untangled(one, other), (one.cut(k), other.cut(k))
    return {
        "orders": [order.tolist() for order in orders],
        "trees": [
            drawing.dendrogram(tanglegram.in_order(tree, order))
            for tree, order in zip((one, other), orders, strict=True)
        ],
        "crossings": tanglegram.crossings(*orders),
        "same": bool((cuts[0] == cuts[1]).all()),
        "rand": f"{adjusted_rand(*cuts):z.3f}",
    }
