"""Which notebooks become which pages, and how those link to each other."""

import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import quote

from hcteach.core.threads import usable_cores
from hcteach.export import pages
from hcteach.export.markup import Writer
from hcteach.export.notebook import Notebook, read_notebook
from hcteach.export.pages import Link, Navigation
from hcteach.export.running import run

_HOME = Path("index.html")
_COURSE = {"notebooks": "Lesson", "notebooks/demos": "Demo", "exercises": "Assignment"}
_KINDS = {Path(folder).name: kind for folder, kind in _COURSE.items()}
_MOST_AT_ONCE = 4


def export(
    source: Path,
    folder: Path,
    *,
    timeout: float = 120,
    overwrite: bool = False,
    report: Callable[[str], object] = lambda news: None,
) -> Path:
    """Run a notebook, or a folder of them, write the pages, and return the one to open first.

    Nothing is written unless every notebook runs. ``report`` hears how it is going.
    """
    if not timeout > 0:
        raise ValueError(f"The timeout must be a positive number of seconds, not {timeout:g}.")
    site = _Site(source, _published(source, report))
    for page in {*site.notebooks, site.front}:
        _check_free(folder / page, overwrite)

    written = {}
    with ThreadPoolExecutor(min(usable_cores(), _MOST_AT_ONCE)) as pool:
        try:
            ran = pool.map(partial(run, timeout=timeout), site.notebooks.values())
            for page, notebook in zip(site.notebooks, ran, strict=True):
                writer = Writer(notebook.path.parent, partial(site.address, page))
                written[page] = pages.notebook_page(notebook, writer, site.navigation(page))
                report(f"Ran {notebook.path}")
        finally:
            pool.shutdown(cancel_futures=True)
    if site.front not in written:
        written[_HOME] = pages.contents(site.title, site.navigation(_HOME))
    for page, html in written.items():
        (folder / page).parent.mkdir(parents=True, exist_ok=True)
        content = html.encode(errors="replace")
        (folder / page).write_bytes(content + _seal(content))
    return folder / site.front


class _Site:
    """Notebooks, by the paths of their pages from the top of the site."""

    def __init__(self, source: Path, notebooks: list[Notebook]) -> None:
        self.is_folder = source.is_dir()
        root = source if self.is_folder else source.parent
        self.notebooks = {n.path.relative_to(root).with_suffix(".html"): n for n in notebooks}
        self.front = _HOME if self.is_folder else next(iter(self.notebooks))
        self._name = root.resolve().name
        self._pages = {notebook.path.resolve(): page for page, notebook in self.notebooks.items()}
        indexes = (book for page, book in self.notebooks.items() if page.name == _HOME.name)
        self.title = next((notebook.title for notebook in indexes), self._name)

    def address(self, here: Path, file: Path) -> str | None:
        page = self._pages.get(file.resolve())
        return _relative(page, here) if page else None

    def navigation(self, here: Path) -> Navigation:
        if not self.is_folder:
            return Navigation()

        def link(page: Path, text: str = "") -> Link:
            title = "Overview" if page.name == _HOME.name else self.notebooks[page].title
            return Link(text or title, _relative(page, here), page == here)

        sections: dict[str, list[Link]] = {}
        for page in self.notebooks:
            kind = self._kind(page)
            sections.setdefault(kind + "s" * (kind in _KINDS.values()), []).append(link(page))
        namesakes = [page for page in self.notebooks if page.name == here.name != _HOME.name]
        beside = [page for page in self.notebooks if page.parent == here.parent]
        before = dict(zip(beside[1:], map(link, beside), strict=False))
        after = dict(zip(beside, map(link, beside[1:]), strict=False))
        companions = [link(page, self._kind(page)) for page in namesakes if len(namesakes) > 1]
        home = _relative(_HOME, here)
        return Navigation(home, sections, companions, before.get(here), after.get(here))

    def _kind(self, page: Path) -> str:
        name = page.parent.name or self._name
        return _KINDS.get(name, page.parent.as_posix() if page.parent.name else name)


def _published(source: Path, report: Callable[[str], object]) -> list[Notebook]:
    if not source.exists():
        raise ValueError(f"There is no {source}. Name a notebook, or a folder of notebooks.")
    if not source.is_dir():
        if source.suffix.lower() != ".ipynb":
            raise ValueError(f"{source} is not a notebook. For a data file, see hcteach frames.")
        return [read_notebook(source)]
    # No other folder is searched, since students' submissions must be neither run nor published.
    folders = _COURSE if (source / "notebooks").is_dir() else (".", "demos")
    found = []
    for folder in folders:
        for path in sorted((source / folder).glob("[!.]*.ipynb"), key=_index_first):
            if (notebook := read_notebook(path)).is_personal:
                report(f"Left out {path}: it has a student's id, and so may hold answers.")
            else:
                found.append(notebook)
    if not found:
        raise ValueError(
            f"There is no notebook to export in {source}. Name the folder that holds them."
        )
    return found


def _index_first(path: Path) -> tuple[bool, str]:
    return path.stem != _HOME.stem, path.name


def _relative(page: Path, here: Path) -> str:
    return quote(Path(os.path.relpath(page, here.parent)).as_posix())


def _seal(content: bytes) -> bytes:
    """A last line by which a later export knows a page for its own, and unedited."""
    return f"\n<!-- hcteach export {hashlib.sha256(content).hexdigest()[:16]} -->\n".encode()


def _check_free(path: Path, overwrite: bool) -> None:
    if blocking := next((parent for parent in path.parents if parent.is_file()), None):
        raise ValueError(f"{blocking} is a file. Give a folder to write the pages in.")
    if path.exists() and not overwrite:
        content, length = path.read_bytes(), len(_seal(b""))
        if content[-length:] != _seal(content[:-length]):
            raise ValueError(
                f"{path} was not written by an export, or has been edited since. "
                "Choose another folder, or add --overwrite to replace it."
            )
