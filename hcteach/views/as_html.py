"""Write a document as HTML. Styles are inline, since notebook viewers drop style sheets."""

from collections.abc import Iterable
from html import escape

from hcteach.steps import Cell
from hcteach.views.dendrogram_svg import dendrogram_svg
from hcteach.views.document import (
    Beside,
    Block,
    Code,
    Drawing,
    Key,
    Mark,
    MarkedTable,
    Paragraph,
    Title,
    Workings,
)

# Translucent colours suit light and dark themes alike.
_MARK_STYLES: dict[Mark, str] = {
    "chosen": "outline:2px solid #0072B2;outline-offset:-2px;",
    "tied": "outline:2px dashed #0072B2;outline-offset:-2px;",
    "changed": "background:rgba(230,159,0,.25);",
}
_MARK_TAGS: dict[Mark, str] = {"chosen": "strong", "tied": "u", "changed": "em"}
_CELL = "padding:.25em .7em;text-align:right;white-space:nowrap;max-width:none;"
_RULE = "1px solid rgba(128,128,128,.6)"
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<body style="font:16px/1.5 system-ui,sans-serif;max-width:56em;margin:2em auto;padding:0 1em">
<main>
{body}
</main>
</body>
</html>
"""


def as_html(blocks: Iterable[Block], whole_page: bool = False) -> str:
    """The blocks as a fragment for a notebook, or as a page of their own."""
    blocks = list(blocks)
    parts = "\n".join(_block(block, top_level=1 if whole_page else 4) for block in blocks)
    # Without these classes MathJax would typeset a label such as $a$.
    body = f'<div class="tex2jax_ignore mathjax_ignore" style="max-width:56em">\n{parts}\n</div>'
    title = next((block.text for block in blocks if isinstance(block, Title)), "hcteach")
    return _PAGE.format(title=escape(title), body=body) if whole_page else body


def _block(block: Block, top_level: int) -> str:
    match block:
        case Title(text, level) if top_level == 1:
            return (
                f'<h{level} style="font-size:{1.9 - level * 0.35:.2f}em">{escape(text)}</h{level}>'
            )
        case Title(text, level):  # a real heading would enter JupyterLab's table of contents
            style = "font-size:1.2em" if level == 1 else f"border-top:{_RULE};padding-top:.6em"
            return f'<p style="margin:.8em 0 .4em;{style}"><strong>{escape(text)}</strong></p>'
        case Paragraph(text, is_remark):
            style = "border-left:3px solid #E69F00;padding-left:.6em" if is_remark else ""
            return f'<p style="margin:.4em 0;{style}">{escape(text)}</p>'
        case Code(text):
            style = "background:rgba(128,128,128,.12);padding:.5em .8em;margin:.4em 0"
            return f'<pre style="{style};white-space:pre-wrap">{escape(text)}</pre>'
        case Key():
            names: dict[Mark, str] = {"chosen": "chosen", "tied": "tied", "changed": "just changed"}
            samples = " ".join(
                f'<span style="{_CELL}{_MARK_STYLES[mark]}">{_tagged(name, [mark])}</span>'
                for mark, name in names.items()
            )
            return f'<p style="margin:.6em 0">In the tables: {samples}</p>'
        case MarkedTable():
            return _table(block)
        case Beside(table, blocks):
            rest = "\n".join(_block(block, top_level) for block in blocks)
            return (
                '<div style="display:flex;flex-wrap:wrap;column-gap:2em">\n'
                f'<div style="min-width:17em;max-width:100%">{_table(table)}</div>\n'
                f'<div style="flex:1 1 24em">{rest}</div>\n</div>'
            )
        case Workings(lines):
            items = "<br>\n".join(escape(str(line)) for line in lines)
            return f'<p style="margin:.4em 0;line-height:1.7">{items}</p>'
        case Drawing(tree):
            return dendrogram_svg(tree)


def _table(marked: MarkedTable) -> str:
    table = marked.table
    head = "".join(
        f'<th scope="col" style="{_CELL}border-bottom:{_RULE}">{escape(table.columns[c].text)}</th>'
        for c in marked.columns
    )
    body = "\n".join(
        f'<tr style="background:none"><th scope="row" style="{_CELL}border-right:{_RULE}">'
        f"{escape(table.rows[row].text)}</th>"
        f"{''.join(_cell(marked, (row, column)) for column in marked.columns)}</tr>"
        for row in marked.rows
    )
    return (
        '<div style="overflow-x:auto"><table style="border-collapse:collapse;margin:.4em 0;'
        'font-size:inherit;table-layout:auto;font-variant-numeric:tabular-nums">\n'
        '<caption style="caption-side:top;text-align:left;white-space:nowrap;color:inherit">'
        f"<em>{escape(table.caption)}</em></caption>\n"
        f'<tr style="background:none"><td></td>{head}</tr>\n{body}\n</table></div>'
    )


def _cell(marked: MarkedTable, cell: Cell) -> str:
    marks = marked.marks(cell)
    style = "".join(_MARK_STYLES[mark] for mark in marks)
    return f'<td style="{_CELL}{style}">{_tagged(marked.table.text(cell), marks)}</td>'


def _tagged(text: str, marks: list[Mark]) -> str:
    """Tags carry the marks where a viewer strips the styles."""
    html = escape(text)
    for mark in marks:
        html = f"<{_MARK_TAGS[mark]}>{html}</{_MARK_TAGS[mark]}>"
    return html
