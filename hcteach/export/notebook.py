"""A notebook, as far as the export needs to know it."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hcteach.assignments.conventions import ID_VARIABLE

type Output = dict[str, Any]
"""One thing that a cell showed: its forms by MIME type, and what is known of them."""

WIDGET = "application/x-hcteach-widget"
NEEDS_KERNEL = "application/x-hcteach-needs-kernel"
PRINTED = "application/x-hcteach-printed"
METADATA = "metadata"


@dataclass
class Cell:
    """A cell. ``role`` is its slide type, such as "fragment" or "notes", if it has one."""

    kind: str
    source: str
    role: str = ""
    is_folded: bool = False
    may_fail: bool = False
    attachments: dict[str, dict[str, Any]] = field(default_factory=dict)
    outputs: list[Output] = field(default_factory=list)


@dataclass
class Notebook:
    """A notebook's cells. Its stored outputs are not read: they hold no widget's state."""

    path: Path
    cells: list[Cell]

    @property
    def is_slide_show(self) -> bool:
        """Whether any cell starts a slide."""
        return any(cell.role in ("slide", "subslide") for cell in self.cells)

    @property
    def is_personal(self) -> bool:
        """Whether it is an assignment with an id filled in: a student's work, or a solution."""
        filled_in = re.compile(rf"""^{ID_VARIABLE} *= *["']?\w""", re.MULTILINE)
        return any(cell.kind == "code" and filled_in.search(cell.source) for cell in self.cells)

    @property
    def title(self) -> str:
        """The first top-level heading, or else the file's name."""
        prose = "\n".join(cell.source for cell in self.cells if cell.kind == "markdown")
        heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
        return heading[1].strip() if heading else self.path.stem


def read_notebook(path: Path) -> Notebook:
    """Read a Python notebook. Plain JSON will do, and nbformat is slow to import."""
    try:
        stored = json.loads(path.read_bytes())
        cells = [_cell(cell) for cell in stored["cells"]]
        language = stored.get("metadata", {}).get("kernelspec", {}).get("language", "python")
    except ValueError, LookupError, TypeError, AttributeError:
        raise ValueError(
            f"{path} is not a notebook, or is damaged. Open it in JupyterLab and save it again."
        ) from None
    if str(language).lower() != "python":
        raise ValueError(f"{path} is written in {language}. Only Python notebooks can be exported.")
    return Notebook(path, cells)


def _cell(stored: dict[str, Any]) -> Cell:
    metadata = stored.get("metadata", {})
    return Cell(
        stored["cell_type"],
        "".join(stored["source"]),
        role=metadata.get("slideshow", {}).get("slide_type") or "",
        is_folded=metadata.get("jupyter", {}).get("source_hidden", False),
        may_fail="raises-exception" in metadata.get("tags", ()),
        attachments=stored.get("attachments", {}),
    )
