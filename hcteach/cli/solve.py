"""``hcteach solve``."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from hcteach.cli.file_options import FileOptions, check_outputs
from hcteach.cli.method_options import MethodName, Settings, configured_method
from hcteach.views.trace import trace

_FORMAT_OF_SUFFIX = {".html": "html", ".htm": "html", ".tex": "latex"}


def solve(
    source: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    method: MethodName = "average",
    settings: Settings = (),
    format: Literal["text", "html", "latex"] | None = None,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    reading: FileOptions = FileOptions(),  # noqa: B008 (it is frozen)
) -> None:
    """Write a worked solution: every table, formula and tie.

    Parameters
    ----------
    source
        A CSV, TSV, text or xlsx file; `-` for standard input; or a data set such as lecture5.
    format
        By default that of the output file's ending, or text.
    output
        A file to write instead of standard output.
    """
    check_outputs(source, output)
    run = trace(reading.read(source), configured_method(method, settings))
    writers = {"text": run.to_text, "html": run.to_html, "latex": run.to_latex}
    suffix = output.suffix.lower() if output else ""
    solution = writers[format or _FORMAT_OF_SUFFIX.get(suffix, "text")]()
    if output:
        output.write_text(solution, encoding="utf-8")
    else:
        print(solution)
