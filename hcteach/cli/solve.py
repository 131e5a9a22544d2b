"""``hcteach solve``."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from hcteach.cli.method_options import MethodName, Settings, configured_method
from hcteach.data.catalogue import load
from hcteach.views.trace import trace

_FORMAT_OF_SUFFIX = {".html": "html", ".htm": "html", ".tex": "latex"}


def solve(
    source: str,
    /,
    *,
    method: MethodName = "average",
    settings: Settings = (),
    squared: bool = False,
    format: Literal["text", "html", "latex"] | None = None,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
) -> None:
    """Write a worked solution: every table, formula and tie.

    Parameters
    ----------
    source
        The name of a data set, such as lecture5.
    squared
        Read the matrix as squared distances, as the lecture does for centroid, median and Ward.
    format
        By default that of the output file's ending, or text.
    output
        A file to write instead of standard output.
    """
    run = trace(load(source, squared=squared), configured_method(method, settings))
    writers = {"text": run.to_text, "html": run.to_html, "latex": run.to_latex}
    suffix = output.suffix.lower() if output else ""
    solution = writers[format or _FORMAT_OF_SUFFIX.get(suffix, "text")]()
    if output:
        output.write_text(solution, encoding="utf-8")
    else:
        print(solution)
