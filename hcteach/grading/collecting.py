"""Get a notebook's answers out of it, whatever its cells do."""

import re
import time
from dataclasses import dataclass, field
from typing import Any

from hcteach.assignments.spec import Spec
from hcteach.grading.isolation.runner import Runner
from hcteach.grading.notebooks import Cell

_LONGEST_REMARK = 200
# Slow imports, which are worth making once for the whole class, and the words that call for them.
_HEAVY = {
    "matplotlib.pyplot": r"matplotlib|plot|hc\.show",
    "pandas": r"\bpandas\b",
    "scipy.cluster.hierarchy": r"\bscipy\b",
    "sklearn.cluster": r"\bsklearn\b",
}


@dataclass
class Collected:
    """The answers by exercise, as plain JSON, the cell of each, and what went wrong by cell."""

    answers: dict[str, Any] = field(default_factory=dict)
    cells: dict[str, int] = field(default_factory=dict)
    accidents: dict[int, str] = field(default_factory=dict)
    is_complete: bool = True


def collect(runner: Runner, spec: Spec, student: str, cells: list[Cell]) -> Collected:
    """Run the cells. After a hang or a crash, start again and stop that cell short of it."""
    run = _Run(runner, spec, student, cells)
    while not run.attempt():
        if run.spent >= spec.limits.total_seconds:
            run.collected.is_complete = False
            break
    return run.collected


def portable(spec: Spec) -> dict[str, Any]:
    """What a job needs to make a student's problems, as JSON."""
    return {"name": spec.name, "salt": spec.salt, "mode": spec.mode, "points": dict(spec.points)}


class _Run:
    def __init__(self, runner: Runner, spec: Spec, student: str, cells: list[Cell]) -> None:
        self.runner, self.spec, self.student, self.cells = runner, spec, student, cells
        self.collected = Collected()
        self.spent = 0.0
        self._stops: dict[int, int] = {}

    def attempt(self) -> bool:
        """One process's try at the notebook. Returns whether it reached the end."""
        limits, code = self.spec.limits, "\n".join(cell.source for cell in self.cells)
        cell, statement, start, cause = 0, 0, 0.0, "crashed Python"
        heavy = [module for module, words in _HEAVY.items() if re.search(words, code)]
        with self.runner.start(
            "hcteach.grading.kernel:run_notebook",
            ahead=["hcteach.grading.kernel:set_up", *heavy],
            spec=portable(self.spec),
            student=self.student,
            cells=[
                (one.number, one.source, self._stops.get(one.number))
                for one in self.cells
                if self._stops.get(one.number) != 0
            ],
        ) as job:
            for event in job:
                match event:
                    case {"cell": int(cell)}:
                        statement, start = 0, start or time.monotonic()
                        left = limits.total_seconds - self.spent - (time.monotonic() - start)
                        job.allow(min(limits.cell_seconds, left))
                        if cell not in self._stops:
                            self.collected.accidents.pop(cell, None)
                    case {"statement": int(statement)}:
                        pass
                    case {"exercise": str(name), "answer": answer} if name in self.spec.points:
                        self._keep(name, answer, cell)
                    case {"error": str(error)} if cell not in self._stops:
                        self.collected.accidents[cell] = error[:_LONGEST_REMARK]
                    case {"exhausted": str(resource)}:
                        cause = f"ran out of {resource[:20]}"
                        break
                    case {"failure": failure} if not start:
                        raise OSError(failure)
                    case {"finished": True}:
                        return True
        if not start:
            raise OSError("Python did not start")
        self.spent += time.monotonic() - start
        if job.is_out_of_time:
            cause = f"was stopped after {limits.cell_seconds:g} s"
        self.collected.accidents[cell], self._stops[cell] = cause, statement
        return cell == 0  # the answers that no cell hands in come last

    def _keep(self, exercise: str, answer: Any, cell: int) -> None:
        if cell >= self.collected.cells.get(exercise, 0):
            self.collected.answers[exercise], self.collected.cells[exercise] = answer, cell
