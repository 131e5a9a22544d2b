"""``hcteach export``."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hcteach.export import site


def export(
    source: Path,
    /,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    timeout: float = 120,
    overwrite: bool = False,
) -> None:
    """Run notebooks, and write slide shows and pages that need no kernel or network.

    Parameters
    ----------
    source
        A notebook, which becomes one file; or the course or another folder, which becomes a site.
    output
        The folder to write in.
    timeout
        The seconds that one cell may take.
    overwrite
        Replace even a page that an export did not write, or that has been edited.
    """
    front = site.export(
        source,
        output,
        timeout=timeout,
        overwrite=overwrite,
        report=lambda news: print(news, file=sys.stderr),
    )
    print(f"Open {front}")
