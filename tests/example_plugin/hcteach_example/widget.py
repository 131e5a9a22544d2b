"""A widget that draws a tree's heights as bars."""

from pathlib import Path

import hcteach as hc
from hcteach.data.catalogue import as_dataset
from hcteach.steps import find_method
from hcteach.widgets import drawing
from hcteach.widgets.base import Setting, Widget


class Heights(Widget):
    """The height of each merge, for a method that is chosen from a menu."""

    script = Path(__file__).with_name("heights.js")

    data = Setting(as_dataset)
    method = Setting(find_method)

    def build(self):
        self.tree = hc.cluster(self.data, self.method)
        return {
            "method": self.method.name,
            "methods": drawing.method_menu(self.method),
            "heights": self.tree.heights.tolist(),
            "texts": [drawing.brief(height) for height in self.tree.heights],
        }

    def describe(self):
        return f"the heights of {self.method.title} on {len(self.data)} objects"

    def draw_figure(self, figure):
        ax = figure.subplots()
        ax.bar(range(1, len(self.tree)), self.tree.heights)
        ax.set(xlabel="merge", ylabel=self.tree.scale.name)


def heights(data="planets", method="average"):
    """Show how high each merge is."""
    return Heights(data=data, method=method)
