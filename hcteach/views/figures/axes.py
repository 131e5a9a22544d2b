"""The look that the figures share, and their place in a notebook."""

from collections.abc import Sequence
from html import escape
from io import BytesIO
from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.figure import Figure
lazy from IPython.display import display
lazy from matplotlib import pyplot

_DPI = 144


def plain_axes(ax: Axes | None, size: tuple[float, float]) -> Axes:
    """``ax``, or that of a new figure of this size in inches, without the top and right frame."""
    if ax is None:
        ax = pyplot.subplots(figsize=size, layout="constrained")[1]
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def width_in_points(ax: Axes) -> float:
    """About how wide the axes will be drawn."""
    return float(ax.bbox.width / ax.figure.dpi * 72)


def label_objects(ax: Axes, axis: Literal["x", "y"], labels: Sequence[str]) -> None:
    """Write a label at 0, 1, 2... as large as fits, turned if need be, or none if none fit."""
    room = (width_in_points(ax) if axis == "x" else ax.bbox.height / ax.figure.dpi * 72) / len(
        labels
    )
    ticks = ax.xaxis if axis == "x" else ax.yaxis
    if room < 5.5:
        ticks.set_ticks([])
        return
    turned = axis == "x" and max(map(len, labels)) * 6.5 + 2 > room
    style: dict[str, Any] = {"size": min(10.0, room * 0.95), "rotation": 90 * turned}
    if turned and room >= 26:
        style |= {"rotation": 30, "ha": "right", "rotation_mode": "anchor"}
    ticks.set_ticks(range(len(labels)), labels, parse_math=False, **style)
    ticks.set_tick_params(length=0)


def png(figure: Figure) -> bytes:
    """The figure as a PNG for a notebook, at twice the size at which it is shown."""
    image = BytesIO()
    figure.savefig(
        image,
        format="png",
        dpi=max(_DPI, figure.dpi),
        facecolor="white",
        metadata={"Software": None},
    )
    return image.getvalue()


def show(figure: Figure | Axes, alt: str) -> None:
    """Display a figure in a notebook, with ``alt`` as its alt text and caption."""
    whole = figure if isinstance(figure, Figure) else figure.get_figure(root=True)
    assert whole is not None
    if whole.get_layout_engine() is None:
        whole.set_layout_engine("constrained")
    width = round(whole.get_figwidth() * 96)
    picture = {"image/png": png(whole), "text/plain": "<Figure>"}
    display(picture, raw=True, metadata={"image/png": {"alt": alt, "width": width}})
    # JupyterLab drops an image's alt text, so it is written underneath as well.
    style = "max-width:48em;margin:0;font-size:.92em;text-align:left"
    caption = f'<p class="tex2jax_ignore mathjax_ignore" style="{style}"><em>{escape(alt)}</em></p>'
    display({"text/html": caption, "text/plain": alt}, raw=True)
    pyplot.close(whole)
