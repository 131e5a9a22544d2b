"""A run of any method as JSON, in which each step carries little more than what it changes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, count
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Floats, show_with_decimal
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.steps import Board, Decision, Option, Overlay, Step, Table, Working
from hcteach.views.layout import plane
from hcteach.views.solution import MAX_WRITTEN_OBJECTS, remarks
from hcteach.widgets import drawing
from hcteach.widgets.base import Scene
from hcteach.widgets.excerpt import excerpt, workings_within

_WEIGHTS_SHOWN = 6
_FORGOTTEN = Decision("", {}, ())


def readable(data: Dataset) -> Dataset:
    """The data in fractions if it could be worked by hand, and otherwise in floats."""
    is_simple = data.points is None or not (data.points % 0.5).any()
    return data if is_simple and len(data) <= MAX_WRITTEN_OBJECTS else data.in_floats()


def first_partition(steps: Sequence[Step], size: int) -> tuple[Cluster, ...]:
    """The clusters before any step: all apart, or all together."""
    if not steps:
        return tuple((i,) for i in range(size))
    first = steps[0]
    if first.join is None:
        return first.clusters
    before = (first.join.members,) if first.kind == "split" else first.join[:2]
    return tuple(sorted({*first.clusters} - {first.join.members, *first.join[:2]} | {*before}))


def outline(steps: Iterable[Step], shown: int) -> list[Step]:
    """The steps, of which only the last and step number ``shown`` keep their tables.

    A matrix for each step adds up to n³ numbers, and getting that memory is most of a run's time.
    """
    kept: list[Step] = []
    for step in steps:
        if kept and len(kept) != shown:
            kept[-1] = replace(kept[-1], decision=_FORGOTTEN, explain=_no_board)
        kept.append(step)
    return kept


def _no_board() -> Board:
    raise LookupError("This step is only part of an outline.")


def colourings(partitions: Sequence[Sequence[Cluster]]) -> Iterator[dict[Cluster, int]]:
    """For each partition, its new clusters with their colour numbers; -1 for a lone object.

    A cluster inherits the colour of most of its objects, so colours change as little as they can.
    """
    current: dict[Cluster, int] = {}
    colour_of = [-1] * sum(map(len, partitions[0]))
    for partition in partitions:
        formed = sorted((c for c in partition if c not in current), key=len, reverse=True)
        current = {c: current[c] for c in partition if c in current}
        taken = {-1, *current.values()}
        for cluster in formed:
            best = -1
            if len(cluster) > 1:
                votes = Counter(sorted(colour_of[member] for member in cluster))
                wishes = chain((colour for colour, _ in votes.most_common()), count())
                best = next(colour for colour in wishes if colour not in taken)
            taken.add(best)
            current[cluster] = best
            for member in cluster:
                colour_of[member] = best
        yield {cluster: current[cluster] for cluster in formed}


class Film:
    """Some steps, and the tree that holds their joins, for js/film.js to read.

    A cluster is written as its stretches of the tree's leaf order, ``[start, end, start...]``,
    which for a cluster of the tree is two numbers whatever its size.
    """

    def __init__(
        self, data: Dataset, start: Sequence[Cluster], steps: Sequence[Step], tree: Hierarchy
    ) -> None:
        self.data, self.steps, self.tree = data, steps, tree
        self.partitions = [start, *(step.clusters for step in steps)]
        self._places = tree.spans[: len(tree), 0].tolist()
        self.pack = cache(self._stretches)

    def drawn_at(self) -> list[int | None]:
        """For each merge of the tree, the step that draws it, if one does."""
        tree, size = self.tree, len(self.tree)
        joined_at = {step.join.members: at for at, step in enumerate(self.steps, 1) if step.join}
        stopped_at = next((at for at, step in enumerate(self.steps, 1) if step.unsplit), None)
        return [joined_at.get(tree.members(node), stopped_at) for node in range(size, 2 * size - 1)]

    def scene(self, only: int | None = None) -> Scene:
        """The pictures, with the clusters and boards of every step or of ``only`` one."""
        partitions = self.partitions if only is None else self.partitions[: only + 1]
        return {
            "points": drawing.scatter(self.data),
            "tree": drawing.dendrogram(self.tree),
            "drawnAt": self.drawn_at(),
            "formed": [
                [(self.pack(cluster), colour) for cluster, colour in formed.items()]
                for formed in colourings(partitions)
            ],
            "boards": [None, *self._boards(only)],
        }

    def groups(self, position: int) -> list[int]:
        """Each object's colour number after this many steps."""
        numbers = np.full(len(self.data), -1)
        for formed in colourings(self.partitions[: position + 1]):
            for cluster, colour in formed.items():
                numbers[list(cluster)] = colour
        return numbers.tolist()

    def _stretches(self, cluster: Cluster) -> list[int]:
        places = {self._places[member] for member in cluster}
        return sorted(places ^ {place + 1 for place in places})

    def _option(self, option: Option) -> list[list[int]]:
        return [self.pack(cluster) for cluster in option]

    def _boards(self, only: int | None) -> Iterator[Scene | None]:
        notes = remarks(self.data, self.steps, self.tree)
        lasting = _Lasting(self)
        for position, step in enumerate(self.steps, start=1):
            if only not in (None, position):
                yield None
                continue
            board, marked = step.board, excerpt(step)
            overlay, lines = board.overlay, workings_within(step, marked.table)
            yield {
                "says": board.says,
                "remarks": notes[position - 1],
                "choice": self._option(step.choice),
                "table": drawing.table(marked, pack=self.pack),
                "isExcerpt": marked.table is not board.table,
                "workings": [self.working(line, board.table) for line in lines],
                "leftOut": len(board.workings) - len(lines),
                "groups": [(name, self.pack(group)) for name, group in overlay.groups.items()],
                "dropped": np.array(overlay.dropped_edges).tolist(),
                "readouts": [
                    (name, show_with_decimal(value), float(value))
                    for name, value in overlay.readouts.items()
                ],
                "changes": lasting.changes(overlay),
            }

    def working(self, line: Working, table: Table) -> Scene:
        """A line of arithmetic. A number read from ``table`` comes with its cell's clusters."""
        terms = [
            (str(term), self._option(table.option_at(term.cell)))
            if not isinstance(term, str) and term.cell
            else str(term)
            for term in line.expression
        ]
        return {
            "name": line.name,
            "terms": terms,
            "value": show_with_decimal(line.value),
            "about": self._option(line.clusters),
        }


