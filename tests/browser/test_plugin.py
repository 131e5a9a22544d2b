import pytest
from playwright.sync_api import expect

from tests.browser.lab import violations
from tests.plugins.installing import EXAMPLE, install

pytestmark = pytest.mark.browser


def test_the_example_plugin_s_widget_runs_its_linkage(lab, tmp_path):
    notebook = lab.open()
    try:
        notebook.evaluate(
            "0", after=f"import sys; sys.path.append({str(install(EXAMPLE, tmp_path))!r})"
        )
        widget = notebook.show("import hcteach as hc; hc.WIDGETS['heights']('lecture5')")
        widget.get_by_label("Method").select_option(label="Flexible UPGMA")
        expect(widget.get_by_role("listitem")).to_have_text(["2", "3", "4.65", "9.285"])
        assert violations(widget) == []
    finally:
        notebook.close()
