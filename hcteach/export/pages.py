"""Whole pages: a document with its navigation, or a slide show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from hcteach.export.markup import CODE_STYLE, Writer
from hcteach.export.notebook import Cell, Notebook
from hcteach.widgets.bundle import bundle

_SCRIPTS = Path(__file__).parent / "js"
_TEMPLATES = Environment(
    loader=PackageLoader("hcteach.export"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Link(NamedTuple):
    """The way to a page of the site."""

    text: str
    address: str
    is_current: bool = False


@dataclass(frozen=True)
class Navigation:
    """The site as seen from one page. A page that stands alone has none of it."""

    home: str = ""
    sections: dict[str, list[Link]] = field(default_factory=dict)
    companions: Sequence[Link] = ()
    previous: Link | None = None
    next: Link | None = None


@dataclass
class _Slide:
    fragments: list[str] = field(default_factory=lambda: [""])
    notes: str = ""


def notebook_page(notebook: Notebook, writer: Writer, navigation: Navigation) -> str:
    """A notebook that has been run, as a slide show if it has slides."""
    if not notebook.is_slide_show:
        body = "\n".join(html for _, html in _written(notebook, writer))
        return document(notebook.title, body, navigation)
    slides: list[_Slide] = []
    for cell, html in _written(notebook, writer):
        if not slides or cell.role in ("slide", "subslide"):
            slides.append(_Slide())
        if cell.role == "notes":
            slides[-1].notes += html
        elif cell.role == "fragment" and html:
            slides[-1].fragments.append(html)
        else:
            slides[-1].fragments[-1] += html
    shown = [slide for slide in slides if any(slide.fragments)]
    return _page("slides", title=notebook.title, slides=shown, navigation=navigation)


def document(title: str, body: str, navigation: Navigation | None = None) -> str:
    """A page to read, whose widgets run."""
    return _page("document", title=title, body=body, navigation=navigation or Navigation())


def contents(title: str, navigation: Navigation) -> str:
    """The front page of a site."""
    return _page("contents", "document", title=title, navigation=navigation)


def _written(notebook: Notebook, writer: Writer) -> Iterator[tuple[Cell, str]]:
    is_projected = notebook.is_slide_show
    for number, cell in enumerate(notebook.cells, start=1):
        if is_projected and cell.role == "skip":
            continue
        try:
            yield cell, writer.cell(cell, is_projected)
        except ValueError as error:
            raise ValueError(f"{notebook.path}, cell {number}: {error}") from None


def _page(template: str, script: str = "", **values: Any) -> str:
    code, style = bundle(_SCRIPTS / f"{script or template}.js")
    page = _TEMPLATES.get_template(f"{template}.html")
    return page.render(script=code, style=style + CODE_STYLE, **values)
