"""Read a submitted notebook without running it: whose it is, what for, and its code."""

import ast
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from hcteach.assignments.conventions import ID_VARIABLE, handed_in
from hcteach.assignments.limits import MEGABYTE
from hcteach.assignments.spec import Spec
from hcteach.assignments.worksheet import ID_LINE
from hcteach.exercises.dice import student_key
from hcteach.grading.submissions import File, Submission, in_zip

_MOST_CELLS, _MOST_SOURCE, _MOST_FILES, _LONGEST_ID = 2000, 2 * MEGABYTE, 20, 100
_LITERAL = r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\d+)"""
_ID = re.compile(rf"(?m)(?:^{ID_VARIABLE} *= *|\.assignment\(\s*(?:student *= *)?){_LITERAL}")
_SETUP = re.compile(rf"\.assignment\([\s\S]{{0,300}}?name={_LITERAL},\s*salt={_LITERAL}")
_MODEL_ANSWER = re.compile(r"\b(?:model_answer|model_source|exercises\.bank)\b")


class UnusableError(ValueError):
    """A file that cannot be graded. ``status`` names the cause in a few words."""

    def __init__(self, status: str, explanation: str) -> None:
        super().__init__(explanation)
        self.status = status


@dataclass(frozen=True)
class Cell:
    """A cell, numbered from the top."""

    number: int
    is_code: bool
    source: str


@dataclass
class Notebook:
    """A notebook for the right assignment. Flags need the instructor's eye; remarks do not."""

    file: str
    student: str
    cells: list[Cell]
    flags: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def code(self) -> list[Cell]:
        """The cells to run, with any answer cell that has been turned into text by accident."""
        live = {name for cell in self.cells if cell.is_code for name in handed_in(cell.source)}
        return [cell for cell in self.cells if cell.is_code or set(handed_in(cell.source)) - live]

    def text_under(self, exercise: str) -> str:
        """What stands in text cells between an exercise's answer cell and the next section."""
        found, is_under = [], False
        for cell in self.cells:
            if names := handed_in(cell.source):
                is_under = exercise in names
            elif re.match(r"## (\d+\. .*points?\)|Before you finish)", cell.source):
                is_under = False
            elif is_under and not cell.is_code:
                found.append(cell.source)
        return "\n\n".join(found).strip()


def choose_notebook(submission: Submission, spec: Spec) -> Notebook:
    """The latest of a sender's files that can be graded, by preference one with an id."""
    usable, errors, flags = [], [], []
    for file in submission.files[:_MOST_FILES]:
        try:
            usable += _notebooks_in(file, spec)
        except UnusableError as error:
            errors.append(error)
            if not usable and file.name.lower().endswith(".ipynb"):
                flags.append(f"the later file {file.name} was passed over ({error.status})")
    if not usable:
        raise min(errors, key=lambda error: error.status == "not a notebook")
    chosen = max(usable, key=lambda notebook: bool(notebook.student))
    chosen.flags += flags
    if len(ids := {notebook.student for notebook in usable} - {""}) > 1:
        chosen.flags.append(f"the sender's notebooks have several ids: {', '.join(sorted(ids))}")
    if len(usable) > 1:
        chosen.remarks.append(f"Of {len(usable)} notebooks, {chosen.file} was graded.")
    return chosen


def _notebooks_in(file: File, spec: Spec, is_zipped: bool = False) -> list[Notebook]:
    try:
        content = file.read()
    except ValueError as error:
        raise UnusableError("unreadable file", str(error)) from None
    if content.startswith(b"PK") and not is_zipped:
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as archive:
            inside = [one for one in in_zip(archive) if one.name.lower().endswith(".ipynb")]
            if len(inside) > 1:
                explanation = f"The zip holds {len(inside)} notebooks. Unpack it and grade again."
                raise UnusableError("several notebooks", explanation)
            if inside:
                return _notebooks_in(File(file.name, inside[0].open), spec, is_zipped=True)
    return [_notebook(file.name, _raw_cells(file.name, content), spec)]


def _raw_cells(name: str, content: bytes) -> list[dict[str, Any]]:
    """Only the cells' text matters, so a notebook need not be valid in any other way."""
    if content.startswith(b"%PDF"):
        raise UnusableError("not a notebook", "The file is a PDF. The .ipynb file is needed.")
    try:
        cells = json.loads(content)["cells"]
        if isinstance(cells, list):
            return [cell for cell in cells if isinstance(cell, dict)]
    except (ValueError, RecursionError) as error:
        if name.lower().endswith(".ipynb") and not content.lstrip().startswith(b"<"):
            cause = f"not valid JSON ({error})" if content else "empty"
            raise UnusableError("corrupt notebook", f"The file is {cause}.") from None
    except TypeError, KeyError:
        pass
    raise UnusableError("not a notebook", "The file is not a Jupyter notebook.")


def _notebook(name: str, raw: list[dict[str, Any]], spec: Spec) -> Notebook:
    cells = [
        Cell(number, cell.get("cell_type") == "code", _text(cell.get("source")))
        for number, cell in enumerate(raw, 1)
    ]
    text = "\n".join(cell.source for cell in cells)
    if len(cells) > _MOST_CELLS or len(text) > _MOST_SOURCE:
        limit = f"{_MOST_CELLS} cells or {_MOST_SOURCE // MEGABYTE} MB of code and text"
        raise UnusableError("too large", f"The notebook has over {limit}.")
    _require_assignment(text, spec)
    typed = [student_key(_value(literal)) for literal in _ID.findall(text)]
    notebook = Notebook(name, "", cells)
    if not typed and (typed := list(_ids_shown(raw))):
        notebook.remarks.append("The code gives no id, so it was taken from a saved output.")
    ids = list(dict.fromkeys(student[:_LONGEST_ID] for student in typed if student))
    notebook.student = ids[0] if ids else ""
    if len(ids) > 1:
        notebook.flags.append(f"several ids in the notebook: {', '.join(ids[:5])}")
    if _MODEL_ANSWER.search(text):
        notebook.flags.append("refers to the library's model answers")
    return notebook


def _require_assignment(text: str, spec: Spec) -> None:
    found = [(_value(name), _value(salt)) for name, salt in _SETUP.findall(text)]
    if (spec.name, spec.salt) in found:
        return
    if spec.name in dict(found):
        cause = "was made with another salt, so its problems are not this spec's"
    elif found:
        cause = f"is for the assignment {found[0][0]}, not {spec.name}"
    elif spec.points.keys().isdisjoint(handed_in(text)):
        cause = f"has none of the exercises of {spec.name}"
    else:
        return
    raise UnusableError("wrong assignment", f"The notebook {cause}.")


def _ids_shown(raw: list[dict[str, Any]]) -> Iterator[str]:
    for cell in raw:
        with suppress(KeyError, TypeError):
            for output in cell["outputs"]:
                shown = _text(output["data"]["text/plain"])
                yield from map(student_key, re.findall(rf"^{ID_LINE}(\S+)", shown))


def _text(value: object) -> str:
    text = "".join(map(str, value)) if isinstance(value, list) else str(value or "")
    return text.encode(errors="replace").decode()


def _value(literal: str) -> str:
    with suppress(SyntaxError, ValueError):
        return _text(str(ast.literal_eval(literal)))
    return literal.strip("\"'")
