"""The stepper: any method, one step at a time."""

from typing import TYPE_CHECKING, Any

import traitlets

from hcteach.data.catalogue import as_dataset
from hcteach.steps import Method, find_method
from hcteach.views.solution import marked_table
from hcteach.views.trace import trace
from hcteach.widgets import drawing
from hcteach.widgets.base import Scene, Setting, Widget
from hcteach.widgets.bundle import SCRIPTS

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Stepper(Widget):
    """A method's run, with its points, table and dendrogram linked."""

    script = SCRIPTS / "stepper.js"

    data = Setting(as_dataset)
    method = Setting(find_method)
    step = traitlets.Int(1).tag(sync=True)

    def build(self) -> Scene:
        self.run = run = trace(self.data, self.method)
        return {
            "method": self.method.name,
            "methods": drawing.method_menu(self.method),
            "points": drawing.scatter(self.data),
            "tree": drawing.dendrogram(run.hierarchy),
            "says": [step.board.says for step in run.steps],
            "tables": [drawing.table(marked_table(step)) for step in run.steps],
        }

    def describe(self) -> str:
        return f"{self.method.title} on {len(self.data)} objects"

    def draw_figure(self, figure: "Figure") -> None:
        from hcteach.views.figures.dendrogram import plot_dendrogram

        plot_dendrogram(self.run.hierarchy, figure.subplots())


def explore(data: Any = "lecture5", method: str | Method = "average", **options: Any) -> Stepper:
    """Step through a method."""
    return Stepper(data=data, method=find_method(method, **options))
