"""Each lesson from a new kernel to its last cell, and the cost of importing the library."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.harness import Row, fastest

_NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def _python(code: str) -> float:
    return fastest(lambda: subprocess.run([sys.executable, "-c", code], check=True), repeats=7)[0]


def _run(path: Path) -> None:
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(nbformat.read(path, 4), kernel_name="python3", resources=resources).execute()


def measure() -> Iterator[Row]:
    """One run of each lesson. Lesson 10 runs twice, since the first run may compile."""
    numpy = _python("import numpy")
    for code in ("import hcteach", "import hcteach as hc; hc.cluster('lecture5')"):
        yield Row(f"`{code}`, new process", _python(code), "`import numpy`", numpy, "0.5x")
    for path in sorted(_NOTEBOOKS.glob("[0-9]*.ipynb")):
        seconds, _ = fastest(partial(_run, path), repeats=1 + ("complexity" in path.stem))
        yield Row(f"Lesson {path.stem}", seconds, target="15 s")
