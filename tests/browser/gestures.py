"""Point at a place on a chart by its coordinates, read off the axes as a student would."""

import numpy as np

_TICKS = """axis => [...axis.querySelectorAll("text:not([transform])")].map((text) => {
    const at = new DOMPoint(+text.getAttribute("x"), +text.getAttribute("y"));
    const { x, y } = at.matrixTransform(axis.getScreenCTM());
    return [+text.textContent, x, y];
})"""


def pixel(chart, axis, value):
    """Where `value` lies on the page, along the chart's "x" or "y" axis."""
    axes = chart.locator(".hc-axis")
    values, xs, ys = np.array((axes.first if axis == "x" else axes.last).evaluate(_TICKS)).T
    return float(np.polyval(np.polyfit(values, xs if axis == "x" else ys, 1), value))


def drag(handle, chart, x=None, y=None):
    """Drag an element to these coordinates of its chart."""
    handle.hover()
    box, mouse = handle.bounding_box(), handle.page.mouse
    mouse.down()
    across = box["x"] + box["width"] / 2 if x is None else pixel(chart, "x", x)
    mouse.move(across, pixel(chart, "y", y), steps=4)
    mouse.up()


def leaves(widget):
    """The labels of a dendrogram's leaves, from left to right on the screen."""
    placed = "texts => texts.map((text) => [text.getBoundingClientRect().x, text.textContent])"
    return [label for _, label in sorted(widget.locator(".hc-leaf-name").evaluate_all(placed))]


def click(widget, by):
    """Send a slide show's click forward (1) or back (-1), and return whether it was used."""
    event = "new CustomEvent('hcteach:step', {detail: {by}, cancelable: true})"
    return widget.evaluate(f"(widget, by) => !widget.dispatchEvent({event})", by)
