"""Centres: where UPGMC and WPGMC put the centre of a merge, as the two clusters change size."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from hcteach.core import formulas
from hcteach.core.arithmetic import Floats, Number, show, whole_number
from hcteach.core.linkage import Linkage
from hcteach.data.dataset import Dataset
from hcteach.steps import Board, Method, as_option, follow
from hcteach.views import palette
from hcteach.widgets import drawing
from hcteach.widgets.base import Scene, Setting, Widget, action
from hcteach.widgets.bundle import SCRIPTS
from hcteach.widgets.linkages import as_linkage_method, linkage_menu, linkage_of
lazy from hcteach.views.figures.scatter import plot_clusters

MAX_SIZE = 20
_START = ((0, 0), (8, 0), (6, 3))


def _three_points(points: Any) -> Floats:
    checked = Dataset.from_points(points, allow_square=True).euclidean_points("Centres")
    if checked.shape != (3, 2):
        raise ValueError(f"points must be the (x, y) of j, k and i, such as {list(_START)}.")
    return checked


def _two_methods(methods: Iterable[str | Method]) -> tuple[Method, ...]:
    if isinstance(methods, str | Method) or len(listed := list(methods)) != 2:
        raise ValueError("methods must be a list of two, such as ['centroid', 'median'].")
    return tuple(map(as_linkage_method, listed))


class Centres(Widget):
    """Clusters j and k merge, and two methods measure the result from an object i.

    All the objects of a cluster lie on one spot, so the methods agree on the centres of j and k.

    Attributes
    ----------
    points
        Where j, k and i are.
    centres, distances
        For each method, the centre of j∪k (None if it has no centres), and the recurrence's value.
    """

    script = SCRIPTS / "centres.js"
    figure_size = (6.0, 3.4)

    nj = Setting(partial(whole_number, name="nj", lowest=1, highest=MAX_SIZE))
    nk = Setting(partial(whole_number, name="nk", lowest=1, highest=MAX_SIZE))
    points = Setting(_three_points)
    methods = Setting(_two_methods)

    @action
    def move(self, index: int, xy: list[float]) -> None:
        """Put j, k or i (0, 1 or 2) somewhere else."""
        self.points = [xy if row == index else point for row, point in enumerate(self.points)]

    @action
    def choose_method(self, place: int, name: str) -> None:
        """Change the first or second method."""
        chosen = {method.name: method for method in self.methods}.get(name, name)
        self.methods = [chosen if row == place else old for row, old in enumerate(self.methods)]

    def build(self) -> Scene:
        boards = [self._merge(method) for method in self.methods]
        centres = [next(iter(board.overlay.centres.values()), None) for board in boards]
        picture = drawing.scatter(self._places())
        margin = 0.1 * float(np.ptp(self.points, axis=0).max())  # for the discs
        picture["bounds"] = [[low - margin, high + margin] for low, high in picture["bounds"]]
        scene = {
            "menu": linkage_menu(*self.methods),
            "sizes": [self.nj, self.nk],
            "most": MAX_SIZE,
            "points": picture,
            "sides": [
                self._side(*each) for each in zip(self.methods, boards, centres, strict=True)
            ],
            "says": " ".join(map(self._placing, self.methods)),
        }
        self.centres = centres
        self.distances = [float(board.workings[0].value) for board in boards]
        return scene

    def _places(self) -> Dataset:
        return replace(Dataset.from_points(self.points, "jki"), features=("x", "y"))

    def _merge(self, method: Method) -> Board:
        """Run the method on the objects, made to gather j, then k, and then to merge the two."""
        objects = np.repeat(self.points, [self.nj, self.nk, 1], axis=0)
        j, k = range(self.nj), range(self.nj, self.nj + self.nk)
        picks = [
            as_option(part[:size], [part[size]]) for part in (j, k) for size in range(1, len(part))
        ]
        data = Dataset.from_points(objects).in_floats()
        steps = method.steps(data, follow([*picks, as_option(j, k)]))
        return next(islice(steps, len(picks), None)).board

    def _side(self, method: Method, board: Board, centre: Floats | None) -> Scene:
        name = f"{'d²' if linkage_of(method).squared else 'd'}(i, j∪k)"
        lines = [("Recurrence", str(replace(board.workings[0], name=name)))]
        if centre is None or (shares := self._shares(method)) is None:
            lines.insert(0, ("Centre", "None: this method works from the distances alone."))
        else:
            of_j, of_k = shares
            each = (
                f"{show(of_j / self.nj, True)} per object of j, {show(of_k / self.nk, True)} of k"
            )
            place = f"({', '.join(map(show, centre))})"
            square = np.square(self.points[2] - centre).sum()
            measured = f"‖i - c‖² = {show(square)}"
            if linkage_of(method).rule is formulas.ward:
                factor = Fraction(2 * (self.nj + self.nk), 1 + self.nj + self.nk)
                cost = show(factor * square)
                measured += f", and times 2(Nj + Nk)/(1 + Nj + Nk) = {factor} that is {cost}"
            lines = [
                ("Centre", f"c = {show(of_j, True)} · j + {show(of_k, True)} · k = {place}"),
                ("Weights", each),
                *lines,
                ("Measured", measured),
            ]
        return {
            "name": method.name,
            "title": method.title,
            "centre": None if centre is None else centre.tolist(),
            "lines": lines,
        }

    def _shares(self, method: Method) -> tuple[Number, Number] | None:
        """How much of the new centre comes from that of j, and from that of k."""
        if (rule := linkage_of(method).centre_rule) is None:
            return None
        return Linkage(rule).coefficients(1, self.nj, self.nk)[:2]

    def _placing(self, method: Method) -> str:
        if (shares := self._shares(method)) is None:
            return f"{method.title} has no centres."
        return f"{method.title} puts the centre {show(shares[1], True)} of the way from j to k."

    def describe(self) -> str:
        titles = " against ".join(method.title for method in self.methods)
        return f"{titles}, merging clusters of sizes {self.nj} and {self.nk}"

    def draw_figure(self, figure: Figure) -> None:
        ax = plot_clusters(self._places(), None, figure.subplots())
        ax.scatter(
            self.points[:2, 0],
            self.points[:2, 1],
            s=[160 * self.nj, 160 * self.nk],
            c=palette.NEUTRAL,
            alpha=0.2,
        )
        for number, (method, centre) in enumerate(zip(self.methods, self.centres, strict=True)):
            if centre is not None:
                style: Scene = {
                    "color": palette.colour(number),
                    "marker": palette.marker(number + 1),
                }
                ends = np.array([centre, self.points[2]]).T
                ax.plot(*ends, ls="--", markevery=[0], label=f"centre by {method.title}", **style)
        if ax.lines:
            for text in ax.legend(frameon=False, fontsize=9).get_texts():
                text.set_parse_math(False)
        ax.margins(0.25)


def explore_centres(
    nj: int = 6,
    nk: int = 2,
    *,
    points: Any = _START,
    methods: Iterable[str | Method] = ("centroid", "median"),
) -> Centres:
    """See where two methods put the centre of a merge of clusters with ``nj`` and ``nk`` objects.

    Parameters
    ----------
    points
        The (x, y) of cluster j, of cluster k, and of the object i from which they are measured.
    methods
        Any two Lance-Williams methods.

    Examples
    --------
    >>> widget = explore_centres(nj=3, nk=1)
    >>> [centre.tolist() for centre in widget.centres], widget.distances
    ([[2.0, 0.0], [4.0, 0.0]], [25.0, 13.0])
    """
    return Centres(nj=nj, nk=nk, points=points, methods=methods)
