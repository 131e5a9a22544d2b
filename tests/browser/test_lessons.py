"""Each lesson in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import ROOT

pytestmark = pytest.mark.browser

LESSONS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_widget_is_drawn_and_the_stepper_steps(lab, path):
    outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
    widget_count = sum("alt" in o.get("metadata", {}) and "execution_count" in o for o in outputs)
    lesson = lab.open(path)
    lesson.run_all()
    expect(lesson.widgets.nth(widget_count - 1)).to_be_attached()
    assert all(lesson.widgets.locator(".hc-body").all_text_contents())
    assert not any(lesson.widgets.get_by_role("alert", include_hidden=True).all_text_contents())
    assert lesson.element.locator("mjx-merror").count() == 0

    if path.stem == "02_upgma_wpgma":
        stepper = lesson.widgets.filter(has=lab.page.get_by_role("button", name="Play"))
        picture = stepper.locator("svg:has(.hc-link)")
        before = picture.screenshot()
        stepper.get_by_role("button", name="Next", exact=True).click()
        expect(stepper.get_by_role("status")).to_have_text("Merge A and B at d = 1.")
        assert picture.screenshot() != before
    lesson.close()
