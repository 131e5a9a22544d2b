"""The export command beside nbconvert's, each running the notebooks and writing HTML."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import hcteach as hc
from benchmarks.harness import SEED, Row, fastest
from hcteach.cli.lab import COURSE

_NOTEBOOKS = COURSE / "notebooks"


def measure() -> Iterator[Row]:
    random = np.random.default_rng(SEED)
    demos = sorted(_NOTEBOOKS.glob("demos/*.ipynb"))
    demo = demos[random.integers(len(demos))]
    lesson = _NOTEBOOKS / demo.name
    yield _exporting(f"the demo {demo.stem}", demo, [demo], "slides")
    yield _exporting(f"the lesson {lesson.stem}", lesson, [lesson], "html")
    yield _exporting(f"all {len(demos)} demos", demo.parent, demos, "slides")
    for count in (5, 50):
        yield _animating(hc.trace(random.normal(size=(count, 2)), "ward"))


def _exporting(name: str, source: Path, notebooks: list[Path], form: str) -> Row:
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs:
        seconds = _timed("hcteach", "export", source, "-o", ours)
        peer = _timed("nbconvert", "--execute", "--to", form, "--output-dir", theirs, *notebooks)
        pages = [len(list(Path(folder).glob("[0-9]*.html"))) for folder in (ours, theirs)]
    assert pages == [len(notebooks)] * 2
    note = "nbconvert's pages need a CDN"
    return Row(f"Export {name}", seconds, f"nbconvert --to {form}", peer, note=note)


def _timed(*command: str | Path) -> float:
    arguments = [sys.executable, "-m", *command]
    return fastest(lambda: subprocess.run(arguments, check=True, capture_output=True), 1)[0]


def _animating(run: hc.Trace) -> Row:
    with TemporaryDirectory() as folder:
        seconds, _ = fastest(lambda: hc.save_frames(run, Path(folder) / "run.gif"), 1)
    return Row(f"A GIF of Ward's method on {len(run.data)} points", seconds)
