import pytest
from playwright.sync_api import expect

import hcteach as hc
from tests.browser.lab import violations

pytestmark = pytest.mark.browser


def heights(widget, name):
    return widget.get_by_role("group", name=name, exact=True).locator(".hc-link title")


def test_a_coefficient_changes_the_tree_the_conditions_and_the_counterexample(notebook):
    widget = notebook.show("w = hc.explore_coefficients('lecture5'); w")
    size = widget.bounding_box()["height"]
    widget.get_by_role("slider", name="γ").fill("12")
    expect(widget.get_by_label("Preset")).to_have_value("complete")
    expect(heights(widget, "Dendrogram")).to_contain_text(["at 2", "at 3", "at 5", "at 10"])
    expect(widget.locator(".hc-fails")).to_have_count(0)

    typed = widget.get_by_role("textbox", name="β")
    typed.fill("-1/4")
    typed.press("Enter")
    method = hc.custom_linkage(1 / 2, 1 / 2, -1 / 4, 1 / 2)
    expected = [f"at {height:.4g}" for height in hc.cluster("lecture5", method).heights]
    expect(heights(widget, "Dendrogram")).to_contain_text(expected)
    expect(widget.locator("tr:has(.hc-fails)")).to_contain_text(["3/4 < 1"] * 2)

    widget.get_by_role("button", name="Show one").press("Enter")
    expect(heights(widget, "Dendrogram of the counterexample").last).to_contain_text("an inversion")
    matrix = widget.get_by_role("grid").locator("td[data-about]").all_text_contents()
    assert hc.cluster(hc.Dataset.from_distances(list(map(float, matrix))), method).inversions == [1]
    assert widget.bounding_box()["height"] == size
    assert violations(widget) == []

    typed.fill("a lot")
    typed.press("Enter")
    expect(widget.get_by_role("alert")).to_contain_text("Expected a number")
    expect(typed).to_have_value("-1/4")
    assert notebook.evaluate("float(w.beta)") == -0.25
