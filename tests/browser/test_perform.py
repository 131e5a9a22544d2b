import ast

import pytest
from playwright.sync_api import expect

import hcteach as hc
from tests.browser.lab import violations

pytestmark = pytest.mark.browser


def test_a_mistake_is_named_and_hints_and_undo_work_by_keyboard(notebook):
    widget = notebook.show("w = hc.perform('lecture5', 'upgma'); w")
    keyboard, verdict = notebook.page.keyboard, widget.locator(".hc-feedback")
    widget.get_by_role("gridcell").filter(has_text="10").press("Enter")
    expect(verdict).to_contain_text("That is the largest entry")
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        keyboard.press(key)
    box = widget.get_by_role("textbox", name="d(3, {1,2})")
    expect(box).to_be_focused()
    keyboard.type("11\n")
    expect(verdict).to_contain_text("without dividing")
    expect(box).to_have_value("11")
    assert violations(widget) == []
    widget.get_by_role("button", name="Hint").press("Enter")
    expect(verdict).to_contain_text("Hint 1 of 3")
    expect(box).to_be_focused()

    for other, value in ((3, "11/2"), (4, "9,5"), (5, "8.5")):
        box = widget.get_by_role("textbox", name=f"d({other}, {{1,2}})")
        box.fill(value)
        keyboard.press("Enter")
        expect(box).to_have_count(0)
    expect(widget.locator("td.hc-changed")).to_have_text(["5.5", "9.5", "8.5"])
    keyboard.press("Tab")
    expect(widget.locator("td:focus")).to_have_count(1)
    widget.get_by_role("button", name="Undo").press("Enter")
    expect(widget).to_contain_text("Step 1. Which two clusters merge?")
    assert notebook.evaluate("w.mistakes") == ["farthest-pair-merged", "total-for-average"]


def test_a_personal_problem_is_solved_by_clicking_points(notebook):
    widget = notebook.show("hc.perform(hc.problem('kruskal-edges', student='ana'))")
    problem = hc.problem("kruskal-edges", student="ana")
    for number, step in enumerate(hc.trace(problem.data, problem.method).steps, start=1):
        expect(widget).to_contain_text(f"Step {number}.")
        for (end,) in step.choice:
            widget.locator(".hc-point").nth(end).press("Enter")
        expect(widget.locator(".hc-feedback")).to_contain_text(step.board.says)
    answer = widget.get_by_label("Your steps as Python").input_value()
    assert problem.check(ast.literal_eval(answer)).score == 1
    widget.get_by_role("button", name="Copy").click()
    expect(widget.get_by_role("button", name="Copied")).to_be_visible()
    assert violations(widget) == []