class _Lasting:
    """Edges, centres and weights outlive their step, so only their changes are sent."""

    def __init__(self, film: Film) -> None:
        self.film, self.plane = film, plane(film.data) if film.data.points is not None else None
        self.known: dict[tuple[str, Cluster], bytes] = {}

    def changes(self, overlay: Overlay) -> Scene:
        """Each new or altered item by its key, and None for each that is gone."""
        now: dict[tuple[str, Cluster], Any] = {("edge", edge): () for edge in overlay.edges}
        if self.plane:
            now |= {("centre", cluster): at for cluster, at in overlay.centres.items()}
        now |= {("weights", cluster): weights for cluster, weights in overlay.weights.items()}
        before, self.known = self.known, {key: np.asarray(v).tobytes() for key, v in now.items()}
        gone: Scene = {self._name(*key): None for key in before if key not in now}
        altered = (key for key in now if before.get(key) != self.known[key])
        return gone | {self._name(*key): self._item(*key, now[key]) for key in altered}

    def _name(self, kind: str, cluster: Cluster) -> str:
        return f"{kind} {self.film.pack(cluster)}"

    def _item(self, kind: str, cluster: Cluster, values: Floats) -> Scene:
        item: Scene = {"kind": kind, "cluster": self.film.pack(cluster)}
        if kind == "centre" and self.plane:
            offset = np.asarray(values, dtype=float) - self.plane.origin
            item["xy"] = (offset @ self.plane.directions).tolist()
        if kind == "weights":
            data, heaviest = self.film.data, np.sort(np.argsort(-values)[:_WEIGHTS_SHOWN])
            item["name"] = data.name(cluster)
            item["weights"] = [(data.features[v], round(float(values[v]), 4)) for v in heaviest]
        return item
