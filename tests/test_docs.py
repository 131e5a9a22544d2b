"""Run every example in the README and the docs, in a fresh copy of the course."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from traitlets.config import Config

import hcteach as hc
from hcteach.cli.lab import copy_course

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


BLOCK = re.compile(r"^```(pycon|console|\w+ title=\S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    """A block with title=NAME is a file. Then come the Python examples, then the commands."""
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.chdir(tmp_path)
    copy_course(tmp_path)
    for kind, text in blocks:
        if "title=" in kind:
            Path(kind.partition("title=")[2].strip('"')).write_text(text, encoding="utf-8")
    session = "\n".join(text for kind, text in blocks if kind == "pycon")
    Path("session.txt").write_text(session, encoding="utf-8")
    commands = [["doctest", "-o", "ELLIPSIS", "session.txt"]] + [
        shlex.split(line[2:], comments=True)
        for kind, text in blocks
        for line in text.splitlines()
        if kind == "console" and line.startswith("$ ")
    ]
    for command in commands:
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-m", *command], capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, f"{shlex.join(command)}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(ROOT.glob("notebooks/*.ipynb"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_guide_names_real_exercises():
    guide = (ROOT / "docs/instructors.md").read_text(encoding="utf-8")
    ids = re.findall(r"`([a-z]+(?:-[a-z]+)+)`", guide)
    assert len(ids) > 20
    assert [id for id in ids if id not in hc.EXERCISES] == []


@pytest.mark.skipif(os.name != "posix", reason="a JupyterHub runs on Unix")
def test_the_hub_settings_copy_the_course_before_the_server_starts(tmp_path, monkeypatch):
    guide = (ROOT / "docs/instructors.md").read_text(encoding="utf-8")
    config = Config()
    exec(re.search(r"```python\n(c\.Spawner.*?)```", guide, re.DOTALL)[1], {"c": config})
    page = config.Spawner.default_url.removeprefix("/lab/tree/")
    programs = {
        "hcteach": f'exec "{sys.executable}" -m hcteach "$@"',
        "jupyterhub-singleuser": f'test -f {page} && echo "$@"',
    }
    for name, line in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n", encoding="utf-8")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    started = subprocess.check_output([*config.Spawner.cmd, "--debug"], cwd=tmp_path, text=True)
    assert started == "--debug\n"


def test_the_make_targets_that_the_docs_name_exist():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(r"(?:`|^```sh\n|\n(?=make \w+ +#))make (\w+)", text, re.MULTILINE))
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.MULTILINE)
    assert {"lab", "test"} <= named <= set(targets)
