"""What a lecturer would write and draw for one step. All text here is plain, never markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats, Number, Numbers, show, show_with_decimal
from hcteach.data.dataset import Cluster, Dataset
from hcteach.steps.decision import Option

type Cell = tuple[int, int]
"""A row and a column of a table."""


class Heading(NamedTuple):
    """The title of a row or column, and the clusters that it stands for."""

    text: str
    clusters: Option = ()

    @classmethod
    def of(cls, data: Dataset, cluster: Cluster) -> Heading:
        """The heading of one cluster."""
        return cls(data.name(cluster), (cluster,))


@dataclass(frozen=True, eq=False)
class Table:
    """The numbers from which a step's choice is read.

    In a matrix both headings stand for clusters, and each cell is an option. In a list only the
    rows do: each row is an option, and its last column is its score.

    Attributes
    ----------
    cells
        Numbers, text, or None for a blank.
    triangular
        The table is symmetric, and only the cells below the diagonal are written.
    changed
        In a matrix, the cells that the previous step's table did not have, or had otherwise.
    """

    caption: str
    rows: tuple[Heading, ...]
    columns: tuple[Heading, ...]
    cells: Numbers
    triangular: bool = False
    changed: frozenset[Cell] = frozenset()

    @classmethod
    def listing(
        cls,
        caption: str,
        columns: Sequence[str],
        rows: Sequence[tuple[Heading, Sequence[Number | str | None]]],
    ) -> Table:
        """A list: a heading and some values for each option."""
        cells = np.array([values for _, values in rows], dtype=object)
        headings = tuple(heading for heading, _ in rows)
        return cls(caption, headings, tuple(map(Heading, columns)), cells)

    def option_at(self, cell: Cell) -> Option:
        """The clusters that a cell is about."""
        return tuple(sorted(self.rows[cell[0]].clusters + self.columns[cell[1]].clusters))

    def cells_of(self, option: Option) -> list[Cell]:
        """The written cells that hold an option's score."""
        rows = [r for r, heading in enumerate(self.rows) if _is_part(heading, option)]
        columns = [c for c, heading in enumerate(self.columns) if _is_part(heading, option)]
        cells = [(row, column) for row in rows for column in columns or [len(self.columns) - 1]]
        return [cell for cell in cells if self.is_written(cell) and self.option_at(cell) == option]

    def is_written(self, cell: Cell) -> bool:
        """Whether the cell is shown."""
        return cell[1] < cell[0] if self.triangular else self.cells[cell] is not None

    def text(self, cell: Cell) -> str:
        """The cell as written on the board."""
        if not self.is_written(cell):
            return ""
        value = self.cells[cell]
        return value if isinstance(value, str) else show(value)


def _is_part(heading: Heading, option: Option) -> bool:
    return bool(heading.clusters) and heading.clusters[0] in option


class Quantity(NamedTuple):
    """A number in a formula, and the cell of the step's table that it was read from."""

    value: Number
    cell: Cell | None = None
    is_coefficient: bool = False

    def __str__(self) -> str:
        return show(self.value, prefer_fraction=self.is_coefficient)


MOST_TERMS = 12
"""The longest sum that is written out."""


def added_up(values: Sequence[Number]) -> tuple[str | Quantity, ...]:
    """The expression for a sum."""
    return tuple(part for value in values for part in (" + ", Quantity(value)))[1:]


@dataclass(frozen=True)
class Working:
    """One line of arithmetic: ``name = expression = value``, about some clusters."""

    name: str
    expression: tuple[str | Quantity, ...]
    value: Number
    clusters: Option = ()

    def __str__(self) -> str:
        sides = (self.name, "".join(map(str, self.expression)), show_with_decimal(self.value))
        return " = ".join(side for side in sides if side)


@dataclass(frozen=True, eq=False)
class Overlay:
    """What to draw over the points once the step is taken.

    Attributes
    ----------
    groups
        Objects to mark, by what they are, such as DIANA's splinter group.
    edges, dropped_edges
        Pairs of objects to join by a line, and pairs that this step cut or turned down.
    centres
        The centre of each cluster that has one, in the data's coordinates.
    weights
        Each cluster's weight for each feature.
    readouts
        Running figures, such as Ward's J.
    """

    groups: Mapping[str, Cluster] = field(default_factory=dict)
    edges: tuple[tuple[int, int], ...] = ()
    dropped_edges: tuple[tuple[int, int], ...] = ()
    centres: Mapping[Cluster, Floats] = field(default_factory=dict)
    weights: Mapping[Cluster, Floats] = field(default_factory=dict)
    readouts: Mapping[str, Number] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Board:
    """A step as it is taught.

    Attributes
    ----------
    table
        The state before the step. It does not depend on the choice made.
    says
        What the step does, in a sentence or two.
    workings
        The arithmetic that follows from the choice, such as the new row of the matrix.
    """

    table: Table
    says: str
    workings: tuple[Working, ...] = ()
    overlay: Overlay = field(default_factory=Overlay)
