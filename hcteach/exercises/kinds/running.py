"""Call a student's function on some inputs, and record what happens as plain JSON.

This is the half of checking that runs beside the student's code. It judges nothing, and it is no
sandbox: the grader calls it inside one.
"""

import dis
import gc
import inspect
import io
import json
import math
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from hcteach.core.signatures import signature_of
from hcteach.exercises.kinds.expression import plain_name
from hcteach.exercises.plain import Plain, to_plain

type Inputs = Mapping[str, Any]
"""The arguments of one call by name, as plain JSON."""

type Outcome = dict[str, Any]
"""One call's end: ``{"returned": value}``, ``{"failed": why}`` or ``{"solver": module}``."""

OUTCOMES = "$outcomes"
"""The key of the outcomes in the dict that stands for a function."""

SECONDS_PER_CALL = 2.0
"""Processor time after which a call counts as endless. The inputs need about a millisecond."""

SECONDS_IN_ALL = 30.0
"""Time on the clock for all the calls, which ends the wait for one that cannot be stopped."""

SOLVERS = (
    "hcteach",
    "scipy.cluster",
    "scipy.sparse.csgraph",
    "sklearn.cluster",
    "sklearn.metrics.cluster",
    "fastcluster",
    "networkx.algorithms",
    "quitefastmst",
)
"""The modules that would do an exercise for the student."""

_UNWATCHED = ("importlib", "numba")  # loading and compiling are slow, and solve nothing
_ENDS = {"returned", "failed", "solver"}
_LINES_PER_LOOK = 32  # at the clock, which costs more than a line does
_MAX_OUTPUT = 4000  # characters
_MAX_TEXT = 200


def run_on(function: Callable[..., Any], inputs: Sequence[Inputs]) -> list[Outcome]:
    """The outcome of each call, up to the first that never ends or that calls a solver.

    >>> run_on(math.factorial, [{"n": 4}, {"n": -1}])
    [{'returned': 24}, {'failed': 'raised ValueError: factorial() not defined for negative values'}]
    """
    outcomes: list[Outcome] = []

    def call_each() -> None:
        for case in inputs:
            watch = _Watch()
            outcome = watch.call(function, case)
            outcomes.append(watch.stopped or outcome)
            if watch.stopped:
                return

    # A thread has a trace function of its own, and can be left behind if it ignores being stopped.
    worker = threading.Thread(target=call_each, daemon=True)
    with _undisturbed():
        worker.start()
        worker.join(SECONDS_IN_ALL)
    if worker.is_alive():
        return [*outcomes, {"failed": "did not finish and may still be running: restart Python"}]
    return outcomes


def arguments(case: Inputs) -> dict[str, Any]:
    """Fresh copies to call with. A list under a capital letter, such as D, becomes an array."""
    return {
        name: np.array(value, dtype=float) if is_array(name, value) else deepcopy(value)
        for name, value in case.items()
    }


def is_array(name: str, value: object) -> bool:
    """Whether an argument is passed as a NumPy array."""
    return name.isupper() and isinstance(value, list)


def recorded(function: Callable[..., Any], inputs: Sequence[Inputs]) -> Plain:
    """What stands for a function in an answer: its outcomes, or None if its body is empty."""
    if _is_empty(function):
        return None
    outcomes = run_on(function, inputs)
    if all(outcome == {"failed": "raised NotImplementedError"} for outcome in outcomes):
        return None
    return {OUTCOMES: outcomes, "calls": len(outcomes)}  # not blank, even if all returned None


def read_outcomes(plain: Plain, count: int) -> list[Outcome] | None:
    """An outcome for each of ``count`` inputs, or None if this is not what `recorded` makes."""
    outcomes = plain.get(OUTCOMES) if isinstance(plain, dict) else None
    if not isinstance(outcomes, list) or not 0 < len(outcomes) <= count:
        return None
    if not all(isinstance(o, dict) and len(o) == 1 and set(o) <= _ENDS for o in outcomes):
        return None
    return outcomes + [{"failed": "was not called"}] * (count - len(outcomes))


