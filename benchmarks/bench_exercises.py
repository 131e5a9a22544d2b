"""Making and checking a by-hand problem, for students whom nothing was tuned to."""

import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np

import hcteach as hc
from benchmarks.harness import SEED, Row, fastest

_STUDENTS = 40
_FIRST_USE = "import hcteach as hc; p = hc.problem('upgma-merges', 'ana'); p.check([('AB', 1)])"


def _seconds(id: str, student: str) -> float:
    """Make a problem and check a wrong answer, which is slowest: every mistake is tried on it."""
    wrong = next(iter(hc.problem(id, student).wrong_answers().values()), None)
    answer = hc.problem(id, student).model_answer() if wrong is None else wrong
    start = time.perf_counter()
    str(hc.problem(id, student).check(answer))
    return time.perf_counter() - start


def measure() -> Iterator[Row]:
    """The 95th percentile over all by-hand exercises and in the slowest, and a cold start."""
    times = {
        id: [_seconds(id, f"{SEED}-{number}") for number in range(_STUDENTS)]
        for id, exercise in hc.EXERCISES.items()
        if exercise.kind == "by hand" and exercise.personal
    }
    work, target = "Make and check a by-hand problem, 95th percentile", "under 50 ms"
    overall = float(np.percentile(list(times.values()), 95))
    yield Row(work, overall, target=target, note=f"{len(times)} exercises, {_STUDENTS} students")
    slowest = max(times, key=lambda id: np.percentile(times[id], 95))
    worst = float(np.percentile(times[slowest], 95))
    yield Row(f"{work}, slowest exercise", worst, target=target, note=slowest)
    cold, _ = fastest(lambda: subprocess.run([sys.executable, "-c", _FIRST_USE], check=True))
    yield Row("Start Python, make a problem and check it", cold)
