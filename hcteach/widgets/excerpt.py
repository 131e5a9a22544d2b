"""The part of a table or of a step's board that fits on a screen."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.data.dataset import Dataset
from hcteach.steps import Cell, Heading, Step, Table, Working
from hcteach.views.document import MarkedTable
from hcteach.views.solution import MAX_WRITTEN_OBJECTS

_KEPT = 7
_OBJECTS_LISTED = 30
_FEATURES_LISTED = 13


def excerpt(step: Step, most_rows: int = MAX_WRITTEN_OBJECTS) -> MarkedTable:
    """The step's table, marked. Of a large one, only the choice and its closest rivals."""
    table, is_by_hand = step.table, sum(map(len, step.clusters)) <= MAX_WRITTEN_OBJECTS
    if max(table.cells.shape) > (most_rows if is_by_hand else _KEPT):
        table = _part(table, *_around_choice(step))
    shown = {table.option_at(cell) for cell in _cells(table)}
    rivals = shown.intersection(step.decision.best) - {step.choice}
    tied = frozenset(cell for option in rivals for cell in table.cells_of(option))
    return MarkedTable(table, frozenset(table.cells_of(step.choice)), tied)


def workings_within(step: Step, table: Table) -> list[Working]:
    """The step's arithmetic, less any long run of lines on clusters that ``table`` leaves out."""
    lines = list(step.board.workings)
    if len(lines) <= _KEPT or table is step.table:
        return lines
    shown = {cluster for heading in table.rows for cluster in heading.clusters}
    return [line for line in lines if shown.intersection(line.clusters)][:_KEPT]


def proximities(data: Dataset) -> Table:
    """The data's matrix, or its first part."""
    objects, caption = _first_objects(data, f"The {data.scale.name} of each pair")
    return Table(caption, objects, objects, data.working_matrix(), triangular=True)


def coordinates(data: Dataset) -> Table:
    """The data's points, or the first of them and of their features."""
    assert data.points is not None
    features = tuple(map(Heading, data.features[:_FEATURES_LISTED]))
    which = f"First {len(features)} features" if data.features[len(features) :] else "Coordinates"
    objects, caption = _first_objects(data, which)
    return Table(caption, objects, features, data.points)


def _first_objects(data: Dataset, caption: str) -> tuple[tuple[Heading, ...], str]:
    objects = tuple(Heading.of(data, (i,)) for i in range(min(len(data), _OBJECTS_LISTED)))
    return objects, caption + f", for the first {len(objects)} objects" * (len(objects) < len(data))


def _around_choice(step: Step) -> tuple[list[int], list[int]]:
    table = step.table
    is_matrix = bool(table.columns[0].clusters)
    gaps = np.abs(_as_floats(table.cells if is_matrix else table.cells[:, -1:]) - float(step.score))
    if table.triangular:
        gaps[~np.tri(len(gaps), k=-1, dtype=bool)] = np.nan
    count = min(gaps.size, _KEPT**2)
    nearest = np.argpartition(gaps, count - 1, axis=None)[:count]
    nearest = nearest[np.lexsort((nearest, gaps.flat[nearest]))]
    options = [step.choice]
    if is_matrix and len(step.options) < len(table.rows):  # most cells are then no rivals at all
        options += sorted(step.options, key=lambda o: abs(float(step.options[o] - step.score)))[
            :_KEPT
        ]
    ranked = [cell for option in options for cell in table.cells_of(option)]
    ranked += [divmod(int(at), gaps.shape[1]) for at in nearest]
    if table.triangular:
        both = _first_few([index for cell in ranked for index in cell])
        return both, both
    rows, columns = map(_first_few, zip(*ranked, strict=True))
    return rows, columns if is_matrix else list(range(len(table.columns)))


def _as_floats(cells: Any) -> Floats:
    if cells.dtype == object:
        cells = np.where(np.vectorize(isinstance)(cells, str), None, cells)
    return cells.astype(float)


def _first_few(indices: Any) -> list[int]:
    return sorted(list(dict.fromkeys(indices))[:_KEPT])


def _part(table: Table, rows: list[int], columns: list[int]) -> Table:
    part = replace(
        table,
        rows=tuple(table.rows[row] for row in rows),
        columns=tuple(table.columns[column] for column in columns),
        cells=table.cells[np.ix_(rows, columns)],
    )
    changed = frozenset((r, c) for r, c in _cells(part) if (rows[r], columns[c]) in table.changed)
    return replace(part, changed=changed)


def _cells(table: Table) -> list[Cell]:
    return list(product(range(len(table.rows)), range(len(table.columns))))
