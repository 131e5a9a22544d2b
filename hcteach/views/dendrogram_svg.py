"""A small dendrogram for HTML pages, drawn without loading matplotlib."""

from html import escape

from hcteach.core.arithmetic import show
from hcteach.data.hierarchy import Hierarchy
from hcteach.views.layout import Layout

_LEFT, _TOP, _PLOT_HEIGHT, _PER_LEAF, _PER_LETTER = 70, 12, 190, 56, 7


def dendrogram_svg(tree: Hierarchy) -> str:
    """An inline SVG in the colour of the surrounding text."""
    layout, longest = Layout(tree), max(map(len, tree.labels))
    upright = longest * _PER_LETTER < _PER_LEAF
    base = _TOP + _PLOT_HEIGHT
    width, height = (
        _LEFT + _PER_LEAF * len(tree),
        base + 24 + (0 if upright else longest * _PER_LETTER),
    )

    def x(position: float) -> str:
        return f"{_LEFT + (position + 0.5) * _PER_LEAF:.1f}"

    def y(level: float) -> str:
        return f"{base - layout.share(level) * _PLOT_HEIGHT:.1f}"

    def text(content: str, place: str, anchor: str, turn: int = 0) -> str:
        placed = f'transform="translate({place}) rotate({turn})" text-anchor="{anchor}"'
        return f'<text {placed} dy=".35em">{escape(content)}</text>'

    axis = f"M{_LEFT} {_TOP}V{base}" + "".join(f"M{_LEFT} {y(h)}h-4" for h, _ in layout.ticks())
    links = "".join("M" + "L".join(f"{x(a)} {y(b)}" for a, b in link) for link in layout.links)
    labels = [text(tree.scale.name, f"10 {_TOP + _PLOT_HEIGHT / 2}", "middle", -90)]
    labels += [text(tick, f"{_LEFT - 7} {y(level)}", "end") for level, tick in layout.ticks()]
    for position, leaf in enumerate(tree.leaf_order):
        place = f"{x(position)} {base + 12}"
        labels.append(text(tree.labels[leaf], place, *(("middle", 0) if upright else ("end", -90))))
    description = f"Dendrogram with heights {', '.join(map(show, tree.heights))}"
    return (
        f'<svg role="img" aria-label="{description}" viewBox="0 0 {width} {height}" '
        f'width="{width}" style="max-width:100%;height:auto" font-size="13" fill="currentColor">'
        f'<path d="{axis}" fill="none" stroke="currentColor"/>'
        f'<path d="{links}" fill="none" stroke="currentColor" stroke-width="1.8"/>'
        f"{''.join(labels)}</svg>"
    )
