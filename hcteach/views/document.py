"""The blocks of a worked solution. Text, HTML and LaTeX each know how to write all of them."""

from dataclasses import dataclass
from typing import Literal

from hcteach.data.hierarchy import Hierarchy
from hcteach.steps import Cell, Table, Working

type Mark = Literal["chosen", "tied", "changed"]


@dataclass(frozen=True)
class Title:
    """A heading. Level 1 names the document, level 2 a part of it."""

    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    """Plain text. A remark is set apart."""

    text: str
    is_remark: bool = False


@dataclass(frozen=True)
class Code:
    """Text whose spaces and line breaks matter."""

    text: str


@dataclass(frozen=True)
class MarkedTable:
    """A table, with the chosen cells and those that tie with them."""

    table: Table
    chosen: frozenset[Cell] = frozenset()
    tied: frozenset[Cell] = frozenset()

    @property
    def rows(self) -> range:
        """The rows to write. The first of a triangle is empty."""
        return range(self.table.triangular, len(self.table.rows))

    @property
    def columns(self) -> range:
        """The columns to write. The last of a triangle is empty."""
        return range(len(self.table.columns) - self.table.triangular)

    def marks(self, cell: Cell) -> list[Mark]:
        """How a cell stands out."""
        sets: dict[Mark, frozenset[Cell]] = {
            "chosen": self.chosen,
            "tied": self.tied,
            "changed": self.table.changed,
        }
        return [mark for mark, cells in sets.items() if cell in cells]


@dataclass(frozen=True)
class Key:
    """The line that says what the marks in the tables mean."""


@dataclass(frozen=True)
class Workings:
    """Lines of arithmetic."""

    lines: tuple[Working, ...]


@dataclass(frozen=True)
class Drawing:
    """A dendrogram."""

    tree: Hierarchy


@dataclass(frozen=True)
class Beside:
    """A table, and blocks that stand next to it where there is room and below it otherwise."""

    table: MarkedTable
    blocks: tuple[Block, ...]


type Block = Title | Paragraph | Code | MarkedTable | Key | Workings | Drawing | Beside
