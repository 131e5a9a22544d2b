"""Small notebooks to export."""

import nbformat
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

__all__ = ["code", "on_slide", "prose", "write"]


def on_slide(role, cell):
    cell.metadata["slideshow"] = {"slide_type": role}
    return cell


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    return path
