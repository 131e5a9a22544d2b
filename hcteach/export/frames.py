"""A trace as an animation, or as a picture per step."""

from collections.abc import Iterator
from numbers import Real
from os import PathLike
from pathlib import Path

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
lazy from matplotlib.backends.backend_pdf import PdfPages

from hcteach.export.storyboard import Storyboard
from hcteach.views.trace import Trace

_FORMATS = (".gif", ".pdf", ".svg", ".png")
_PNG_DPI = 192  # 1920 by 1080 pixels


def save_frames(
    run: Trace, path: str | PathLike[str], *, seconds: float = 2.5, overwrite: bool = False
) -> list[Path]:
    """Draw the data and then each step, in the shape of a 16:9 slide. Returns the files written.

    Parameters
    ----------
    run
        From `trace`, or a stepper's ``run``.
    path
        A ``.gif`` is animated, and a ``.pdf`` has a page per step. A ``.svg`` or ``.png`` is
        numbered for each step: ``upgma.svg`` gives ``upgma-0.svg``, ``upgma-1.svg``...
    seconds
        How long a GIF shows each step. The last stays twice as long.
    overwrite
        Replace files that are there already.
    """
    if not isinstance(run, Trace):
        raise ValueError("save_frames draws a trace, such as hc.trace(data, method).")
    if not (isinstance(seconds, Real) and 0.02 <= seconds <= 300):
        raise ValueError(f"seconds must be a number from 0.02 to 300, not {seconds!r}.")
    path = Path(path)
    files = _files(path, len(run.steps))
    if not overwrite and (taken := [file for file in files if file.exists()]):
        raise ValueError(
            f"{taken[0]} is there already. Choose another name, or allow it to be replaced, "
            "with overwrite=True or --overwrite."
        )
    figures = iter(Storyboard(run))
    match path.suffix.lower():
        case ".gif":
            _save_gif(figures, path, [1000 * seconds] * len(run.steps) + [2000 * seconds])
        case ".pdf":
            _save_pdf(figures, path)
        case _:
            for figure, file in zip(figures, files, strict=True):
                figure.savefig(file, dpi=_PNG_DPI)
    return files


def _files(path: Path, last: int) -> list[Path]:
    if path.suffix.lower() not in _FORMATS:
        raise ValueError(f"Cannot write {path}: end its name in one of {', '.join(_FORMATS)}.")
    if not path.parent.is_dir():
        raise ValueError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.suffix.lower() in (".gif", ".pdf"):
        return [path]
    return [path.with_stem(f"{path.stem}-{step:0{len(str(last))}}") for step in range(last + 1)]


def _save_gif(figures: Iterator[Figure], path: Path, milliseconds: list[float]) -> None:
    def image(figure: Figure) -> Image.Image:
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
        return Image.frombytes("RGBA", size, pixels).convert("RGB").quantize(method=2)

    first, *rest = map(image, figures)
    first.save(path, save_all=True, append_images=rest, duration=milliseconds, loop=0)


def _save_pdf(figures: Iterator[Figure], path: Path) -> None:
    with PdfPages(path) as pages:
        for figure in figures:
            pages.savefig(figure)
