import pytest
from playwright.sync_api import expect

import hcteach as hc
from tests.browser.gestures import drag, leaves
from tests.browser.lab import violations

pytestmark = pytest.mark.browser

CITIES = hc.load("cities")


def test_dragging_the_line_gives_the_library_s_cut(notebook):
    widget = notebook.show("w = hc.explore_cut('cities', 'single'); w")
    tree, size = hc.cluster(CITIES, "single"), widget.bounding_box()["height"]
    line = widget.get_by_role("slider", name="Cut line")
    drag(line.locator("rect"), widget.get_by_role("group", name="Dendrogram"), y=237)
    expect(widget.get_by_role("status")).to_have_text(
        f"4 clusters of sizes 1, 1, 2, 2. Silhouette: {hc.silhouette(CITIES, tree.cut(4)):.3f}."
    )
    expect(widget.locator("li strong")).to_have_text([", ".join(c) for c in tree.clusters(4)])
    assert notebook.evaluate("w.height") == pytest.approx(237, abs=3)
    assert notebook.evaluate("w.clusters.tolist()") == tree.cut(4).tolist()

    line.press("ArrowUp")
    expect(widget.get_by_label("Clusters k")).to_have_value("3")
    assert notebook.evaluate("w.members") == tree.clusters(3)
    notebook.evaluate("0", after="w.k = 6")
    expect(widget.get_by_role("status")).to_contain_text("Silhouette: undefined")
    assert widget.bounding_box()["height"] == size
    assert violations(widget) == []


def test_a_flip_moves_the_leaves_and_changes_no_number(notebook):
    widget = notebook.show("w = hc.explore_cut('cities', 'single'); w")
    cophenetic = hc.cluster(CITIES, "single").cophenetic()
    expected = [f"{cophenetic[row, column]:g}" for row in range(6) for column in range(row)]
    cells = widget.get_by_role("grid", name="Cophenetic matrix").locator("td[data-about]")
    expect(cells).to_have_text(expected)
    expect(widget.locator(".hc-leaf")).to_have_count(6)
    assert leaves(widget) == ["BA", "NA", "RM", "FI", "MI", "TO"]
    widget.get_by_role("button", name="at 295").press("Enter")
    expect(widget.locator(".hc-flipped")).to_have_count(1)
    assert leaves(widget) == ["MI", "TO", "BA", "NA", "RM", "FI"]
    expect(cells).to_have_text(expected)
    assert notebook.evaluate("[w.flipped, w.clusters.tolist()]") == [[4], [0, 0, 1, 0, 0, 1]]


def test_a_refused_method_keeps_the_tree_and_labels_stay_text(notebook):
    labels = ["<b>x</b>", "$a_1$", "50%"]
    widget = notebook.show(f"w = hc.explore_cut(hc.Dataset.from_distances([1, 4, 5], {labels})); w")
    widget.get_by_label("Method").select_option("ward_p")
    expect(widget.get_by_role("alert")).to_contain_text("needs coordinates")
    expect(widget.get_by_label("Method")).to_have_value("average")
    assert leaves(widget) == labels
    widget.get_by_label("Data", exact=True).select_option("iris")
    expect(widget.get_by_role("status")).to_contain_text("2 clusters of sizes 50, 100")


def test_each_dot_flips_its_own_merge_and_an_inverted_cut_is_explained(notebook):
    widget = notebook.show("w = hc.explore_cut('cities', 'average'); w")
    for merge in range(5):
        widget.locator(".hc-knob").nth(merge).click()
        assert notebook.evaluate("w.flipped") == list(range(merge + 1))
    widget = notebook.show("w = hc.explore_cut('inversion4', 'centroid', height=1.8); w")
    expect(widget.get_by_role("status")).to_contain_text("undone too")
    notebook.evaluate("0", after="w.height = 9")
    expect(widget.get_by_role("status")).not_to_contain_text("undone too")
