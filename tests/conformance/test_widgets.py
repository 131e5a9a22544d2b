import pytest
import traitlets

import hcteach as hc
from hcteach.conformance import ConformanceError, check_widget
from hcteach.conformance.widgets import needs_arguments
from hcteach.widgets.base import Setting, Widget


@pytest.mark.parametrize("name", hc.WIDGETS)
def test_every_registered_widget_conforms(name):
    arguments = ["Which is taller?", ["single", "complete"]] if needs_arguments(name) else []
    assert check_widget(name, *arguments) is None


class Sound(Widget):
    figure_size = (1, 1)
    size = Setting()

    def build(self):
        self.shown = int(self.size)
        return {"size": self.shown}

    def describe(self):
        return f"size {self.shown}"

    def draw_figure(self, figure):
        figure.text(0, 0, self.describe())


def build_carelessly(self):
    self.shown = self.size
    return {"size": int(self.size)}


FAULTS = {
    "has a stable repr": {"describe": lambda self: f"{id(self)}"},
    "has a picture to fall back on": {"draw_figure": Widget.draw_figure},
    "has a state of plain json": {"ratio": traitlets.Float(float("nan")).tag(sync=True)},
    "can be made": {"build": lambda self: Sound.build(self) | {"r": float("nan")}},
    "needs no network": {},
    "keeps its state when a setting is refused": {"build": build_carelessly},
}


@pytest.fixture
def registered():
    yield hc.register_widget("faulty")
    hc.WIDGETS.remove("faulty")


@pytest.mark.parametrize("rule", FAULTS)
def test_each_rule_catches_its_fault_and_no_other_rule_does(rule, registered, tmp_path):
    script = tmp_path / "faulty.js"
    library = 'import * as d3 from "https://cdn.example/d3.js";' * (rule == "needs no network")
    script.write_text(f"{library}export default {{ render() {{}} }};")
    registered(type("Faulty", (Sound,), {"script": script} | FAULTS[rule]))
    with pytest.raises(ConformanceError, match=rf"checks:\n  - {rule} ") as error:
        check_widget("faulty", size=1)
    assert str(error.value).count("\n  - ") == 1


def test_something_that_is_not_a_widget_is_told_so(registered):
    registered(lambda: "a picture")
    with pytest.raises(ConformanceError, match="a str is no hcteach"):
        check_widget("faulty")
