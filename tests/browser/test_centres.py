import numpy as np
import pytest
from playwright.sync_api import expect

from hcteach.core.arithmetic import show
from tests.browser.gestures import drag
from tests.browser.lab import violations

pytestmark = pytest.mark.browser


def test_one_centre_moves_with_the_sizes_and_the_other_does_not(notebook):
    widget = notebook.show("w = hc.explore_centres(nj=2, nk=2); w")
    widget.get_by_label("Size Nj").fill("14")
    drag(
        widget.get_by_role("button", name="i at"), widget.get_by_role("group", name="Points"), 3, 2
    )
    j, k, i = np.array(notebook.evaluate("w.points.tolist()"))
    assert i == pytest.approx([3, 2], abs=0.11)
    for lines, centre in zip(
        widget.locator("dl").all(), [(7 * j + k) / 8, (j + k) / 2], strict=True
    ):
        squared = show(np.square(i - centre).sum())
        expected = [f"= ({centre[0]:g}, 0)", "per object", f"· 64 = {squared}", f"² = {squared}"]
        expect(lines.locator("dd")).to_contain_text(expected)
    assert violations(widget) == []
