"""Write a document as LaTeX that needs only a basic TeX installation."""

import re
from collections.abc import Iterable
from itertools import pairwise

from pylatexenc.latexencode import RULE_DICT, UnicodeToLatexConversionRule, UnicodeToLatexEncoder

from hcteach.data.hierarchy import Hierarchy
from hcteach.steps import Cell
from hcteach.views.document import (
    Beside,
    Block,
    Code,
    Drawing,
    Key,
    MarkedTable,
    Paragraph,
    Title,
    Workings,
)
from hcteach.views.layout import Layout

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,amssymb,graphicx,xcolor,textcomp}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\begin{document}
"""
_SYMBOLS = {"·": r"\ensuremath{\cdot}", "²": r"\ensuremath{^2}", "√": r"\ensuremath{\surd}"}
_SYMBOLS |= {"|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}", "\n": " "}
_ENCODER = UnicodeToLatexEncoder(
    conversion_rules=[
        UnicodeToLatexConversionRule(RULE_DICT, {ord(c): tex for c, tex in _SYMBOLS.items()}),
        "defaults",
    ],
    unknown_char_policy="unihex",
    unknown_char_warning=False,
)
_PLOT_WIDTH, _PLOT_HEIGHT, _LEFT = 300, 130, 55  # points


def as_latex(blocks: Iterable[Block], whole_document: bool = False) -> str:
    """The blocks alone, which need amsmath, amssymb, graphicx and xcolor, or a whole document."""
    body = "\n\n".join(map(_block, blocks))
    return f"{_PREAMBLE}\n{body}\n\n\\end{{document}}\n" if whole_document else body


def _escape(text: str) -> str:
    return str(_ENCODER.unicode_to_latex(text))


def _prose(text: str) -> str:
    """Escaped text, with true minus signs and the course's subscripts."""
    tex = re.sub(r"(?<![^ (])-(?=[ \d])", r"$-$", _escape(text))
    return re.sub(r"\\ensuremath\{\\alpha\}([jk])\b", r"$\\alpha_\1$", tex)


def _block(block: Block) -> str:
    match block:
        case Title(text, level):
            return f"\\{'section' if level == 1 else 'subsection'}*{{{_escape(text)}}}"
        case Paragraph(text, is_remark):
            return f"\\emph{{{_prose(text)}}}" if is_remark else _prose(text)
        case Code(text):  # escaped, since text could end a verbatim environment
            rows = "\\\\\n".join(
                rf"\mbox{{}}{_escape(row).replace(' ', '~')}" for row in text.splitlines()
            )
            return f"\\begin{{quote}}\\ttfamily\\small\n{rows}\n\\end{{quote}}"
        case Key():
            return (
                r"In the tables: \fbox{\textbf{chosen}} \quad \underline{tied} \quad "
                r"\colorbox{black!12}{just changed}"
            )
        case MarkedTable():
            return _table(block)
        case Beside(table, blocks):
            return as_latex((table, *blocks))
        case Workings(lines):
            rows = "\\\\\n".join(_prose(str(line)) for line in lines)
            return f"\\begin{{quote}}\\raggedright\n{rows}\n\\end{{quote}}"
        case Drawing(tree):
            return _dendrogram(tree)


def _table(marked: MarkedTable) -> str:
    table = marked.table
    head = " & ".join(["", *(_prose(table.columns[column].text) for column in marked.columns)])
    rows = [
        " & ".join(
            [_escape(table.rows[row].text), *(_cell(marked, (row, c)) for c in marked.columns)]
        )
        for row in marked.rows
    ]
    return "\n".join(
        [
            r"\begin{minipage}{\linewidth}",
            rf"\emph{{{_prose(table.caption)}}}\\[0.4em]",
            r"\sbox0{\renewcommand{\arraystretch}{1.25}%",
            rf"\begin{{tabular}}{{l|{'r' * len(marked.columns)}}}",
            rf"{head} \\ \hline",
            *(rf"{row} \\" for row in rows),
            r"\end{tabular}}%",
            r"\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi",
            r"\end{minipage}",
        ]
    )


def _cell(marked: MarkedTable, cell: Cell) -> str:
    wrappers = {
        "chosen": r"\fbox{\textbf{%s}}",
        "tied": r"\underline{%s}",
        "changed": r"\colorbox{black!12}{%s}",
    }
    tex = _prose(marked.table.text(cell))
    for mark in marked.marks(cell):
        tex = wrappers[mark] % tex
    return tex


def _dendrogram(tree: Hierarchy) -> str:
    layout = Layout(tree)
    slanted = max(map(len, tree.labels)) > 3
    bottom = 20 + slanted * 4 * max(map(len, tree.labels))

    def x(position: float) -> float:
        return _LEFT + (position + 0.5) / len(tree) * _PLOT_WIDTH

    def y(height: float) -> float:
        return bottom + layout.share(height) * _PLOT_HEIGHT

    def put(x: float, y: float, content: str) -> str:
        return rf"\put({x:.1f},{y:.1f}){{{content}}}"

    def line(x0: float, y0: float, x1: float, y1: float) -> str:
        size = f"{{{abs(x1 - x0) + 0.6:.1f}pt}}{{{abs(y1 - y0) + 0.6:.1f}pt}}"
        return put(min(x0, x1), min(y0, y1), rf"\rule{size}")

    title = rf"\makebox(0,0){{\rotatebox{{90}}{{{_escape(tree.scale.name)}}}}}"
    parts = [
        line(_LEFT, bottom, _LEFT, bottom + _PLOT_HEIGHT),
        put(6, bottom + _PLOT_HEIGHT / 2, title),
    ]
    for height, text in layout.ticks():
        parts.append(line(_LEFT - 3, y(height), _LEFT, y(height)))
        parts.append(put(_LEFT - 5, y(height), rf"\makebox(0,0)[r]{{\small {_prose(text)}}}"))
    for path in layout.links:
        points = [(x(position), y(height)) for position, height in path]
        parts += [line(*start, *end) for start, end in pairwise(points)]
    for position, leaf in enumerate(tree.leaf_order):
        label = rf"\rotatebox{{{90 * slanted}}}{{\small {_escape(tree.labels[leaf])}}}"
        parts.append(put(x(position), bottom - 5, rf"\makebox(0,0)[t]{{{label}}}"))
    size = f"({_LEFT + _PLOT_WIDTH},{bottom + _PLOT_HEIGHT + 10})"
    return "\n".join([rf"\begin{{picture}}{size}", *parts, r"\end{picture}"])
