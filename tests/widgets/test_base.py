import base64
import json
import shutil
import subprocess

import pytest

import hcteach as hc
from hcteach.views import palette
from hcteach.widgets.base import Setting, Widget
from hcteach.widgets.bundle import SCRIPTS, bundle


def ask(widget, action, **arguments):
    """Do as the browser does."""
    widget._handle_custom_msg({"id": 1, "hcteach_action": action, "arguments": arguments}, [])
    return widget.error


@pytest.mark.parametrize("make", [hc.explore, hc.perform])
def test_one_output_holds_the_widget_a_picture_and_stable_text(make):
    data, metadata = make("lecture5", "single")._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert "Single linkage on lecture5" in metadata["image/png"]["alt"]
    assert data["text/plain"] == repr(make("lecture5", "single"))


def test_a_refused_setting_changes_nothing_and_is_not_observed():
    widget, heard = hc.explore("lecture5", "single"), []
    widget.observe(lambda change: heard.append(change.new.name), "method")
    scene = widget.scene
    with pytest.raises(ValueError, match="needs coordinates"):
        widget.update(data="cities", method="bisecting")
    assert (widget.data.title, widget.method.name, heard) == ("lecture5", "single", [])
    assert widget.scene is scene
    widget.method = "complete"
    assert heard == ["complete"]


def test_errors_of_any_kind_reach_the_widget():
    def broken(data, choose):
        raise KeyError("oops")

    widget = hc.explore()
    assert ask(widget, "update", method=hc.Method("b", "B", "", broken)) == "KeyError: 'oops'"
    assert "no setting 'scene'" in ask(widget, "update", scene={})
    assert "no action 'close'" in ask(widget, "close")
    assert ask(widget, "update", method="ward") == ""


def test_the_offline_state_is_plain_json():
    state = json.loads(json.dumps(hc.explore(step=2).offline_state(), allow_nan=False))
    assert (state["live"], state["step"]) == (False, 2)
    assert "export default" in state["_esm"]
    assert ".hc-widget" in state["_css"]


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not on PATH")
def test_joined_modules_keep_their_own_names_and_the_palette(tmp_path):
    (tmp_path / "two.js").write_text("const own = 2;\nexport function two() { return own; }\n")
    (tmp_path / "two.css").write_text(".two {}")
    (tmp_path / "main.js").write_text(
        'import {\n  two as second,\n} from "./two.js";\n'
        'import { colour, marker } from "hcteach/chart.js";\n'
        "const own = 1, distinct = (f) => new Set([...Array(99).keys()].map(f)).size;\n"
        "console.log(`${[own, second(), distinct(colour), distinct((n) => marker(n, 1).d)]}`);\n"
    )
    script, style = bundle(tmp_path / "main.js")
    command = ["node", "--input-type=module"]
    printed = subprocess.run(command, input=script.encode(), capture_output=True, check=True).stdout
    assert printed.decode().strip() == f"1,2,{len(palette.COLOURS)},{len(palette.MARKERS)}"
    assert ".two {}" in style


def test_a_missing_module_is_named(tmp_path):
    (tmp_path / "main.js").write_text('import { x } from "hcteach/nothing.js";')
    with pytest.raises(ValueError, match=r"main\.js imports 'hcteach/nothing\.js'"):
        bundle(tmp_path / "main.js")


def test_no_script_writes_markup():
    for path in SCRIPTS.glob("parts/*.js"):
        assert "innerHTML" not in path.read_text(encoding="utf-8"), path


def test_a_readers_advice_can_be_followed_in_the_form():
    widget, rows = hc.explore(), "0,2,7\n2,0,5\n7,5,0"
    advice = ask(widget, "read_data", kind="points", text=rows)
    assert "“distances” under “It holds”, or pass allow_square=True" in advice
    assert "“Options”" in advice
    assert ask(widget, "read_data", kind="points", text=rows, options="allow_square=True") == ""
    assert widget.data.points.tolist() == [[0, 2, 7], [2, 0, 5], [7, 5, 0]]


@pytest.mark.parametrize("typed", ["header", "sheet=open('x')", "a=1) + (2", "**{}", "quiet=False"])
def test_options_in_the_form_are_only_read(typed):
    widget = hc.explore()
    assert "option" in ask(widget, "read_data", kind="points", text="1\n2\n4", options=typed)
    assert widget.data.title == "lecture5"


def test_an_authors_defaults_and_edits_take_effect(tmp_path):
    class Counter(Widget):
        script = str(tmp_path / "counter.js")
        k = Setting(int, default="3")

        def build(self):
            return {"twice": 2 * self.k}

    for text in ("// first", "// second"):
        (tmp_path / "counter.js").write_text(text)
        assert text in Counter().offline_state()["_esm"]
    assert (Counter().scene, Counter(k=5).scene) == ({"twice": 6}, {"twice": 10})


def test_edits_and_notes_outlast_a_change_of_data():
    widget = hc.explore()
    widget.read_data("points", "x,y\n1,2\n3,5\n8,1")
    notes = widget.scene["menu"]["notes"]
    widget.move_point(0, [7, 7])
    assert widget.scene["menu"]["notes"] == notes != ""
    widget.choose_data("penguins")
    assert "variance is in body_mass_g" in widget.scene["menu"]["notes"]
    widget.choose_data("the pasted table, edited")
    assert widget.data.points[0].tolist() == [7, 7]
