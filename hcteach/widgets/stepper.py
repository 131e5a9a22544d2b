"""The stepper: any method, one step at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import traitlets
lazy from matplotlib.figure import Figure

from hcteach.core.arithmetic import whole_number
from hcteach.data.hierarchy import Hierarchy
from hcteach.exercises.answers import read_number
from hcteach.steps import Method, find_method
from hcteach.views.document import MarkedTable
from hcteach.views.trace import MAX_TRACE_OBJECTS, Trace, trace
from hcteach.widgets import drawing, editing
from hcteach.widgets.base import Scene, Setting, action
from hcteach.widgets.bundle import SCRIPTS
from hcteach.widgets.chooser import DataWidget
from hcteach.widgets.excerpt import coordinates, proximities
from hcteach.widgets.film import Film, first_partition, outline, readable
lazy from hcteach.views.figures.dendrogram import plot_dendrogram
lazy from hcteach.views.figures.scatter import plot_clusters


class Stepper(DataWidget):
    """A method's run, with its points, table, dendrogram and arithmetic linked.

    Attributes
    ----------
    data, method, options, step
        What is shown. Each can be assigned. Step 0 is the data, before any step.
    preview
        Whether the links still to come are dotted in. They always are during a drag.
    run, tree, clusters
        The results, which follow every change made in the browser.
    """

    script = SCRIPTS / "stepper.js"
    most_objects = MAX_TRACE_OBJECTS

    method = Setting(find_method)
    step = traitlets.Int(0).tag(sync=True)
    preview = traitlets.Bool(False).tag(sync=True)

    _run: Trace | None
    _film: Film
    _is_dragging = False

    @property
    def run(self) -> Trace:
        """Every step."""
        self._run = self._run or trace(self._film.data, self.method)
        return self._run

    @property
    def options(self) -> Mapping[str, Any]:
        """The method's options, defaults included."""
        return self.method.defaults | dict(self.method.options)

    @options.setter
    def options(self, options: Mapping[str, Any]) -> None:
        self.method = self.method.with_options(**options)

    @property
    def tree(self) -> Hierarchy:
        """The whole tree, whichever step is shown."""
        return self._film.tree

    @property
    def clusters(self) -> list[list[str]]:
        """The labels in each cluster after the step that is shown."""
        partition = self._film.partitions[self.step]
        return [[self.data.labels[member] for member in cluster] for cluster in partition]

    @action
    def set_option(self, name: str, value: Any) -> None:
        """Change one of the method's options. None restores its default."""
        self.options = {name: self.method.defaults.get(name) if value is None else value}

    @action
    def move_point(self, index: int, xy: Sequence[float], is_done: bool = True) -> None:
        """Move the point at this position in the data. Until done, only one board is made."""
        self._is_dragging = not is_done
        try:
            self.data = editing.with_point(self.data, index, xy[: len(self.data.features)])
        finally:
            self._is_dragging = False

    @action
    def add_point(self, xy: Sequence[float]) -> None:
        """Add a point."""
        self.data = editing.with_new_point(self.data, xy[: len(self.data.features)])

    @action
    def remove_point(self, index: int) -> None:
        """Remove the object at this position in the data."""
        self.data = editing.without(self.data, index)

    @action
    def edit_cell(self, row: int, column: int, value: float | str) -> None:
        """Change an entry of the matrix or, for points, a coordinate. Positions count from 0."""
        number = float(read_number(value))
        if self.data.points is None:
            self.data = editing.with_proximity(self.data, row, column, number)
        else:
            coordinates = self.data.points[row].tolist()
            coordinates[column] = number
            self.move_point(row, coordinates)

    def build(self) -> Scene:
        """Run the method, and write down its steps."""
        data, method = readable(self.data), self.method
        run = None if self._is_dragging else trace(data, method)
        steps = run.steps if run else outline(method.steps(data), self.step)
        tree = run.hierarchy if run else method.hierarchy(data, steps)
        film = Film(data, first_partition(steps, len(data)), steps, tree)
        was_at_end = self.step > 0 and self.step == len(self._film.steps)
        step = len(steps) if was_at_end else min(self.step, len(steps))
        scene = film.scene(step if self._is_dragging else None) | {
            "isDragging": self._is_dragging,
            "title": method.title,
            "method": method.name,
            "methods": drawing.method_menu(method),
            "options": [
                (name, value, list(method.choices(name)))
                for name, value in self.options.items()
                if isinstance(value, str | int | float | None)
            ],
            "menu": self.data_menu(),
            "summary": method.summary,
            "preface": list(method.preface(data)),
            "credit": data.credit and f"Data: {data.credit}.",
            "epilogue": list(method.epilogue(tree)),
        }
        if step == 0 or not self._is_dragging:
            given = proximities(data) if data.points is None else coordinates(data)
            scene["given"] = drawing.table(MarkedTable(given))
        self._run, self._film = run, film
        self.step = step
        return scene

    def describe(self) -> str:
        """The method, the data and the step."""
        steps = self.run.steps
        now = steps[self.step - 1].board.says if self.step else self.method.summary
        subject = self.data.title or f"{len(self.data)} objects"
        return f"{self.method.title} on {subject}, step {self.step} of {len(steps)}. {now}"

    def draw_figure(self, figure: Figure) -> None:
        """The points in the clusters of this step, beside the whole tree."""
        left, right = figure.subplots(1, 2)
        plot_clusters(self.data, self._film.groups(self.step), left)
        left.set_title(f"Step {self.step} of {len(self._film.steps)}")
        plot_dendrogram(self.tree, right)

    @traitlets.validate("step")
    def _within_run(self, proposal: Any) -> int:
        if "step" in self._property_lock:  # the browser may not have heard of a shorter run yet
            return min(proposal.value, len(self._film.steps))
        return whole_number(proposal.value, "step", 0, len(self._film.steps))


def explore(
    data: Any = "lecture5",
    method: str | Method = "average",
    *,
    step: int = 0,
    preview: bool = False,
    **options: Any,
) -> Stepper:
    """Step through a method, on up to 200 objects. It takes what `cluster` takes.

    Parameters
    ----------
    step
        The step to show first.
    preview
        Dot in the rest of the tree, which otherwise grows with the steps.

    Examples
    --------
    >>> stepper = explore("lecture5", "complete", step=2)
    >>> stepper.clusters
    [['1', '2'], ['3'], ['4', '5']]
    >>> stepper.method = "single"
    >>> stepper.tree.heights.tolist()
    [2.0, 3.0, 4.0, 5.0]
    """
    stepper = Stepper(data=data, method=find_method(method, **options))
    stepper.step, stepper.preview = whole_number(step, "step", 0), bool(preview)
    return stepper
