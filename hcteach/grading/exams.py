"""Paper exams: each variant, and its worked key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from hcteach.assignments.spec import Spec
from hcteach.core.plurals import counted
from hcteach.exercises.catalogue import find_exercise
from hcteach.grading.pages import TEMPLATES
from hcteach.views.as_html import as_html
from hcteach.views.as_latex import as_latex
from hcteach.views.document import Block, Paragraph, Title

type Format = Literal["html", "latex"]
type Paper = list[list[Block]]
"""A heading, then one part for each exercise."""

_CENTIMETRES = {"concept": 1.5, "by hand": 10, "written": 10}
_END = r"\end{document}"


def on_paper(spec: Spec) -> Spec:
    """The spec without the exercises that need a computer."""
    points = {
        name: worth for name, worth in spec.points.items() if find_exercise(name).kind != "code"
    }
    if not points:
        raise ValueError("Every exercise in the spec needs a computer. Add one that does not.")
    return replace(spec, points=points)


def paper_and_key(spec: Spec, variant: int) -> tuple[Paper, Paper]:
    """A variant is the same whatever the number of variants, so more can be printed later."""
    facts = Paragraph(
        f"Variant {variant}. {counted(spec.total, 'point')} in all. Show your working."
    )
    names = Paragraph(f"Name: {'_' * 36}  Student id: {'_' * 16}")
    paper: Paper = [[Title(spec.title, 1), facts, names]]
    key: Paper = [[Title(f"{spec.title}: key to variant {variant}", 1)]]
    for number, (name, worth) in enumerate(spec.points.items(), 1):
        problem = spec.problem(name, f"paper {variant}")
        label = f"{counted(worth, 'point')}; variant {variant}"  # pages come apart
        title = Title(f"{number}. {problem.exercise.title or name} ({label})")
        paper.append([title, *problem.statement(on_paper=True).blocks[1:]])
        key.append([*paper[-1], Title("Solution", 3), *_demoted(problem.solution().blocks)])
    return paper, key


def _demoted(blocks: Sequence[Block]) -> Iterator[Block]:
    return (replace(block, level=3) if isinstance(block, Title) else block for block in blocks)


def printable(spec: Spec, papers: Sequence[Paper], format: Format, leave_room: bool) -> str:
    """One document in which each paper starts a new page."""
    kinds = (find_exercise(name).kind for name in spec.points)
    room = [0, *(_CENTIMETRES.get(kind, 6) * leave_room for kind in kinds)]
    if format == "html":
        page = TEMPLATES.get_template("exam.html")
        return page.render(spec=spec, papers=papers, room=room, as_html=as_html)
    part = (
        "\\begin{{minipage}}{{\\linewidth}}\\parskip=0.6em\n{}\n\\vspace*{{{}cm}}\\end{{minipage}}"
    )
    body = "\n\\clearpage\\setcounter{page}{1}\n".join(
        "\n\n".join(
            part.format(as_latex(blocks), space) if space else as_latex(blocks)
            for blocks, space in zip(paper, room, strict=True)
        )
        for paper in papers
    )
    return as_latex([], whole_document=True).replace(_END, f"{body}\n{_END}")
