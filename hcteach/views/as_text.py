"""Write a document as plain text."""

import textwrap
from collections.abc import Iterable

from hcteach.steps import Cell
from hcteach.views.document import Beside, Block, Code, Key, MarkedTable, Paragraph, Title, Workings

_WIDTH = 88


def as_text(blocks: Iterable[Block]) -> str:
    """The blocks in a fixed-width font. A drawing is left out."""
    return "\n\n".join(text for block in blocks if (text := _block(block)))


def _block(block: Block) -> str:
    match block:
        case Title(text, level):
            return f"{text}\n{('=' if level == 1 else '-') * len(text)}"
        case Paragraph(text):
            return textwrap.fill(text, _WIDTH, break_on_hyphens=False)
        case Code(text):
            return textwrap.indent(text, "    ")
        case Key():
            return "In the tables, [x] is chosen, (x) ties with it, and x* has just changed."
        case MarkedTable():
            return _table(block)
        case Beside(table, blocks):
            return as_text((table, *blocks))
        case Workings(lines):
            return "\n".join(f"  {line}" for line in lines)
    return ""


def _table(marked: MarkedTable) -> str:
    table = marked.table
    grid = [["", *(f"{table.columns[column].text}  " for column in marked.columns)]]
    grid += [
        [table.rows[row].text, *(_cell(marked, (row, column)) for column in marked.columns)]
        for row in marked.rows
    ]
    first, *widths = (max(map(len, column)) for column in zip(*grid, strict=True))
    lines = (
        f"  {heading:<{first}}  " + " ".join(map(str.rjust, cells, widths, strict=True))
        for heading, *cells in grid
    )
    return "\n".join([table.caption, *map(str.rstrip, lines)])


def _cell(marked: MarkedTable, cell: Cell) -> str:
    marks = marked.marks(cell)
    before, after = "[]" if "chosen" in marks else "()" if "tied" in marks else ("", "")
    after += "*" * ("changed" in marks)
    return f"{before}{marked.table.text(cell)}{after:<2}"
