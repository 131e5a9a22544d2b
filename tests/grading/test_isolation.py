import os
import socket
import sys
from contextlib import closing
from pathlib import Path

import pytest

from hcteach.assignments.limits import Limits
from hcteach.grading.isolation import mounts, probe
from hcteach.grading.isolation.runner import Runner
from tests.grading.course import needs_sandbox

LIMITS = Limits(megabytes=200, disk_megabytes=4, processes=6)


def run(runner, code):
    with runner.start("tests.grading.jobs:evaluate", code=code) as job:
        return next(iter(job))["result"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A course folder inside a folder of libraries, the hardest place to keep private."""
    packages = tmp_path_factory.mktemp("python") / "site-packages"
    folder = packages / "course"
    (folder / "submissions").mkdir(parents=True)
    for name in ("spec.toml", "key.ipynb", "submissions/bea.ipynb", "../library.py", "../ids.csv"):
        (folder / name).write_text("value = 7")
    return folder


@pytest.fixture(scope="module")
def sandbox(course):
    private = [course / "spec.toml", course / "submissions", course.parent / "ids.csv"]
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(course.parent)
        patch.setenv("COURSE_TOKEN", "secret")
        runner = probe.proven_sandbox(LIMITS, private)
    with closing(runner):
        yield runner


@needs_sandbox
class TestSandbox:
    @pytest.mark.parametrize(
        "name", ["spec.toml", "key.ipynb", "submissions/bea.ipynb", "../ids.csv"]
    )
    def test_private_files_are_out_of_sight(self, sandbox, course, name):
        path = str((course / name).resolve())
        assert run(sandbox, f"result = open({path!r}).read()") in (
            "FileNotFoundError",
            "PermissionError",
        )

    def test_libraries_beside_them_are_not(self, sandbox):
        assert run(sandbox, "from library import value as result") == 7

    def test_the_folder_around_the_package_is_out_of_sight(self, sandbox):
        assert run(sandbox, f"open({__file__!r})") == "FileNotFoundError"

    def test_environment_variables_stay_outside(self, sandbox):
        assert run(sandbox, "import os; result = 'COURSE_TOKEN' in os.environ") is False

    def test_only_scratch_space_is_writable(self, sandbox, course):
        for path in (course / "new", course.parent / "new", "/new", "/dev/new"):
            assert run(sandbox, f"open({str(path)!r}, 'w')") in ("OSError", "PermissionError")
        assert run(sandbox, "result = open('new', 'w').write('abc')") == 3

    def test_nothing_is_left_for_the_next_job(self, sandbox):
        places = ["note", "/tmp/note", "/dev/shm/note"]
        run(sandbox, f"import sys; sys.note = [open(place, 'w') for place in {places}]")
        look = f"import os, sys; result = [hasattr(sys, 'note'), *map(os.path.exists, {places})]"
        assert run(sandbox, look) == [False] * 4

    def test_there_is_no_network(self, sandbox):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            code = f"import socket; socket.create_connection({listener.getsockname()}, 2)"
            assert run(sandbox, code) == "ConnectionRefusedError"
            with closing(Runner(LIMITS)) as unprotected:
                assert run(unprotected, code) is None

    def test_it_sees_no_other_process_and_holds_no_other_file(self, sandbox):
        assert run(sandbox, "import os; result = sum(map(str.isdigit, os.listdir('/proc')))") == 2
        assert run(sandbox, "import os; result = len(os.listdir('/proc/self/fd'))") == 5

    def test_memory_is_limited(self, sandbox):
        assert run(sandbox, "result = len(bytearray(50_000_000))") == 50_000_000
        assert run(sandbox, "bytearray(300_000_000)") == "MemoryError"

    def test_disk_is_limited(self, sandbox):
        code = "for n in range(8):\n  with open(str(n), 'wb') as file: file.write(bytes(2**20))"
        assert run(sandbox, code) == "OSError"

    def test_processes_are_limited_even_for_root(self, sandbox):
        code = (
            "from subprocess import Popen; result = len([Popen(['sleep', '5']) for _ in range({})])"
        )
        assert run(sandbox, code.format(4)) == 4
        assert run(sandbox, code.format(12)) == "BlockingIOError"

    def test_time_is_limited_and_children_end_too(self, sandbox):
        code = "import os, time; os.fork(); time.sleep(60)"
        with sandbox.start("tests.grading.jobs:evaluate", code=code) as job:
            job.allow(0.2)
            assert list(job) == []  # the pipe closes only when both processes have gone
        assert job.is_out_of_time

    def test_output_is_limited(self, sandbox):
        with sandbox.start("tests.grading.jobs:evaluate", code="result = 'x' * 20_000_000") as job:
            assert list(job) == []


def test_the_self_test_notices_an_open_door(monkeypatch):
    monkeypatch.setattr(probe, "SandboxRunner", lambda limits, private: Runner(limits))
    with pytest.raises(ValueError, match=r"(?s)can reach the network.*--unsafe-no-sandbox"):
        probe.proven_sandbox(LIMITS, [])


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap needs Linux")
def test_a_blocked_bubblewrap_is_quoted(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: Permission denied' >&2\nexit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ValueError, match=r"(?s)bwrap: Permission denied.*AppArmor"):
        probe.proven_sandbox(LIMITS, [])


def test_a_course_folder_that_is_also_the_environment_is_not_shown_whole(tmp_path, monkeypatch):
    (tmp_path / "lib").mkdir()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    assert {path for path in mounts.libraries() if path.is_relative_to(tmp_path)} == {
        tmp_path / "lib"
    }


def test_submissions_cannot_be_a_folder_that_python_needs():
    with pytest.raises(ValueError, match="Use another folder"):
        probe.proven_sandbox(LIMITS, [Path(os.__file__).parent])
