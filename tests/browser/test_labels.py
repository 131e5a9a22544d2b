"""No two labels of any widget's charts overlap, and none leaves its panel."""

import pytest

pytestmark = pytest.mark.browser

WIDGETS = [
    "explore('lecture5', 'centroid', step=4)",
    "explore(hc.load('blobs', n=14), 'ward', step=9)",
    "explore('blobs', 'diana', step=12)",
    "explore('cities', 'prim', step=4)",
    "perform('cities', 'complete')",
    "explore_cut('cities', k=4)",
    "explore_cut('iris', 'ward', k=3)",
    "compare('cities', ['single', 'ward'])",
    "compare('blobs', ['single', 'complete', 'centroid', 'ward'], noise=5)",
    "explore_centres(nj=1, nk=1)",
    "explore_centres(nj=20, nk=1)",
    "explore_coefficients()",
    "hunt_inversion()",
]

FAULTS = """async (widget) => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 50)));
    const labels = [...widget.querySelectorAll(".hc-chart text")]
        .filter((text) => text.checkVisibility({visibilityProperty: true}))
        .map((text) => ({text, box: text.getBoundingClientRect()}));
    const faults = labels.flatMap(({text, box}, at) => {
        const slack = 0.3 * parseFloat(getComputedStyle(text).fontSize); // a box outgrows its ink
        const shared = (other) => Math.min(
            Math.min(box.right, other.right) - Math.max(box.left, other.left),
            Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top));
        const edge = text.closest(".hc-panel").getBoundingClientRect();
        const beyond = Math.max(edge.left - box.left, edge.top - box.top,
            box.right - edge.right, box.bottom - edge.bottom);
        const met = labels.slice(0, at).filter((other) => shared(other.box) > slack);
        return [...met.map((other) => other.text.textContent), ...(beyond > 1 ? ["the edge"] : [])]
            .map((other) => `${text.textContent} meets ${other}`);
    });
    return [labels.length, faults];
}"""


@pytest.mark.parametrize("call", WIDGETS)
def test_labels_are_clear_from_a_pane_to_a_projector(notebook, call):
    page, widget = notebook.page, notebook.show(f"hc.{call}")
    before = page.viewport_size
    try:
        for width in (680, 1000, 1920):
            page.set_viewport_size({"width": width, "height": 1080})
            page.wait_for_function(
                "innerWidth - jupyterapp.shell.currentWidget.node.offsetWidth < 100"
            )
            count, faults = widget.evaluate(FAULTS)
            assert count > 5
            assert faults == [], f"at {width} pixels"
    finally:
        page.set_viewport_size(before)
