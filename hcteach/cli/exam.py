"""``hcteach exam``."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

lazy from hcteach.assignments.spec import read_spec
lazy from hcteach.core.arithmetic import whole_number
lazy from hcteach.grading.exams import Paper, on_paper, paper_and_key, printable

_MOST_VARIANTS = 1000


def exam(
    spec: Path,
    /,
    *,
    variants: int,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    format: Literal["html", "latex"] = "html",
) -> None:
    """Make printable variants of an exam, each with its worked key.

    Parameters
    ----------
    spec
        An assignment's TOML file. Exercises that need a computer are left out.
    variants
        How many different papers to make.
    output
        The folder for the papers and keys.
    format
        Pages to print from a browser, or files for pdflatex.
    """
    whole_number(variants, "--variants", 1, _MOST_VARIANTS)
    whole = read_spec(spec)
    assignment = on_paper(whole)
    suffix = ".html" if format == "html" else ".tex"
    output.mkdir(parents=True, exist_ok=True)

    def write(name: str, papers: list[Paper], leave_room: bool) -> None:
        text = printable(assignment, papers, format, leave_room)
        (output / f"{name}{suffix}").write_text(text, encoding="utf-8")

    papers = []
    for variant in range(1, variants + 1):
        paper, key = paper_and_key(assignment, variant)
        write(f"paper-{variant:03}", [paper], leave_room=True)
        write(f"key-{variant:03}", [key], leave_room=False)
        papers.append(paper)
    write("print-all", papers, leave_room=True)
    print(f"Wrote {variants} papers and their keys in {output}. print-all{suffix} has every paper.")
    if left_out := [name for name in whole.points if name not in assignment.points]:
        print(f"Left out, since they need a computer: {', '.join(left_out)}.")
