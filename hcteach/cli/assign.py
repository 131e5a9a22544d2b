"""``hcteach assign``."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
lazy import nbformat

lazy from hcteach.assignments.notebook import make_notebook
lazy from hcteach.assignments.spec import read_spec


def assign(
    spec: Path,
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    solved_for: str | None = None,
) -> None:
    """Make the notebook that a class fills in, or one student's key.

    Parameters
    ----------
    spec
        An assignment's TOML file, or a folder of them.
    output
        The notebook to write. By default it goes beside the spec, under the same name.
    solved_for
        A student's id: fill in that student's answers.
    """
    paths = sorted(spec.glob("*.toml")) if spec.is_dir() else [spec]
    if not paths:
        raise ValueError(f"{spec} holds no .toml file.")
    if output and spec.is_dir():
        raise ValueError("-o names one notebook, so give one spec and not a folder.")
    if output and output.suffix != ".ipynb":
        raise ValueError(f"-o must name a notebook, such as hw1.ipynb, not {output}.")
    if solved_for is not None and not output:
        raise ValueError(
            "Give the key a name with -o, so that it does not replace the class's notebook."
        )
    for path in paths:
        notebook = make_notebook(read_spec(path), solved_for)
        target = output or path.with_suffix(".ipynb")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        print(target)
