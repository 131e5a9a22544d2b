"""Coefficients: set αj, αk, β and γ, and see the tree and whether it can ever invert."""

from functools import lru_cache, partial
from typing import Any

import traitlets
lazy from matplotlib.figure import Figure

from hcteach.core.arithmetic import Number, show
from hcteach.core.formulas import Rule
from hcteach.core.linkage import Linkage
from hcteach.core.plurals import counted
from hcteach.core.symbols import Formula, symbolic
from hcteach.data.dataset import Dataset
from hcteach.exercises.answers import read_number
from hcteach.exercises.plain import to_plain
from hcteach.methods.cluster import cluster
from hcteach.methods.custom import custom_linkage, flexible
from hcteach.methods.lance_williams import linkage_method
from hcteach.methods.monotonicity import Verdict, monotonicity
from hcteach.steps import METHODS, Method
from hcteach.views.solution import marked_table
from hcteach.views.trace import trace
from hcteach.widgets import drawing
from hcteach.widgets.base import Scene, Setting, action
from hcteach.widgets.bundle import SCRIPTS
from hcteach.widgets.chooser import DataWidget
from hcteach.widgets.linkages import as_linkage_method, linkage_menu, linkage_of
lazy from hcteach.views.figures.dendrogram import plot_dendrogram

MAX_OBJECTS = 200
MAX_COEFFICIENT = 5
NAMES = ("alpha_j", "alpha_k", "beta", "gamma")

_FLEXIBLE = flexible()
_verdict = lru_cache(maxsize=32)(monotonicity)


def _preset(method: str | Method) -> Method:
    return _FLEXIBLE if method == _FLEXIBLE.name else as_linkage_method(method)


def _coefficient(name: str) -> property:
    def read(widget: Coefficients) -> Number:
        return widget.coefficients[NAMES.index(name)]

    return property(read, lambda widget, value: widget.change(name, value))


class Coefficients(DataWidget):
    """The Lance-Williams rule, with its four numbers open to change.

    Attributes
    ----------
    method
        The rule as it stands, ready for `cluster` or `trace`.
    alpha_j, alpha_k, beta, gamma
        Its coefficients; if they depend on the sizes, those for single objects.
    balanced
        Whether a change to one of αj, αk and β moves the others, so that they sum to 1.
    tree, verdict
        The hierarchy of ``data``, and what `monotonicity` says of the rule.
    """

    script = SCRIPTS / "coefficients.js"
    most_objects = MAX_OBJECTS
    figure_size = (6.0, 3.4)

    method = Setting(_preset)
    balanced = traitlets.Bool(False).tag(sync=True)
    show_counterexample = traitlets.Bool(False).tag(sync=True)
    alpha_j, alpha_k, beta, gamma = map(_coefficient, NAMES)

    @property
    def coefficients(self) -> tuple[Number, ...]:
        """αj, αk, β and γ."""
        return linkage_of(self.method).coefficients(1, 1, 1)

    @action
    def change(self, name: str, value: Any) -> None:
        """Set one coefficient to a number, or to text such as "2/3". All four become constants."""
        number = read_number(to_plain(value))
        if abs(float(number)) > MAX_COEFFICIENT:
            raise ValueError(f"Choose a number from -{MAX_COEFFICIENT} to {MAX_COEFFICIENT}.")
        new = list(self.coefficients)
        new[NAMES.index(name)] = number
        if self.balanced and name != "gamma":
            others = (0, 1) if name == "beta" else (2,)
            share = (1 - sum(new[:3])) / len(others)
            new = [old + share * (place in others) for place, old in enumerate(new)]
        self.method = _with_constants(tuple(new), linkage_of(self.method).squared)

    @action
    def square(self, squared: bool) -> None:
        """Run the rule on squared distances, or on plain ones."""
        linkage = linkage_of(self.method)
        if constants := _constants(linkage):
            self.method = _with_constants(constants, squared)
        else:
            self.method = _with_rule(linkage.rule, squared)

    def build(self) -> Scene:
        if not 3 <= len(self.data) <= MAX_OBJECTS:
            raise ValueError(
                f"This widget shows from 3 to {MAX_OBJECTS} objects, and the data has "
                f"{len(self.data):,}. Use data.sample(100), or hc.cluster with hc.custom_linkage."
            )
        tree, verdict = cluster(self.data, self.method), _verdict(self.method)
        linkage = linkage_of(self.method)
        formulas = symbolic(linkage.rule) or ["depends on the sizes"] * 4
        inverted = len(tree.inversions)
        scene = {
            "data": self.data_menu(),
            "method": self.method.name,
            "title": self.method.title,
            "menu": linkage_menu(_FLEXIBLE, self.method),
            "squared": linkage.squared,
            "coefficients": [
                {
                    "name": name,
                    "value": float(value),
                    "text": show(value, prefer_fraction=True),
                    "formula": str(formula) if isinstance(formula, Formula | str) else "",
                }
                for name, value, formula in zip(NAMES, self.coefficients, formulas, strict=True)
            ],
            "tree": drawing.dendrogram(tree),
            "inversions": f"{counted(inverted, 'inversion')} on this data",
            **_judged(verdict),
        }
        self.tree, self.verdict = tree, verdict
        return scene

    def describe(self) -> str:
        outcome = "monotone" if self.verdict.monotone else "not monotone"
        rule = (
            self.method.summary.rstrip(".") if self.method.name == "custom" else self.method.title
        )
        return f"{rule} on {len(self.data)} objects; {outcome}"

    def draw_figure(self, figure: Figure) -> None:
        plot_dendrogram(self.tree, figure.subplots())


