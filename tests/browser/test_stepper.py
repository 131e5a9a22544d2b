import pytest
from playwright.sync_api import expect
from scipy.cluster.hierarchy import linkage

import hcteach as hc
from tests.browser.gestures import click
from tests.browser.lab import violations

pytestmark = pytest.mark.browser

BOXES = """elements => elements.map(element => {
    const {x, y, right, bottom} = element.getBoundingClientRect();
    return [x, y, right, bottom];
})"""


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def drawn_heights(widget):
    titles = widget.locator(".hc-link:not(.hc-hidden) title").all_text_contents()
    return [float(title.rpartition(" at ")[2]) for title in titles]


def test_each_step_shows_the_librarys_numbers_and_nothing_moves(notebook):
    widget = notebook.show("w = hc.explore('lecture5', 'average'); w")
    run, layouts = hc.trace("lecture5", "average"), []
    for number, step in enumerate(run.steps, start=1):
        press(widget, "Next")
        expect(widget.get_by_role("status")).to_have_text(step.board.says)
        table, cells = step.table, range(len(step.table.rows))
        expected = [table.text((row, column)) for row in cells for column in range(row)]
        assert widget.locator("td[data-about]").all_text_contents() == expected
        assert widget.locator(".hc-working").all_text_contents() == [*map(str, step.board.workings)]
        assert drawn_heights(widget) == pytest.approx([2, 3, 4.5, 7.833][:number])
        layouts.append(widget.locator(".hc-panel").evaluate_all(BOXES))
    assert layouts == layouts[:1] * 4
    press(widget, "Back")
    assert notebook.evaluate("w.clusters") == [["1", "2"], ["3", "4", "5"]]
    notebook.evaluate("0", after="w.step = 3; w.method = 'complete'")
    expect(widget.locator("td.hc-chosen")).to_have_text("5")
    press(widget, "Play")
    expect(widget.get_by_role("slider")).to_have_value("4")


def test_pointing_or_focusing_marks_the_other_panels(notebook):
    widget = notebook.show("hc.explore('lecture5', 'average', step=2)")
    widget.get_by_role("gridcell", name="9.5").hover()
    expect(widget.locator(".hc-term.hc-linked")).to_have_text(["9.5"])
    expect(widget.locator(".hc-point.hc-linked")).to_have_text(["1", "2", "4"])
    widget.get_by_role("button", name="4 with 5 at 3").focus()
    expect(widget.locator("td.hc-linked")).to_have_text(["3"])
    widget.locator(".hc-working").last.focus()
    expect(widget.locator("td.hc-linked")).to_have_text(["4", "5"])


def test_every_method_can_be_chosen_and_draws_its_overlay(notebook):
    widget = notebook.show("w = hc.explore(hc.load('noise', n=14), 'complete', step=4); w")
    overlays = {
        "ward": ".hc-readouts",
        "centroid": ".hc-chart .hc-cross",
        "diana": ".hc-key .hc-ringed",
        "bisecting": ".hc-wedge",
        "prim": ".hc-edge.hc-new",
        "ward_p": ".hc-weights",
    }
    for name in notebook.evaluate("list(hc.METHODS)"):
        widget.get_by_label("Method").select_option(name)
        says = hc.trace(hc.load("noise", n=14), name).steps[3].board.says
        expect(widget.get_by_role("status")).to_contain_text(says)
        expect(widget.locator(overlays.get(name, "td.hc-chosen")).first).to_be_attached()
    widget.get_by_label("Method").select_option("bisecting")
    widget.get_by_label("trials", exact=True).fill("2")
    notebook.page.keyboard.press("Enter")
    assert notebook.evaluate("w.options['trials']") == 2


def test_points_move_by_pointer_and_by_keyboard(notebook):
    widget = notebook.show("w = hc.explore([[0, 0], [1, 0], [4, 3], [9, 1]], 'ward', step=3); w")
    page, point = notebook.page, widget.locator(".hc-point")
    point.first.hover()
    box = point.nth(2).bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=8)
    page.mouse.up()
    assert notebook.evaluate("w.data.points[0].tolist()") == pytest.approx([4, 3], abs=0.11)

    for key in ("n", "Shift+ArrowUp", "a", "n", "Delete"):  # in JupyterLab, A would add a cell
        page.keyboard.press(key)
    expect(point).to_have_count(3)
    widget.get_by_role("group", name="Points").dblclick(position={"x": 300, "y": 40})
    expect(point).to_have_count(4)
    press(widget, "Add a point")
    labels, points = notebook.evaluate("[w.data.labels, w.data.points.tolist()]")
    assert (labels, points[1]) == (["1", "2", "4", "5", "6"], [1, 2])
    assert drawn_heights(widget) == pytest.approx(linkage(points, "ward")[:, 2], rel=1e-3)
    expect(notebook.element.locator(".jp-Cell")).to_have_count(1)


