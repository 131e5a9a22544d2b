"""``hcteach lab``."""

import filecmp
import shutil
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
lazy import nbformat
lazy from jupyterlab.labapp import LabApp
lazy from nbformat.sign import NotebookNotary

import hcteach

_PACKAGE = Path(hcteach.__file__).parent
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
"""Where notebooks/ and exercises/ are: inside an installed package, or beside it in a checkout."""

_OPENING_PAGE = "notebooks/index.ipynb"


def lab(
    folder: Path = Path("hcteach-course"),
    /,
    *,
    copy_only: bool = False,
    jupyter: Annotated[tuple[str, ...], Parameter(allow_leading_hyphen=True)] = (),
) -> None:
    """Copy the course to a work folder and open it in JupyterLab.

    Parameters
    ----------
    folder
        Where you work. Files that are there already are never changed.
    copy_only
        Do not start JupyterLab, as on a JupyterHub.
    jupyter
        An option for JupyterLab, such as `--jupyter=--port=9000`. May be repeated.
    """
    added, kept = copy_course(folder)
    print(f"The course is in {folder}: {len(added)} files added.", file=sys.stderr)
    if kept:
        names = ", ".join(path.name for path in kept)
        print(f"Kept your version of {names}. Rename one to get a fresh copy.", file=sys.stderr)
    if not copy_only:
        LabApp.launch_instance(
            [
                f"--ServerApp.root_dir={folder.resolve()}",
                f"--LabApp.default_url=/lab/tree/{_OPENING_PAGE}",
                "--allow-root",  # for containers; the server still wants its token
                *jupyter,
            ]
        )


def copy_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy what is missing. Returns the files added, and those kept although they differ."""
    added, kept = [], []
    for source in sorted([*COURSE.glob("notebooks/**/*.*"), *COURSE.glob("exercises/*.*")]):
        relative = source.relative_to(COURSE)
        target = folder / relative
        if any(part.startswith((".", "__")) for part in relative.parts):
            continue
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            added.append(target)
        elif not filecmp.cmp(source, target, shallow=False):
            kept.append(target)
    _trust([path for path in added if path.suffix == ".ipynb"])
    return added, kept


def _trust(notebooks: list[Path]) -> None:
    """Sign our own fresh copies, or JupyterLab would strip the styles from their stored output."""
    if notebooks:
        notary = NotebookNotary()
        for path in notebooks:
            notary.sign(nbformat.read(path, as_version=4))
