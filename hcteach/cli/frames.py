"""``hcteach frames``."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hcteach.cli.file_options import FileOptions, check_outputs
from hcteach.cli.method_options import MethodName, Settings, configured_method
from hcteach.views.trace import trace
lazy from hcteach.export.frames import save_frames


def frames(
    source: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    method: MethodName = "average",
    settings: Settings = (),
    seconds: float = 2.5,
    overwrite: bool = False,
    reading: FileOptions = FileOptions(),  # noqa: B008 (it is frozen)
) -> None:
    """Draw each step of a method, as an animation or as pictures for your own slides.

    Parameters
    ----------
    source
        A CSV, TSV, text or xlsx file; `-` for standard input; or a data set such as lecture5.
    output
        A .gif; a .pdf, with a page per step; or a .svg or .png, numbered for each step.
    seconds
        How long a GIF shows each step.
    overwrite
        Replace files that are there already.
    """
    check_outputs(source, output)
    run = trace(reading.read(source), configured_method(method, settings))
    print(*save_frames(run, output, seconds=seconds, overwrite=overwrite), sep="\n")
