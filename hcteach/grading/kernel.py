"""The job that runs a notebook's cells in IPython and reports each answer that is handed in.

This shares a process with the student's code. It judges nothing, and nothing here is relied on
for safety.
"""

import ast
import errno
import io
import json
import sys
from collections.abc import Callable
from functools import cache, wraps
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import hcteach
from hcteach.assignments import worksheet
from hcteach.assignments.conventions import ID_VARIABLE, WORKSHEET, answer_variable, handed_in
from hcteach.assignments.limits import MEGABYTE
from hcteach.assignments.spec import Spec
from hcteach.exercises.catalogue import EXERCISES
from hcteach.exercises.problem import Problem
from hcteach.exercises.result import Document, Result

_EXPLANATIONS = {SystemExit: "called exit()", EOFError: "waited for input()"}


class _Shell(InteractiveShell):
    """IPython with no screen."""

    def enable_gui(self, gui: object = None) -> None:
        pass

    def enable_matplotlib(self, gui: object = None) -> tuple[None, str]:
        return None, "agg"

    def ask_exit(self) -> None:
        raise SystemExit

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        pass

    def system(self, command: str) -> None:
        self.system_raw(self.var_expand(command, depth=1))  # type: ignore[no-untyped-call]

    def init_virtualenv(self) -> None:
        pass


class _Collector(worksheet.Worksheet):
    """A worksheet that passes answers on as they are at that moment."""

    def __init__(self, spec: Spec, student: str, send: Callable[[str, Any], None]) -> None:
        super().__init__(spec, student)
        self._send = send

    def show(self, exercise: str) -> Document:
        return Document.of([])

    def answer(self, exercise: str, answer: object = ...) -> Result:
        problem = self._problem(exercise)
        if not problem.is_blank(plain := problem.to_json(answer)):
            self._send(exercise, plain)
        return Result("well-formed", None)


class _Session:
    """One pass through a notebook."""

    def __init__(self, report: Callable[..., None], spec: Spec, student: str) -> None:
        self.report, self.spec, self.student = report, spec, student
        self.lacks_a_name = False
        self.shell, self.output = set_up(), _output()
        hcteach.assignment = worksheet.assignment = self.worksheet
        names = {"hc": hcteach, "np": np, ID_VARIABLE: student, WORKSHEET: self.worksheet()}
        self.shell.user_ns.update(names)

    def worksheet(self, *arguments: Any, **entries: Any) -> _Collector:
        return _Collector(self.spec, self.student, self._send)

    def _send(self, exercise: str, plain: Any) -> None:
        self.lacks_a_name |= "raised NameError" in json.dumps(plain)
        self.report(exercise=exercise, answer=plain)

    def run(self, cell: int, source: str, stop: int | None) -> bool:
        """Run a cell's statements, short of number ``stop``. Returns whether a name was missing."""
        self.report(cell=cell)
        self.lacks_a_name = False
        if self.output.closed:
            self.output = _output()
        self.output.truncate(self.output.seek(0))
        sys.stdout = sys.stderr = self.output
        error: BaseException | None = None
        try:
            statements = list(map(ast.unparse, ast.parse(self.shell.transform_cell(source)).body))
        except (SyntaxError, ValueError, RecursionError) as invalid:
            statements, error = [], invalid
        for number, statement in enumerate(statements[:stop]):
            self.report(statement=number)
            if statement.startswith(f"{WORKSHEET}.") and handed_in(statement):
                self.shell.user_ns[WORKSHEET] = self.worksheet()  # the name may have been reused
            result = self.shell.run_cell(statement, silent=number < len(statements) - 1)
            if (error := result.error_before_exec or result.error_in_exec) is not None:
                break
        if resource := _exhausted(error):
            self.report(exhausted=resource)
        elif error is not None:
            self.report(error=_EXPLANATIONS.get(type(error)) or f"raised {_describe(error)}")
        elif not self.output.closed and self.output.tell() > MEGABYTE:
            self.report(error=f"printed {self.output.tell() // MEGABYTE} MB")
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        return self.lacks_a_name or isinstance(error, NameError)


def run_notebook(
    report: Callable[..., None],
    spec: dict[str, Any],
    student: str,
    cells: list[tuple[int, str, int | None]],
) -> None:
    """Run each cell as far as its stop. Cells that were moved above what they need run again."""
    session = _Session(report, Spec(**spec), student)
    waiting = [cell for cell in cells if session.run(*cell)]
    while waiting != (waiting := [cell for cell in waiting if session.run(*cell)]):
        pass
    mentioned = {exercise for _, source, _ in cells for exercise in handed_in(source)}
    for exercise in session.spec.points.keys() - mentioned:  # its last line was deleted
        if (name := answer_variable(exercise)) in session.shell.user_ns:
            session.run(0, f"{WORKSHEET}.answer({exercise!r}, {name})", None)


@cache
def set_up() -> InteractiveShell:
    """All that is the same for every student. Returns the shell."""
    EXERCISES.entries()
    _withhold_model_answers(Problem)
    config = Config(HistoryManager={"enabled": False})
    with TemporaryDirectory() as folder:  # not the instructor's own profile
        made = _Shell.instance(config=config, ipython_dir=folder)
    assert made.display_formatter
    made.display_formatter.active_types = []
    return made


def _output() -> io.TextIOWrapper:
    """Not a class of ours: a function that printed to one would seem to call a solver."""
    return io.TextIOWrapper(io.BytesIO(), "utf-8", "replace", write_through=True)


def _withhold_model_answers(kind: Any) -> None:
    """Make a cell that asks the library for an answer get a blank one."""

    def withheld(method: Callable[..., Any], blank: object) -> Callable[..., Any]:
        @wraps(method)
        def unless_from_a_cell(*arguments: Any, **options: Any) -> Any:
            is_cell = sys._getframe(1).f_globals.get("__name__") == "__main__"
            return blank if is_cell else method(*arguments, **options)

        return unless_from_a_cell

    for name, blank in {"model_answer": ..., "model_source": ""}.items():
        if name in vars(kind):
            setattr(kind, name, withheld(vars(kind)[name], blank))
    for subclass in kind.__subclasses__():
        _withhold_model_answers(subclass)


def _exhausted(error: BaseException | None) -> str:
    """What a cell has used up, so that later cells would lack it."""
    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, RuntimeError) and "new thread" in _describe(error):
        return "processes"
    causes = {errno.EAGAIN: "processes", errno.ENOSPC: "disk space", errno.EFBIG: "disk space"}
    causes |= {errno.EMFILE: "open files", errno.ENOMEM: "memory"}
    return causes.get(error.errno or 0, "") if isinstance(error, OSError) else ""


def _describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".replace("<unknown>, ", "").rstrip(": ")
