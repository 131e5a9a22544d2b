"""Proof, at the start of each run, that the sandbox on this machine holds."""

import os
import socket
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from hcteach.assignments.limits import Limits
from hcteach.grading.isolation.mounts import libraries
from hcteach.grading.isolation.runner import Runner, SandboxRunner

_ADVICE = """\
There is no working sandbox here ({reason}), so no student code was run.
  Linux: install bubblewrap 0.7 or later (apt install bubblewrap; conda install bubblewrap).
    On Ubuntu 24.04 and later, also load its AppArmor profile, bwrap-userns-restrict.
  Windows: grade inside WSL 2. macOS: grade inside a Linux virtual machine.
To let students' code run with your own files and network, add --unsafe-no-sandbox."""


def proven_sandbox(limits: Limits, private: Sequence[Path]) -> Runner:
    """A runner whose sandbox has been seen to hold, or a ValueError that says how to get one."""
    for path in private:
        if path.resolve() in libraries():
            raise ValueError(
                f"Students' code must see {path}, since Python needs it. Use another folder."
            )
    beside = [path.resolve().parent for path in private]  # keys and old results lie there
    runner = None
    try:
        runner = SandboxRunner(limits, [*private, *beside])
        _test(runner, [path.resolve() for path in private if path.is_file()])
    except OSError as error:
        if runner:
            runner.close()
        raise ValueError(_ADVICE.format(reason=error)) from None
    return runner


def _test(runner: Runner, files: list[Path]) -> None:
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        tempfile.NamedTemporaryFile() as canary,
        runner.start(
            f"{__name__}:probe",
            port=listener.getsockname()[1],
            files=[canary.name, *map(str, files)],
        ) as job,
    ):
        event = next(iter(job), {"failure": "its test did not finish"})
    if "finished" not in event:
        raise OSError(event.get("failure"))


def probe(report: Callable[..., None], port: int, files: list[str]) -> None:
    """The job that looks for what should be out of reach, and for what should not."""
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=2):
        report(failure="it can reach the network")
    for name in files:
        if os.path.isfile(name):  # noqa: PTH113
            report(failure=f"it can see {name}")
    for folder in ("/", Path(__file__).parent, Path(os.__file__).parent):
        if os.access(folder, os.W_OK):
            report(failure=f"it can write to {folder}")
    for name in (__file__, os.__file__):
        if not os.access(name, os.R_OK):
            report(failure=f"it cannot read {name}; do not grade as root")
    if "CapEff:\t0000000000000000" not in Path("/proc/self/status").read_text("utf-8"):
        report(failure="it has privileges")
