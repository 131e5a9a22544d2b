import pytest
from playwright.sync_api import expect

import hcteach as hc
from tests.browser.gestures import click, drag, leaves
from tests.browser.lab import violations

pytestmark = pytest.mark.browser


def commit(widget, option):
    widget.get_by_role("radio", name=option, exact=True).press("Space")
    widget.get_by_role("button", name="Commit").press("Enter")


def test_a_figure_appears_only_after_a_prediction(notebook):
    widget = notebook.show(
        "w = hc.predict('How many <i>inversions</i>?', {0: 'Look again.', 1: ''}, answer=1,"
        " reveal=hc.plot_dendrogram(hc.cluster('inversion4', 'centroid')), alt='The tree'); w"
    )
    expect(widget).to_contain_text("How many <i>inversions</i>?")
    widget.get_by_role("button", name="Commit").press("Enter")
    expect(notebook.element.locator(".jp-OutputArea img")).to_have_count(0)
    assert violations(widget) == []
    commit(widget, "0")
    expect(widget.get_by_role("status")).to_have_text("Not this time. Look again.")
    expect(widget.get_by_role("img", name="The tree")).to_be_visible()
    expect(widget.get_by_role("radio").last).to_be_disabled()
    assert notebook.evaluate("[w.choice, w.correct]") == ["0", False]
    assert violations(widget) == []
    notebook.evaluate("0", after="w.choice = None")
    expect(widget.get_by_role("img")).to_have_count(0)


def test_a_revealed_widget_is_live(notebook):
    widget = notebook.show("w = hc.predict('So?', ['yes', 'no'], reveal=hc.explore_cut()); w")
    expect(widget.get_by_label("Method")).to_have_count(0)
    commit(widget, "no")
    widget.get_by_label("Method").select_option("single")
    expect(widget).to_contain_text("2 clusters of sizes 4, 2")
    assert notebook.evaluate("w.revealed.method.name") == "single"


def test_predict_and_cut_need_no_kernel(offline):
    widget = offline(
        hc.predict("So?", ["yes", "no"], answer="no", reveal=hc.explore_cut("lecture5"))
    )
    commit(widget, "no")
    line = widget.get_by_role("slider", name="Cut line")
    drag(line.locator("rect"), widget.get_by_role("group", name="Dendrogram"), y=3.7)
    expect(widget.locator("li strong")).to_have_text(["1, 2", "3", "4, 5"])
    widget.get_by_role("button", name="at 7.833").press("Enter")
    expect(widget.locator(".hc-flipped")).to_have_count(1)
    assert leaves(widget) == list("34512")
    expect(widget.locator("select")).to_have_count(0)


@pytest.mark.parametrize("name", ["compare", "centres", "coefficients", "inversion"])
def test_without_a_kernel_the_other_widgets_draw_and_offer_nothing_that_needs_one(offline, name):
    widget = offline(hc.WIDGETS[name]())
    expect(widget.locator(".hc-axis").first).to_be_visible()
    needing_python = "select, input:not([type=checkbox]), button, .hc-movable"
    expect(widget.locator(needing_python).filter(visible=True)).to_have_count(0)


def test_a_clicker_shows_the_answer_then_steps_what_is_behind_it_and_goes_back(offline):
    widget = offline(hc.predict("So?", ["yes", "no"], answer="no", reveal=hc.explore([0, 1])))
    assert [click(widget, by) for by in (-1, 1)] == [False, True]
    expect(widget.locator(".hc-right")).to_contain_text("no")
    expect(widget).to_contain_text("0 of 1")
    assert [click(widget, by) for by in (1, 1, -1, -1, -1)] == [True, False, True, True, False]
    expect(widget.locator(".hc-right")).to_have_count(0)