def explore_coefficients(data: Any = "cities", method: str | Method = "weighted") -> Coefficients:
    """Move αj, αk, β and γ, starting from any Lance-Williams method, and watch the dendrogram.

    Examples
    --------
    >>> widget = explore_coefficients("lecture5")
    >>> widget.gamma = -1 / 2
    >>> widget.method, widget.tree.heights.tolist()
    (<Method: Single linkage>, [2.0, 3.0, 4.0, 5.0])
    >>> widget.beta = "-1/4"
    >>> widget.verdict.monotone
    False
    """
    return Coefficients(data=data, method=method)


def _with_constants(coefficients: tuple[Number, ...], squared: bool) -> Method:
    """The preset that has just these coefficients, or else a new method."""
    for method in (*METHODS.values(), _FLEXIBLE):
        linkage = method.linkage
        if linkage and linkage.squared == squared and _constants(linkage) == coefficients:
            return method
    return custom_linkage(*coefficients, squared=squared)


def _with_rule(rule: Rule, squared: bool) -> Method:
    """The same for coefficients that depend on the sizes."""
    rule = getattr(rule, "func", rule)
    for method in METHODS.values():
        if method.linkage and (method.linkage.rule, method.linkage.squared) == (rule, squared):
            return method
    summary = f"Lance-Williams by size, on {'squared' if squared else 'plain'} distances."
    # Wrapped, or Ward's rule on plain distances would still have its axis named √(2ΔJ).
    return linkage_method("custom", "Custom linkage", summary, Linkage(partial(rule), squared))


def _constants(linkage: Linkage) -> tuple[Number, ...] | None:
    """The coefficients, unless they depend on the sizes."""
    written = symbolic(linkage.rule)
    if written is None or any(isinstance(value, Formula) for value in written):
        return None
    return linkage.coefficients(1, 1, 1)


def _judged(verdict: Verdict) -> Scene:
    sizes = ""
    if verdict.sizes_checked:
        at = "Ni, Nj, Nk = {}, {}, {}".format(*verdict.sizes)
        sizes = f"Checked for every size up to {verdict.sizes_checked}; written here for {at}."
    return {
        "headline": str(verdict).splitlines()[0],
        "monotone": verdict.monotone,
        "sizes": sizes,
        "milligan": verdict.milligan_conditions,
        "exact": verdict.exact_conditions,
        "counterexample": verdict.counterexample and _run(verdict.counterexample, verdict.method),
    }


def _run(data: Dataset, method: Method) -> Scene:
    run = trace(data, method)
    return {
        "table": drawing.table(marked_table(run.steps[0])),
        "tree": drawing.dendrogram(run.hierarchy),
        "working": str(run.steps[-2].board.workings[0]),
    }
