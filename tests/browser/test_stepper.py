import pytest
from playwright.sync_api import expect

from tests.browser.lab import violations

pytestmark = pytest.mark.browser


def test_steps(notebook):
    widget = notebook.show("w = hc.explore('lecture5', 'average', step=1); w")
    expect(widget.locator("td.hc-chosen")).to_have_text("2")
    widget.get_by_label("Method").select_option("ward_p")
    expect(widget.get_by_role("alert")).to_contain_text("needs coordinates")
    assert notebook.evaluate("w.method.name") == "average"
    assert violations(widget) == []
