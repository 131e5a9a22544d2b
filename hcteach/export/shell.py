"""An IPython shell that keeps what each cell shows, and each widget's state with it."""

# mypy: disable-error-code="no-untyped-call"

import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from hcteach.exercises.progress import Progress
from hcteach.exercises.result import Result
from hcteach.export.notebook import METADATA, NEEDS_KERNEL, PRINTED, WIDGET, Output
from hcteach.widgets.base import Widget

_PROJECTOR_DPI = 220
_shown: list[Output] = []  # by the cell that is running; a process has one shell


class _Formatter(DisplayFormatter):
    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> Any:
        if isinstance(obj, Widget):
            return {WIDGET: obj.offline_state()}, {}
        if isinstance(obj, Result) and obj.status == "not attempted":
            return {NEEDS_KERNEL: "Checking an answer"}, {}
        if isinstance(obj, Progress):
            return {NEEDS_KERNEL: "Following your progress"}, {}
        if isinstance(obj, ipywidgets.Widget):
            return {NEEDS_KERNEL: "This widget"}, {}
        return super().format(obj, include, exclude)


class _Publisher(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *args: Any, **kwargs: Any) -> None:
        _shown.append({**data, METADATA: metadata or {}})

    def clear_output(self, wait: bool = False) -> None:
        _shown.clear()


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        _shown.append({**format_dict, METADATA: md_dict or {}})


class _Printer(io.StringIO):
    def write(self, text: str) -> int:
        if _shown and PRINTED in _shown[-1]:
            _shown[-1][PRINTED].append(text)
        elif text:
            _shown.append({PRINTED: [text]})
        return len(text)


class Shell(InteractiveShell):
    """Runs cells as a kernel would, magics included."""

    @classmethod
    def start(cls, folder: Path, is_projected: bool) -> Shell:
        """Give this process over to a notebook in ``folder``."""
        os.chdir(folder)
        sys.path.insert(0, "")
        shell = cls.instance(
            config=Config(HistoryManager={"enabled": False}),
            displayhook_class=_LastValue,
            display_pub_class=_Publisher,
            separate_out="",
            separate_out2="",
        )
        shell.display_formatter = _Formatter(parent=shell)
        shell.enable_matplotlib("inline")
        if is_projected:
            plt.rcParams["figure.dpi"] = _PROJECTOR_DPI
        return shell

    def outputs_of(self, source: str) -> tuple[list[Output], str]:
        """What a cell shows, and its error if it has one."""
        _shown.clear()
        with redirect_stdout(_Printer()), redirect_stderr(_Printer()):
            result = self.run_cell(source, store_history=True)
        error = result.error_before_exec or result.error_in_exec
        if error is None:
            return list(_shown), ""
        message = f"{type(error).__name__}: {error}"
        return [*_shown, {PRINTED: [message]}], message

    def enable_gui(self, gui: Any = None) -> None:
        """There is no window, and so no event loop to start."""

    def _showtraceback(self, *args: Any) -> None:
        """A traceback would put this computer's paths on the page."""
