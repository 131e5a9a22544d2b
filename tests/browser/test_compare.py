import pytest
from playwright.sync_api import expect

import hcteach as hc
from tests.browser.lab import violations

pytestmark = pytest.mark.browser


def test_the_figures_follow_the_added_points_and_the_methods(notebook):
    widget = notebook.show("w = hc.compare('blobs', ['single', 'complete']); w")
    expect(widget.get_by_role("status")).to_contain_text("the same clusters")
    size = widget.bounding_box()["height"]
    widget.get_by_label("Bridge", exact=True).fill("8")
    widget.get_by_label("Noise", exact=True).fill("5")
    widget.get_by_label("Outliers", exact=True).press("ArrowRight")
    widget.get_by_label("Method 2", exact=True).select_option("ward")
    points = hc.Dataset.from_points(notebook.evaluate("w.shown.points.tolist()"))
    trees = [hc.cluster(points, method) for method in ("single", "ward")]

    expect(widget.locator(".hc-thread")).to_have_count(30 + 8 + 5 + 1)
    expect(widget.get_by_role("status")).to_contain_text(
        f"different clusters (adjusted Rand index {hc.agreement(*trees, k=3).adjusted_rand:.3f})"
    )
    for facts, tree in zip(widget.locator(".hc-compare-facts").all(), trees, strict=True):
        expect(facts.locator("span")).to_have_text(
            [
                "Sizes " + ", ".join(str(len(members)) for members in tree.clusters(3)),
                f"Silhouette {hc.silhouette(points, tree.cut(3)):.3f}",
                f"Cophenetic correlation {tree.cophenetic_correlation(points):.3f}",
            ]
        )
    assert widget.bounding_box()["height"] == size

    widget.get_by_role("button", name="Add a method").click()
    widget.get_by_label("Trees", exact=True).select_option("1,2")
    expect(widget.get_by_role("img", name="Tanglegram of Ward and Complete")).to_be_visible()
    assert violations(widget) == []
    widget.get_by_role("button", name="Remove method 1").click()
    assert notebook.evaluate("[method.name for method in w.methods]") == ["ward", "complete"]


@pytest.mark.parametrize("maker", ["compare", "explore_cut"])
def test_a_pasted_table_is_clustered(notebook, maker):
    widget = notebook.show(f"w = hc.{maker}(); w")
    widget.get_by_role("button", name="Your data").click()
    widget.get_by_label("Paste a table").fill("nome;x;y\na;1,5;2\nb;1;2\nc;9;4,75")
    widget.get_by_role("button", name="Use this table").click()
    expect(widget).to_contain_text(f"{hc.silhouette([[1.5, 2], [1, 2], [9, 4.75]], [0, 0, 1]):.3f}")
    assert notebook.evaluate("w.data.labels") == ["a", "b", "c"]
