"""Start jobs, in sandboxes or without, and read what they report."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from hcteach.assignments.limits import MEGABYTE, Limits
from hcteach.grading.isolation import bubblewrap
from hcteach.grading.isolation.mounts import mounts

type Event = dict[str, Any]
type _Ends = tuple[IO[bytes], IO[bytes], Callable[[], None]]

_MOST_OUTPUT = 16 * MEGABYTE
_SECONDS_TO_START = 120
_KEPT_VARIABLES = ("PATH", "HOME", "LD_LIBRARY_PATH", "SYSTEMROOT", "USERPROFILE", "MPLCONFIGDIR")
_VARIABLES = {
    "MPLBACKEND": "agg",
    "PIP_NO_INDEX": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")},
}


class Job:
    """A function that is running apart. Nothing that it reports can be trusted."""

    def __init__(self, events: IO[bytes], kill: Callable[[], None]) -> None:
        self._events, self._kill = events, kill
        self._alarm: threading.Timer | None = None
        self.is_out_of_time = False

    def allow(self, seconds: float) -> None:
        """End the job that many seconds from now, unless this is called again."""
        self.relax()
        self._alarm = threading.Timer(seconds, self._time_out)
        self._alarm.daemon = True
        self._alarm.start()

    def relax(self) -> None:
        """Withdraw the deadline."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm.join()

    def _time_out(self) -> None:
        self.is_out_of_time = True
        self._kill()

    def __iter__(self) -> Iterator[Event]:
        room = _MOST_OUTPUT
        while (line := self._events.readline(room)).endswith(b"\n"):
            room -= len(line) + 1000  # so that a flood of short lines ends soon too
            with suppress(ValueError, RecursionError):
                if isinstance(event := json.loads(line), dict):
                    yield event
            if room <= 0:
                return


class Runner:
    """Runs each job in a new process with the user's own rights, which protects nothing."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._running: set[Callable[[], None]] = set()
        self.is_closed = False

    @contextmanager
    def start(self, function: str, ahead: Sequence[str] = (), **arguments: Any) -> Iterator[Job]:
        """Call ``module:function``. ``ahead`` names modules and set-up that jobs can share."""
        with self._process([function.partition(":")[0], *ahead]) as (request, events, kill):
            job = Job(events, kill)
            self._running.add(kill)
            try:
                if self.is_closed:
                    raise InterruptedError("The run was stopped.")
                job.allow(_SECONDS_TO_START)
                with suppress(BrokenPipeError), request:  # its events will say why
                    line = json.dumps({"function": function, "arguments": arguments})
                    request.write(line.encode() + b"\n")
                yield job
            finally:
                job.relax()
                self._running.discard(kill)
        if self.is_closed:
            raise InterruptedError("The run was stopped.")

    @contextmanager
    def _process(self, ahead: Sequence[str]) -> Iterator[_Ends]:
        pipe = subprocess.PIPE
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            _python("work()", stdin=pipe, stdout=pipe, cwd=folder) as process,
        ):
            assert process.stdin and process.stdout

            def kill() -> None:
                with suppress(OSError):
                    if sys.platform == "win32":
                        process.kill()
                    else:
                        os.killpg(process.pid, signal.SIGKILL)

            try:
                yield process.stdin, process.stdout, kill
            finally:
                kill()

    def close(self) -> None:
        """End every job."""
        self.is_closed = True
        for kill in list(self._running):
            kill()


class SandboxRunner(Runner):
    """Runs each job in a sandbox of its own, out of sight of the ``private`` paths."""

    def __init__(self, limits: Limits, private: Iterable[Path]) -> None:
        super().__init__(limits)
        program = shutil.which("bwrap") or shutil.which("bwrap", path=Path(sys.prefix, "bin"))
        if sys.platform != "linux" or program is None:
            is_linux = sys.platform == "linux"
            raise OSError("bubblewrap is not installed" if is_linux else "it needs Linux")
        self._program, self._mounts = program, mounts(private)
        self._requests, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with far_end:
            self._server = _python(
                f"serve({far_end.fileno()})",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[far_end.fileno()],
                cwd="/",
            )

    @contextmanager
    def _process(self, ahead: Sequence[str]) -> Iterator[_Ends]:
        (job_end, job), (events, events_end) = os.pipe(), os.pipe()
        with ExitStack() as stack:
            ends = (
                stack.enter_context(os.fdopen(job, "wb")),
                stack.enter_context(os.fdopen(events, "rb")),
            )
            try:
                box = bubblewrap.sandbox(self._program, self._mounts, self.limits)
                first, kill = stack.enter_context(box)
                request = {"sandbox": first, "ahead": ahead, "limits": asdict(self.limits)}
                socket.send_fds(
                    self._requests, [json.dumps(request).encode()], [job_end, events_end]
                )
            finally:
                os.close(job_end)
                os.close(events_end)
            yield *ends, kill

    def close(self) -> None:
        """End every job, and the server."""
        super().close()
        self._requests.close()
        with suppress(subprocess.TimeoutExpired):
            self._server.wait(timeout=2)
        self._server.kill()
        self._server.wait()


def _python(call: str, **options: Any) -> subprocess.Popen[bytes]:
    """A new interpreter that finds the same modules, and has none of the user's secrets."""
    variables = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    variables["PATH"] = os.pathsep.join(
        [str(Path(sys.executable).parent), variables.get("PATH", "")]
    )
    variables["PYTHONPATH"] = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    return subprocess.Popen(
        [sys.executable, "-c", f"from hcteach.grading.isolation import server; server.{call}"],
        env=variables | _VARIABLES,
        start_new_session=True,
        **options,
    )
