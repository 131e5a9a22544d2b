"""The picture of each step of any method: its sentence, points, tree, table and arithmetic."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from hcteach.core.arithmetic import show, show_with_decimal
from hcteach.steps import Step
from hcteach.views import palette
from hcteach.views.document import Mark, MarkedTable
from hcteach.views.figures.axes import label_objects, plain_axes, width_in_points
from hcteach.views.figures.scatter import plot_clusters
from hcteach.views.layout import Layout, node_clusters, plane
from hcteach.views.trace import Trace
from hcteach.widgets.excerpt import coordinates, excerpt, proximities, workings_within
from hcteach.widgets.film import Film, first_partition

_SIZE, _DPI = (10, 5.625), 128
# Fixed places, so that nothing jumps from one frame to the next.
_POINTS, _TREE = (0.08, 0.3, 0.24, 0.44), (0.405, 0.3, 0.22, 0.44)
_TABLE = (0.645, 0.24, 0.335, 0.5)
_MARGIN = 0.025
_LETTER_WIDTH = 0.6  # as a share of the type's size
_MOST_LINES, _MOST_ROWS, _LONGEST_HEADING = 3, 8, 16
_ACCENT = palette.COLOURS[0]
_MARKS: dict[Mark, dict[str, Any]] = {
    "changed": {"fc": "#fbe7bf", "ec": "none"},
    "tied": {"fc": "none", "ec": _ACCENT, "lw": 2, "ls": "--"},
    "chosen": {"fc": "none", "ec": _ACCENT, "lw": 2.5},
}


class Storyboard:
    """Yields a figure for the data, and then one for each step."""

    def __init__(self, run: Trace) -> None:
        self.run, data = run, run.data
        self.film = Film(data, first_partition(run.steps, len(data)), run.steps, run.hierarchy)
        self.layout, self.plane = Layout(run.hierarchy), plane(data)
        self.drawn_at = self.film.drawn_at()

    def __iter__(self) -> Iterator[Figure]:
        return map(self.figure, range(len(self.run.steps) + 1))

    def figure(self, position: int) -> Figure:
        """The state after this many steps."""
        run, figure = self.run, Figure(_SIZE, _DPI, facecolor="white")
        step = run.steps[position - 1] if position else None
        count = f"step {position} of {len(run.steps)}" if step else "the data"
        title = f"{run.method.title}: {count}"
        figure.text(_MARGIN, 0.93, title, size=18, weight="bold", c=_ACCENT, parse_math=False)
        says = [step.board.says, *run.remarks[position - 1]] if step else [run.method.summary]
        _write(figure, [" ".join(says)], top=0.9, height=0.125, size=14)

        groups = np.array(self.film.groups(position))
        points = plot_clusters(run.data, groups, figure.add_axes(_POINTS))
        self._draw_tree(plain_axes(figure.add_axes(_TREE), _SIZE), position, groups)
        given = proximities if run.data.points is None else coordinates
        table = excerpt(step, _MOST_ROWS) if step else MarkedTable(given(run.data))
        _draw_table(figure.add_axes(_TABLE), table)
        if step:
            self._draw_overlay(points, step)
            _write(figure, _arithmetic(step, table), top=0.2, height=0.19, size=12)
        return figure

    def _draw_overlay(self, ax: Axes, step: Step) -> None:
        xy, overlay = self.plane.xy, step.board.overlay
        ax.autoscale_view()
        for edges, dashes in ((overlay.edges, "solid"), (overlay.dropped_edges, "dashed")):
            lines = [xy[list(edge)] for edge in edges]
            ax.add_collection(LineCollection(lines, colors=palette.NEUTRAL, ls=dashes), False)
        ring = min(220, 3500 / len(xy))
        chosen = [member for cluster in step.choice for member in cluster]
        ax.scatter(xy[chosen, 0], xy[chosen, 1], s=ring, fc="#dcecf5", lw=0, label="this step")
        for name, group in overlay.groups.items():
            x, y = xy[list(group)].T
            ax.scatter(x, y, s=ring, fc="none", ec=palette.ALERT, label=name)
        if overlay.centres and self.plane.origin is not None:
            centres = np.array(list(overlay.centres.values()), dtype=float) - self.plane.origin
            x, y = (centres @ self.plane.directions).T
            ax.scatter(x, y, s=60, marker="x", c="black", zorder=5, label="centre")
        key: dict[str, Any] = {"ncols": 3, "handletextpad": 0.2, "columnspacing": 0.8}
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False, **key)

    def _draw_tree(self, ax: Axes, position: int, groups: Any) -> None:
        tree, layout = self.run.hierarchy, self.layout
        colours = node_clusters(tree, groups)[len(tree) :]
        drawn = [(merge, at) for merge, at in enumerate(self.drawn_at) if at and at <= position]
        thickness = float(np.clip(40 / len(tree), 0.6, 2))
        links = LineCollection(
            [layout.links[merge] for merge, _ in drawn],
            colors=[palette.colour(colours[merge]) for merge, _ in drawn],
            linewidths=[thickness * (2 if at == position else 1) for _, at in drawn],
        )
        ax.add_collection(links)
        if position and (join := self.run.steps[position - 1].join):
            height = float(join.height)
            merge = next(merge for merge, at in drawn if at == position)
            place = layout.links[merge][1:3].mean(axis=0)
            text = show(float(f"{height:.4g}"))
            ax.annotate(text, place, (0, 5), textcoords="offset points", ha="center", size=11)
        ax.set(xlim=(-0.6, len(tree) - 0.4), ylim=layout.limits)
        ax.set_ylabel(tree.scale.name, parse_math=False)
        ax.spines["bottom"].set_visible(False)
        label_objects(ax, "x", [tree.labels[leaf] for leaf in tree.leaf_order])


def _arithmetic(step: Step, table: MarkedTable) -> list[str]:
    readouts = step.board.overlay.readouts.items()
    figures = ";   ".join(f"{name} = {show_with_decimal(value)}" for name, value in readouts)
    lines = [str(line) for line in workings_within(step, table.table)[:_MOST_LINES]]
    left_out = len(step.board.workings) - len(lines)
    return [line for line in (figures, *lines, f"And {left_out} more." * bool(left_out)) if line]


def _write(figure: Figure, paragraphs: list[str], top: float, height: float, size: float) -> None:
    """Wrap text across the figure, in smaller type if it needs more than this share of height."""
    width, room = (1 - 2 * _MARGIN) * _SIZE[0] * 72, height * _SIZE[1] * 72
    while True:
        letters = int(width / (0.55 * size))
        lines = [line for text in paragraphs for line in textwrap.wrap(text, letters)]
        if len(lines) * size * 1.35 <= room:
            break
        size *= 0.92
    figure.text(_MARGIN, top, "\n".join(lines), size=size, va="top", parse_math=False)


def _draw_table(ax: Axes, marked: MarkedTable) -> None:
    table, rows, columns = marked.table, marked.rows[:_MOST_ROWS], marked.columns[:_MOST_ROWS]
    grid = [["", *(_short(table.columns[column].text) for column in columns)]]
    grid += [[_short(table.rows[r].text), *(table.text((r, c)) for c in columns)] for r in rows]
    # The axes count letters across and rows down, and the type is as large as lets both fit.
    edges = np.cumsum([0, *(max(map(len, texts)) + 2 for texts in zip(*grid, strict=True))])
    width, height = width_in_points(ax), _TABLE[3] * _SIZE[1] * 72
    size = min(14, width / (edges[-1] * _LETTER_WIDTH), height / (1.8 * len(grid)))
    spare = width / (size * _LETTER_WIDTH) - edges[-1]
    ax.set(xlim=(-spare / 2, edges[-1] + spare / 2), ylim=(height / (1.8 * size), 0))
    ax.set_axis_off()
    is_part = len(rows) < len(marked.rows) or len(columns) < len(marked.columns)
    caption = textwrap.fill(table.caption + " (in part)" * is_part, 42)
    ax.set_title(caption, size=10, c=palette.NEUTRAL, parse_math=False)
    ax.plot([0, edges[-1]], [1, 1], [edges[1]] * 2, [0, len(grid)], c="lightgrey", lw=1)
    for y, texts in enumerate(grid):
        for x, text in enumerate(texts):
            for mark in reversed(marked.marks((rows[y - 1], columns[x - 1])) if x and y else []):
                ax.add_patch(Rectangle((edges[x], y), edges[x + 1] - edges[x], 1, **_MARKS[mark]))
            style: dict[str, Any] = {"ha": "right", "va": "center", "parse_math": False}
            ax.text(edges[x + 1] - 1, y + 0.53, text, size=size, **style)


def _short(heading: str) -> str:
    return heading if len(heading) <= _LONGEST_HEADING else f"{heading[: _LONGEST_HEADING - 1]}…"
