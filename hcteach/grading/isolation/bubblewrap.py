"""An empty sandbox, and the way in for a process that is already running. Linux only."""

import ctypes
import json
import os
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
lazy import resource

from hcteach.assignments.limits import MEGABYTE, Limits

HOME = "/tmp/work"

# No limit on processes binds root, so root's jobs run as nobody.
_NOBODY = 65534
_PR_SET_DUMPABLE, _PR_CAPBSET_DROP, _PR_SET_NO_NEW_PRIVS = 4, 24, 38
_CAPABILITIES_VERSION_3 = 0x20080522


@contextmanager
def sandbox(
    program: str, mounts: Sequence[str], limits: Limits
) -> Iterator[tuple[int, Callable[[], None]]]:
    """The first process of a new sandbox, and a way to end all in it. Leaving does that too."""
    scratch = ["--perms", "1777", "--size", str(limits.disk_megabytes * MEGABYTE), "--tmpfs"]
    with ExitStack() as stack:
        info, info_end = os.pipe()
        report = stack.enter_context(os.fdopen(info, "rb"))
        command = [
            *(program, "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session"),
            *("--info-fd", str(info_end), "--userns-block-fd", "0", "--hostname", "hcteach"),
            # The first process has no limits. A capability that jobs lack stops them tracing it.
            *("--as-pid-1", "--cap-drop", "ALL", "--cap-add", "CAP_WAKE_ALARM"),
            *("--proc", "/proc", "--dev", "/dev", *scratch, "/dev/shm", *scratch, "/tmp"),
            *("--perms", "0777", "--dir", HOME, *mounts),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "cat"),
        ]
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                pass_fds=[info_end],
                env={"PATH": os.environ.get("PATH", "") + os.pathsep + os.defpath},
                start_new_session=True,
            )
        finally:
            os.close(info_end)
        stack.enter_context(process)
        assert process.stdin and process.stdout and process.stderr
        if description := report.read():
            first = json.loads(description)["child-pid"]
            end = stack.callback(partial(_end, process, first))
            _map_users(first)
            with suppress(BrokenPipeError):
                process.stdin.write(b"..")  # one byte lets bubblewrap go on; cat echoes the other
            if process.stdout.read(1):
                yield first, end
                return
        raise OSError(process.stderr.read().decode(errors="replace").strip())


def _end(process: subprocess.Popen[bytes], first: int) -> None:
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.kill(first, signal.SIGKILL)


def _map_users(first: int) -> None:
    is_root = os.getuid() == 0
    if not is_root:
        Path(f"/proc/{first}/setgroups").write_bytes(b"deny")
    for name, own in (("uid_map", os.getuid()), ("gid_map", os.getgid())):
        numbers = {own, _NOBODY} if is_root else {own}
        lines = "".join(f"{number} {number} 1\n" for number in numbers)
        Path(f"/proc/{first}/{name}").write_bytes(lines.encode())


def join(first: int) -> None:
    """Take the namespaces of a sandbox. Only this process's later children are wholly inside."""
    kinds = ("user", "ipc", "uts", "net", "pid", "mnt")
    handles = {kind: os.open(f"/proc/{first}/ns/{kind}", os.O_RDONLY) for kind in kinds}
    Path("/proc/self/oom_score_adj").write_bytes(b"1000")  # if memory runs out, jobs go first
    for kind, handle in handles.items():
        _call("setns", handle, 0)
        os.close(handle)
        if kind == "user":
            # This is now the sandbox's own setting. In a nested namespace a job could mount a
            # disk with no limit.
            Path("/proc/sys/user/max_user_namespaces").write_bytes(b"0")


def give_up_privileges(limits: Limits) -> None:
    """Drop, for good, what joining granted, and take on the limits."""
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    for capability in range(int(Path("/proc/sys/kernel/cap_last_cap").read_bytes()) + 1):
        _call("prctl", _PR_CAPBSET_DROP, capability, 0, 0, 0)
    if os.getuid() == 0:
        os.setgroups([])
        os.setgid(_NOBODY)
        os.setuid(_NOBODY)
    _call("capset", (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION_3, 0), (ctypes.c_uint32 * 6)())
    _call("prctl", _PR_SET_DUMPABLE, 1, 0, 0, 0)  # changing user closed /proc/self to its owner
    os.setsid()
    os.chdir(HOME)
    os.environ["HOME"] = HOME
    loaded = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
    for kind, most in {
        resource.RLIMIT_AS: loaded + limits.megabytes * MEGABYTE,
        resource.RLIMIT_FSIZE: limits.disk_megabytes * MEGABYTE,
        resource.RLIMIT_NPROC: limits.processes + 2,  # the first process, and the one that joined
        resource.RLIMIT_CORE: 0,
    }.items():
        with suppress(ValueError):  # the user's own limit is lower already
            resource.setrlimit(kind, (most, most))


_LIBC = ctypes.CDLL(None, use_errno=True) if os.name == "posix" else None


def _call(function: str, *arguments: object) -> None:
    if getattr(_LIBC, function)(*arguments):
        number = ctypes.get_errno()
        raise OSError(number, f"{function}: {os.strerror(number)}")
