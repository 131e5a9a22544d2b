"""A line that says how far a long run has got. A short run, or a piped one, prints nothing."""

import sys
import time
from collections.abc import Callable
from typing import Any

lazy from IPython.display import display

type Report = Callable[[float], None]
"""Told the share of the work that is done, from 0 to 1."""

QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_UPDATES = 0.25
_BAR_LENGTH = 20


def share_of(report: Report, start: float, stop: float) -> Report:
    """The report for a stage that takes the work from one share to another."""
    return lambda share: report(start + share * (stop - start))


class Progress:
    """A context that gives a `Report`, and wipes its line at the end, even after Ctrl-C."""

    def __init__(self, title: str, count: int) -> None:
        self._title, self._count = title, count
        self._start = time.monotonic()
        self._due = self._start + QUIET_SECONDS
        self._shown = ""
        self._notebook_line: Any = None

    def __enter__(self) -> Report:
        return self._report

    def __exit__(self, *exception: object) -> None:
        if self._shown:
            self._show("")

    def _report(self, share: float) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + _SECONDS_BETWEEN_UPDATES
            bar = ("#" * int(share * _BAR_LENGTH)).ljust(_BAR_LENGTH, ".")
            work = f"{self._title}, {self._count:,} objects"
            self._show(f"{work} [{bar}] {share:.0%}, {now - self._start:.0f} s")

    def _show(self, text: str) -> None:
        width, self._shown = len(self._shown), text
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            # The output starts and ends empty, so no test of a notebook depends on a run's length.
            if self._notebook_line is None:
                self._notebook_line = display({}, raw=True, display_id=True)
            self._notebook_line.update({"text/plain": text} if text else {}, raw=True)
        elif sys.stderr is not None and sys.stderr.isatty():
            print(f"\r{text.ljust(width)}\r", end="", file=sys.stderr, flush=True)