def test_a_cell_is_edited_and_bad_changes_keep_the_last_good_state(notebook):
    widget = notebook.show("w = hc.explore('lecture5', 'single', preview=True); w")
    keyboard, alert = notebook.page.keyboard, widget.get_by_role("alert")
    widget.get_by_role("gridcell", name="2", exact=True).focus()
    for key in ("ArrowDown", "ArrowRight", "Enter", "7", "/", "2", "Enter"):
        keyboard.press(key)
    expect(widget.locator("td:focus")).to_have_text("3.5")
    for key in ("Enter", "-", "1", "Enter"):
        keyboard.press(key)
    expect(alert).to_contain_text("negative")
    widget.get_by_label("Method").select_option("ward_p")
    expect(alert).to_contain_text("needs coordinates")
    expect(widget.get_by_label("Method")).to_have_value("single")
    assert drawn_heights(widget) == notebook.evaluate("w.tree.heights.tolist()") == [2, 3, 3.5, 4]
    assert violations(widget) == []
    press(widget, "Next")
    expect(alert).to_be_empty()
    widget.get_by_role("button", name="Edit data").press("Enter")
    expect(widget.locator("td:focus")).to_have_count(1)


def test_data_is_chosen_pasted_and_uploaded_and_labels_stay_text(notebook):
    widget = notebook.show("w = hc.explore(preview=True); w")
    widget.get_by_label("Data", exact=True).select_option("cities")
    expect(widget.get_by_role("rowheader").first).to_have_text("FI")
    press(widget, "Your data…")
    widget.get_by_label("Paste a table").fill("name;x\n<b>x</b>;1,5\n$a_1$;2\n=1+1;7")
    assert violations(widget) == []
    press(widget, "Use this table")
    expect(widget.get_by_role("rowheader")).to_have_text(["<b>x</b>", "$a_1$", "=1+1"])
    expect(widget.locator("b, mjx-container")).to_have_count(0)
    assert drawn_heights(widget) == [0.5, 5.25]

    press(widget, "Your data…")
    widget.get_by_label("It holds").select_option("distances")
    file = {"name": "d.csv", "mimeType": "text/csv", "buffer": b",a,b,c\na,0,2,7\nb,2,0,5\nc,7,5,0"}
    widget.locator("input[type=file]").set_input_files(file)
    expect(widget).to_contain_text("Read 3 objects from d.csv")
    assert drawn_heights(widget) == [2, 6]


@pytest.mark.parametrize(("theme", "width"), [("Dark", 680), ("Light", 1920)])
def test_it_is_accessible_and_legible_from_a_pane_to_a_projector(notebook, theme, width):
    page = notebook.page
    before = page.viewport_size
    page.set_viewport_size({"width": width, "height": 1080})
    notebook.lab.theme(theme)
    try:
        widget = notebook.show("hc.explore(hc.load('blobs', n=14), 'ward', step=9)")
        widget.locator(".hc-working").first.hover()
        assert violations(widget) == []
        assert widget.evaluate("e => e.scrollWidth <= e.clientWidth && e.clientHeight < 900")
    finally:
        page.set_viewport_size(before)
        notebook.lab.theme("Light")


def test_it_steps_from_a_file_with_no_kernel_and_obeys_a_clicker(offline):
    widget = offline(hc.explore("splinter7", "diana"))
    assert [click(widget, by) for by in (-1, 1, 1)] == [False, True, True]
    expect(widget.locator("td.hc-chosen")).to_have_text("16.4")
    press(widget, "To the end")
    assert drawn_heights(widget) == [7, 7, 9, 10, 17, 42]
    assert not click(widget, 1)
    expect(widget.locator("select, .hc-movable")).to_have_count(0)


def test_an_option_with_fixed_choices_is_a_menu(notebook):
    widget = notebook.show("w = hc.explore('blobs', 'bisecting'); w")
    widget.get_by_label("split").first.select_option("size")
    assert notebook.evaluate("w.options['split']") == "size"
