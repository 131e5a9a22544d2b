"""Run a notebook in a process of its own.

That process is forked, where it is safe, from one that has imported the libraries already. It
spares each notebook the seconds that a Jupyter kernel needs to start.
"""

import multiprocessing
import sys
from multiprocessing.connection import Connection
from typing import Any

from hcteach.export.notebook import Notebook
lazy from hcteach.export.shell import Shell

_PROCESSES: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")


def run(notebook: Notebook, timeout: float) -> Notebook:
    """Fill in the cells' outputs. A cell that fails, or takes over ``timeout`` seconds, raises."""
    code = [(n, cell) for n, cell in enumerate(notebook.cells, start=1) if cell.kind == "code"]
    if not code:
        return notebook
    _PROCESSES.set_forkserver_preload(["hcteach.export.shell"])
    ours, theirs = _PROCESSES.Pipe()
    process = _PROCESSES.Process(target=_serve, args=(notebook, theirs))
    process.start()
    theirs.close()
    try:
        ours.recv()  # starting up is not on the first cell's clock
        for number, cell in code:
            first_line = cell.source.strip().partition("\n")[0][:60]
            where = f"{notebook.path}, cell {number} ({first_line})"
            try:
                ours.send(cell.source)
                if not ours.poll(timeout):
                    raise ValueError(f"{where} ran for over {timeout:g} s. Raise --timeout.")
                cell.outputs, error = ours.recv()
            except EOFError, ConnectionError:
                raise ValueError(f"{where} made Python stop. Try it in JupyterLab.") from None
            if error and not cell.may_fail:
                raise ValueError(
                    f"{where} failed. {error}\n"
                    "Mend it or, to show the error, give the cell the tag raises-exception."
                )
    finally:
        process.kill()
        process.join()
        ours.close()
    return notebook


def _serve(notebook: Notebook, connection: Connection) -> None:
    shell = Shell.start(notebook.path.resolve().parent, notebook.is_slide_show)
    connection.send("ready")
    while True:
        connection.send(shell.outputs_of(connection.recv()))
