"""Execute notebooks in place, so that only a changed result shows in the diff.

Usage: python scripts/refresh_notebooks.py [NOTEBOOK ...]; by default, all of the course.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

_ROOT = Path(__file__).parents[1]
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def refresh(path: Path) -> None:
    """Run one notebook, and store it without anything that differs from run to run."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    ).execute()
    notebook.metadata.update(kernelspec=_KERNEL, language_info={"name": "python"})
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        # A progress line that has been wiped leaves an empty output.
        cell.outputs = [o for o in cell.outputs if "data" not in o or any(o.data.values())]
        for output in cell.outputs:
            # A widget's id is random and dies with the kernel. Its picture stays.
            output.get("data", {}).pop(_WIDGET_VIEW, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    everything = [*_ROOT.glob("notebooks/*.ipynb"), *_ROOT.glob("notebooks/demos/*.ipynb")]
    for name in sys.argv[1:] or sorted(everything):
        print(Path(name).name, flush=True)
        refresh(Path(name))
