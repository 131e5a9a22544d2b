import pytest
from playwright.sync_api import expect

import hcteach as hc
from tests.browser.gestures import drag
from tests.browser.lab import violations

pytestmark = pytest.mark.browser

IS_IN_SHADE = """point => {
    const { cx, cy } = point.querySelector("circle");
    const place = new DOMPoint(cx.baseVal.value, cy.baseVal.value);
    return point.ownerSVGElement.querySelector(".hc-region").isPointInFill(place);
}"""


def test_dragging_into_the_shade_gives_an_inversion(notebook):
    widget = notebook.show("w = hc.hunt_inversion(); w")
    point, says = widget.get_by_role("button", name="C at 3.5, 4.5"), widget.get_by_role("status")
    assert not point.evaluate(IS_IN_SHADE)
    drag(point, widget.get_by_role("group", name="Points"), 2, 3.7)
    first, second = hc.cluster([(0, 0), (4, 0), notebook.evaluate("w.point")], "centroid").heights
    expect(says).to_have_text(
        f"An inversion! The second merge, at {second:.4g}, is below the first, at {first:.4g}."
    )
    point = widget.locator(".hc-movable")
    assert point.evaluate(IS_IN_SHADE)
    assert violations(widget) == []

    point.press("Shift+ArrowUp")
    expect(says).to_contain_text("No inversion")
    widget.get_by_label("Method").select_option("ward")
    expect(widget).to_contain_text("No place for C makes Ward invert.")
