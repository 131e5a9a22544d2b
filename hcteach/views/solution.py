"""Arrange the steps of any method as the solution that a lecturer would write."""

from collections.abc import Iterator, Sequence

import numpy as np

from hcteach.core.arithmetic import show, show_with_decimal
from hcteach.core.plurals import counted
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.steps import Heading, Method, Option, Step, Table
from hcteach.views.document import (
    Beside,
    Block,
    Drawing,
    Key,
    MarkedTable,
    Paragraph,
    Title,
    Workings,
)

MAX_WRITTEN_OBJECTS = 12
"""With more objects than this, a solution lists the steps without their tables."""

_TIES_NAMED = 4


def worked_solution(
    data: Dataset, method: Method, steps: Sequence[Step], tree: Hierarchy
) -> Iterator[Block]:
    """The rule, each step with its table and arithmetic, and the result."""
    in_full = len(data) <= MAX_WRITTEN_OBJECTS
    subject = data.title or counted(len(data), "object")
    options = ", ".join(f"{name} = {value}" for name, value in method.options.items())
    yield Title(f"{method.title} on {subject}" + (f", with {options}" if options else ""), level=1)
    yield from map(Paragraph, (method.summary, *method.preface(data)))
    if not steps:
        yield Paragraph("One object is a cluster already, so there is nothing to do.")
        return
    if in_full:
        if given := _given(data, steps[0].table):
            yield MarkedTable(given)
        yield Key()
    else:
        yield Paragraph(
            f"Tables are left out above {MAX_WRITTEN_OBJECTS} objects; hc.explore shows them."
        )

    for number, (step, notes) in enumerate(zip(steps, remarks(data, steps, tree), strict=True), 1):
        pointed_out = [Paragraph(note, is_remark=True) for note in notes]
        if in_full:
            workings = [Workings(step.board.workings)] if step.board.workings else []
            yield Title(f"Step {number}")
            yield Beside(marked_table(step), (Paragraph(step.board.says), *pointed_out, *workings))
        else:
            yield from (Paragraph(f"{number}. {step.board.says}"), *pointed_out)

    yield Title("Result")
    yield MarkedTable(_joins(data, steps, tree))
    if in_full:
        yield Beside(MarkedTable(_cophenetic(data, steps)), (Drawing(tree),))
    yield from map(Paragraph, method.epilogue(tree))


def marked_table(step: Step) -> MarkedTable:
    """A step's table with its choice and any ties marked."""
    rivals = (option for option in step.decision.best if option != step.choice)
    tied = frozenset(cell for option in rivals for cell in step.table.cells_of(option))
    return MarkedTable(step.table, frozenset(step.table.cells_of(step.choice)), tied)


def remarks(data: Dataset, steps: Sequence[Step], tree: Hierarchy) -> list[list[str]]:
    """For each step, a sentence on its tie and one on its inversion, if it has them."""
    inverted = {tree.members(len(tree) + merge) for merge in tree.inversions}
    all_remarks = []
    for step in steps:
        notes = [_tie(data, step)] if step.is_tie else []
        if step.join and step.join.members in inverted:
            beyond = "higher similarity" if tree.scale.is_similarity else "lower height"
            notes.append(f"Inversion: this cluster forms at a {beyond} than one inside it.")
        all_remarks.append(notes)
    return all_remarks


def option_name(data: Dataset, option: Option) -> str:
    """An option in words."""
    return " with ".join(map(data.name, option))


def _tie(data: Dataset, step: Step) -> str:
    best = step.decision.best
    names = "; ".join(option_name(data, option) for option in best[:_TIES_NAMED])
    if len(best) > _TIES_NAMED:
        names += f"; and {len(best) - _TIES_NAMED:,} more"
    rule = " The lowest object numbers go first." if step.choice == best[0] else ""
    return f"Tie at {show(step.options[best[0]])} ({names}). Any of these is right.{rule}"


def _objects(data: Dataset) -> tuple[Heading, ...]:
    return tuple(Heading.of(data, (i,)) for i in range(len(data)))


def _given(data: Dataset, first: Table) -> Table | None:
    """The input, unless the first step's table shows it anyway."""
    objects = _objects(data)
    if data.points is not None and len(data.features) <= MAX_WRITTEN_OBJECTS:
        return Table("The points", objects, tuple(map(Heading, data.features)), data.points)
    matrix = data.working_matrix()
    if first.triangular and np.array_equal(first.cells, matrix):
        return None
    return Table(f"The {data.scale.name} of each pair", objects, objects, matrix, triangular=True)


def _joins(data: Dataset, steps: Sequence[Step], tree: Hierarchy) -> Table:
    rows = [
        (Heading(f"Step {number}"), [*map(data.name, join[:2]), show_with_decimal(join.height)])
        for number, step in enumerate(steps, start=1)
        if (join := step.join)
    ]
    caption = f"The tree (height: {tree.scale.name})"
    return Table.listing(caption, ["one part", "other part", "height"], rows)


def _cophenetic(data: Dataset, steps: Sequence[Step]) -> Table:
    """From the steps and not the tree, to keep the fractions."""
    heights = np.zeros((len(data), len(data)), dtype=object)
    for step in steps:
        for cluster, height in (step.unsplit or {}).items():
            heights[np.ix_(cluster, cluster)] = height
        if join := step.join:
            heights[np.ix_(join.left, join.right)] = join.height
            heights[np.ix_(join.right, join.left)] = join.height
    return Table("The cophenetic matrix", _objects(data), _objects(data), heights, triangular=True)
