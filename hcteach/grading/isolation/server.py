"""The process that jobs are forked from, and the start of every job.

A job is one line of JSON on standard input: the name of a function, and its arguments. The
function is given a way to report events, which go to standard output as lines of JSON.
"""

import gc
import json
import os
import socket
import sys
import traceback
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import Any, NoReturn

from hcteach.assignments.limits import Limits
from hcteach.grading.isolation import bubblewrap


def serve(channel: int) -> None:
    """Fork into a sandbox for each request, until the grader has gone."""
    with socket.socket(fileno=channel) as requests:
        while (received := socket.recv_fds(requests, 2**16, 2))[0]:
            message, pipes, *_ = received
            request = json.loads(message)
            for name in request["ahead"]:
                _prepare(name)
            if os.fork() == 0:
                _enter(request["sandbox"], Limits(**request["limits"]), *pipes)
            for pipe in pipes:
                os.close(pipe)
            _reap(os.WNOHANG)
    _reap(0)
    os._exit(0)


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


@cache
def _prepare(name: str) -> None:
    """Import a module, or call ``module:function``, for the good of all later forks."""
    if callable(found := resolve_name(name)):
        found()
    gc.freeze()  # a fork's garbage collector would otherwise copy every page


def _enter(sandbox: int, limits: Limits, job: int, events: int) -> NoReturn:
    try:
        for standard, pipe in enumerate((job, events, events)):
            os.dup2(pipe, standard)
        os.closerange(3, 2**16)
        bubblewrap.join(sandbox)
        if os.fork() == 0:
            bubblewrap.give_up_privileges(limits)
            work()
        os.closerange(0, 3)
        os.wait()
    except BaseException as error:
        os.write(1, json.dumps({"failure": repr(error)}).encode() + b"\n")
    finally:
        os._exit(0)


def work() -> NoReturn:
    """Do the job that waits on standard input. Whatever it prints is thrown away."""
    job = json.loads(sys.stdin.buffer.readline())
    events = os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nothing, standard)
    os.close(nothing)
    process = os.getpid()

    def report(**event: Any) -> None:
        if os.getpid() != process:  # a fork that a cell made, running on past that cell
            os._exit(0)
        events.write(json.dumps(event).encode() + b"\n")
        events.flush()

    try:
        resolve_name(job["function"])(report, **job["arguments"])
        report(finished=True)
    except BaseException as error:
        report(failure="".join(traceback.format_exception_only(error)).strip())
    finally:
        os._exit(0)
