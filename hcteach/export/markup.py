"""Cells and their outputs as HTML that refers to nothing outside itself but other pages."""

import json
import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from hcteach.export.notebook import METADATA, NEEDS_KERNEL, PRINTED, WIDGET, Cell, Output

_COLOURING = HtmlFormatter(nowrap=True, style="xcode")
CODE_STYLE = "\n".join(_COLOURING.get_token_style_defs("pre code"))

_IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")


def _coloured(code: str, language: str, _: object = None) -> str:
    try:
        return highlight(code, get_lexer_by_name(language), _COLOURING)
    except ClassNotFound:
        return escape(code)


def _markdown() -> MarkdownIt:
    """Jupyter's Markdown, for one notebook: a macro defined in a cell serves those after it."""
    maths = LatexToMathML(global_group=True, fancy_error=False, allow_unreliable_rendering=True)

    def mathml(latex: str, is_block: bool = True) -> str:
        try:
            return maths.convert_with_global_state(latex, displaystyle=is_block)
        except LatexError as error:
            raise ValueError(f"The formula {latex.strip()} cannot be typeset: {error}") from None

    return (
        MarkdownIt("commonmark", {"highlight": _coloured})
        .enable(["table", "strikethrough"])
        .use(anchors_plugin, max_level=4, slug_func=lambda title: title.replace(" ", "-"))
        .use(amsmath_plugin, renderer=mathml)
        .use(
            dollarmath_plugin,
            allow_labels=False,
            double_inline=True,
            renderer=lambda latex, options: mathml(latex, options["display_mode"]),
        )
    )


def widget_html(state: dict[str, Any]) -> str:
    """A place for js/cells.js to mount a widget in."""
    inert = json.dumps(state, separators=(",", ":")).replace("<", "\\u003c")
    return f'<div class="widget"><script type="application/json">{inert}</script></div>'


class Writer:
    """Writes the cells of a notebook in ``folder``.

    ``address`` gives the link to the page that is made from a file, or None if none is.
    """

    def __init__(self, folder: Path, address: Callable[[Path], str | None]) -> None:
        self.folder, self.address = folder, address
        self._markdown = _markdown()

    def cell(self, cell: Cell, is_projected: bool) -> str:
        """A cell's elements. On a slide, folded code is left out."""
        if cell.kind == "markdown":
            return self._prose(cell.source, cell)
        if cell.kind != "code" or not cell.source.strip():
            return ""
        code = f'<pre class="source"><code>{_coloured(cell.source, "python")}</code></pre>'
        if cell.is_folded:
            code = "" if is_projected else f"<details><summary>Code</summary>{code}</details>"
        return code + "".join(self._output(output, cell) for output in cell.outputs)

    def _prose(self, text: str, cell: Cell) -> str:
        return f'<div class="prose">{self._contained(self._markdown.render(text), cell)}</div>'

    def _output(self, output: Output, cell: Cell) -> str:
        if WIDGET in output:
            return widget_html(output[WIDGET])
        if NEEDS_KERNEL in output:
            return (
                f'<p class="needs-kernel">{output[NEEDS_KERNEL]} needs a Python kernel. '
                "Open this notebook in JupyterLab, with <code>hcteach lab</code>.</p>"
            )
        if "text/html" in output:
            return f'<div class="output">{self._contained(output["text/html"], cell)}</div>'
        if text := output.get("text/markdown") or output.get("text/latex"):
            return self._prose(text, cell)
        if kind := next((kind for kind in _IMAGES if kind in output), None):
            about = output[METADATA].get(kind, {})
            alt = escape(about.get("alt", "A figure"))
            width = f' width="{int(about["width"])}"' if "width" in about else ""
            return f'<img class="figure" alt="{alt}"{width} src="{_inline(kind, output[kind])}">'
        text = _TERMINAL_COLOURS.sub(
            "", "".join(output.get(PRINTED) or output.get("text/plain", ""))
        )
        return f'<pre class="output">\n{escape(text)}</pre>' if text.strip() else ""

    def _contained(self, html: str, cell: Cell) -> str:
        """Embed the images, and turn each link to a notebook into one to its page."""
        if not re.search(r"<(a|img|iframe|video|audio)\s", html, re.IGNORECASE):
            return html
        soup = BeautifulSoup(html, "html.parser")
        for link in soup.select("a[href]"):
            self._redirect(link)
        for element in soup.select("img[src], iframe[src], video[src], audio[src]"):
            source = str(element["src"])
            if urlsplit(source).netloc:
                text = str(element.get("alt") or source)
                element.replace_with(soup.new_tag("a", href=source, string=text))
            elif element.name == "img" and not source.startswith("data:"):
                element["src"] = self._image(unquote(source), cell)
        return str(soup)

    def _redirect(self, link: Tag) -> None:
        target = urlsplit(str(link["href"]))
        if target.scheme or target.netloc or not target.path:
            return
        if address := self.address(self.folder / unquote(target.path)):
            link["href"] = address + f"#{target.fragment}" * bool(target.fragment)
        else:
            link.unwrap()

    def _image(self, name: str, cell: Cell) -> str:
        for kind, content in cell.attachments.get(name.removeprefix("attachment:"), {}).items():
            return _inline(kind, "".join(content))
        path, kind = self.folder / name, mimetypes.guess_type(name)[0] or ""
        if not (path.is_file() and kind.startswith("image/")):
            raise ValueError(f"There is no image {name}. Mend its path, or remove it.")
        return _inline(kind, path.read_bytes())


def _inline(kind: str, content: str | bytes) -> str:
    """A data address. In a notebook an image is base64 already, unless it is SVG's own text."""
    if isinstance(content, str) and content.lstrip().startswith("<"):
        content = content.encode()
    encoded = b64encode(content).decode() if isinstance(content, bytes) else content
    return escape(f"data:{kind};base64,{encoded}")
