"""Make the student's notebook from a spec, with the outputs that running it would give."""

import ast
import json
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode, v4

from hcteach.assignments.conventions import ID_VARIABLE, WORKSHEET, answer_variable
from hcteach.assignments.spec import FORMAT, Spec
from hcteach.core.plurals import counted
from hcteach.exercises.dice import student_key

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_HOW_TO = """\
1. Type your student id in the cell below, then choose **Run > Run All Cells**. The problems are \
made from your id, so yours differ from your neighbour's.
2. Type each answer in place of the `...` in its cell, and run the cell. Its last line hands the \
answer in. Add as many cells of your own as you like."""
_BY_MODE = {
    "practice": """\
3. Each answer is checked at once, and you may try again. If you are stuck, run \
`{work}.hint("{first}")` up to three times, and then `{work}.solution("{first}")`.""",
    "graded": """\
3. This assignment is graded. The notebook tells you only whether an answer can be read, **not \
whether it is right**. Marks and feedback come after you hand the notebook in.""",
}
_CLOSING = """\
## Before you finish

Choose **Kernel > Restart Kernel and Run All Cells**, read the list below, and save. \
What counts is the code in the saved notebook, run from top to bottom."""


def make_notebook(spec: Spec, solved_for: str | None = None) -> NotebookNode:
    """The notebook for the whole class, or one student's key."""
    if solved_for is not None and not student_key(solved_for):
        raise ValueError("--solved-for needs a student's id.")
    cells = []
    namespace: dict[str, Any] = {"__name__": "__main__"}
    count = 0
    for name, kind, source in _cells(spec, solved_for):
        if kind == "markdown":
            cells.append(v4.new_markdown_cell(source, id=name))
        else:
            count += 1
            output = v4.new_output("execute_result", _run(source, namespace), execution_count=count)
            cells.append(v4.new_code_cell(source, id=name, execution_count=count, outputs=[output]))
    return v4.new_notebook(cells=cells, metadata=_METADATA)


def _cells(spec: Spec, student: str | None) -> Iterator[tuple[str, str, str]]:
    yield "introduction", "markdown", _introduction(spec, student)
    yield "setup", "code", _setup(spec, student or "")
    for number, (exercise, points) in enumerate(spec.points.items(), 1):
        problem = spec.problem(exercise, student or "")
        name, quoted = answer_variable(exercise), _quoted(exercise)
        heading = f"## {number}. {problem.exercise.title or exercise} ({counted(points, 'point')})"
        answer = problem.model_source(name) if student else problem.template(name)
        # A template that depends on the variant would mislead all but one student.
        others = (spec.problem(exercise, other).template(name) for other in "abcdef")
        if not student and any(template != answer for template in others):
            answer = f"{name} = ..."
        gap = "\n\n\n" if isinstance(ast.parse(answer).body[-1], ast.FunctionDef) else "\n"
        yield f"heading-{number}", "markdown", heading
        yield f"problem-{number}", "code", f"{WORKSHEET}.show({quoted})"
        yield (
            f"answer-{number}",
            "code",
            f"{answer.rstrip()}{gap}{WORKSHEET}.answer({quoted}, {name})",
        )
        if student:
            yield f"solution-{number}", "markdown", f"```text\n{problem.solution()}\n```"
    yield "closing", "markdown", _CLOSING
    yield "summary", "code", f"{WORKSHEET}.summary()"


def _introduction(spec: Spec, student: str | None) -> str:
    facts = f"{counted(len(spec.points), 'exercise')}, {counted(spec.total, 'point')}."
    if spec.due:
        facts += f" Due {spec.due:%Y-%m-%d at %H:%M %Z}".rstrip() + "."
    steps = _BY_MODE[spec.mode].format(work=WORKSHEET, first=next(iter(spec.points)))
    key = "**This is one student's key. Do not release it.**" if student else ""
    parts = (f"# {spec.title}", key, spec.introduction, facts, f"{_HOW_TO}\n{steps}")
    return "\n\n".join(filter(None, parts))


def _setup(spec: Spec, student: str) -> str:
    exercises = "".join(
        f"        {_quoted(name)}: {worth},\n" for name, worth in spec.points.items()
    )
    return f"""\
{ID_VARIABLE} = {_quoted(student)}  # Type your id between the quotes, and change nothing else here.

import hcteach as hc

{WORKSHEET} = hc.assignment(
    {ID_VARIABLE},
    format={FORMAT},
    name={_quoted(spec.name)},
    salt={_quoted(spec.salt)},
    mode={_quoted(spec.mode)},
    exercises={{
{exercises}    }},
)
{WORKSHEET}"""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _run(source: str, namespace: dict[str, Any]) -> dict[str, str]:
    """How Jupyter would show the last line of a cell that was written above."""
    *statements, last = ast.parse(source).body
    exec(compile(ast.Module(statements, []), "<cell>", "exec"), namespace)
    value = eval(ast.unparse(last), namespace)
    return {"text/plain": repr(value), "text/html": value._repr_html_()}