def solver_used(outcomes: Iterable[Outcome]) -> str | None:
    """The ready-made solver that any of the calls reached."""
    return next((str(o["solver"])[:_MAX_TEXT] for o in outcomes if "solver" in o), None)


class _Stop(BaseException):
    """Not an Exception, so that the student's ``except Exception`` lets it through."""

    def __init__(self, watch: _Watch) -> None:
        self.watch = watch

    def __del__(self) -> None:
        # Raising this switched tracing off. If a bare except dropped it, raise it again outside.
        if self.watch.is_running:
            sys._getframe(1).f_trace = self.watch.on_line
            sys.settrace(self.watch.on_call)


class _Sink(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def _undisturbed() -> Iterator[None]:
    """No output, and no garbage collection: closing a generator of ours would look like a call."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with (
            redirect_stdout(_Sink()),
            redirect_stderr(_Sink()),
            warnings.catch_warnings(action="ignore"),
        ):
            yield
    finally:
        if was_collecting:
            gc.enable()


@dataclass
class _Watch:
    """Follows one call line by line, and stops it at a solver or at the time limit."""

    stopped: Outcome | None = None
    deadline: float = math.inf
    lines: int = 0
    is_running: bool = True

    def call(self, function: Callable[..., Any], case: Inputs) -> Outcome:
        try:
            given = _in_order(function, arguments(case))
            self.deadline = time.thread_time() + SECONDS_PER_CALL
            sys.settrace(self.on_call)
            value = function(*given)
            if hasattr(value, "__next__"):  # a generator runs only when it is read
                value = list(islice(value, _MAX_OUTPUT))
        except BaseException as error:
            sys.settrace(None)
            self.is_running = False
            return {"failed": f"raised {type(error).__name__}: {error}"[:_MAX_TEXT].rstrip(": ")}
        sys.settrace(None)
        self.is_running = False
        plain = to_plain(value)
        if len(json.dumps(plain)) > _MAX_OUTPUT:
            return {"failed": "returned far more than was asked for"}
        return {"returned": plain}

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        module = str(frame.f_globals.get("__name__"))
        if module == __name__ or self.deadline == math.inf:
            return None
        if _within(module, _UNWATCHED):
            self.deadline = math.inf
            return self._resume
        if solver := _within(module, SOLVERS):
            self.stopped = {"solver": solver}
            raise _Stop(self)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.lines += 1
        if self.lines % _LINES_PER_LOOK == 0 and time.thread_time() > self.deadline:
            self.stopped = {"failed": "did not finish: look for a loop that never ends"}
        if self.stopped:
            raise _Stop(self)
        return self.on_line

    def _resume(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "return":
            self.deadline = time.thread_time() + SECONDS_PER_CALL
        return self._resume


def _is_empty(function: Callable[..., Any]) -> bool:
    """Whether it compiles to the same steps as ``lambda: None``, in whichever Python this is."""

    def steps(of: Callable[..., Any]) -> list[tuple[str, Any]]:
        return [(i.opname, i.argval) for i in dis.get_instructions(of) if i.opname != "NOP"]

    return inspect.isfunction(function) and steps(function) == steps(lambda: None)


def _within(module: str, packages: Iterable[str]) -> str | None:
    return next((name for name in packages if f"{module}.".startswith(f"{name}.")), None)


def _in_order(function: Callable[..., Any], given: Mapping[str, Any]) -> list[Any]:
    """By the function's own names if they are all ours, in any order; otherwise as we list them."""
    by_name = {plain_name(name): value for name, value in given.items()}
    try:
        parameters = signature_of(function).parameters.values()
    except ValueError:  # built-ins such as min have no signature
        return list(given.values())
    names = [plain_name(p.name) for p in parameters]
    wanted = [
        n for n, p in zip(names, parameters, strict=True) if n in by_name or p.default is p.empty
    ]
    if len(by_name) == len(given) and set(wanted) <= set(by_name):
        return [by_name[name] for name in wanted]
    return list(given.values())
