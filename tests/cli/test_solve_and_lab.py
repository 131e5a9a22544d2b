import pytest

from hcteach.cli import main
from hcteach.cli.lab import COURSE


def run(*arguments):
    with pytest.raises(SystemExit) as end:
        main([str(argument) for argument in arguments])
    return end.value.code


def test_solve_prints_the_lectures_answer(capsys):
    assert not run("solve", "lecture5", "--method", "WPGMC", "--squared")
    assert "5.4375" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "start"), [("s.html", "<!doctype"), ("s.tex", r"\documentclass")])
def test_solve_takes_its_format_from_the_file_name(name, start, tmp_path):
    assert not run("solve", "mst5", "-m", "prim", "--set", "start=3", "-o", tmp_path / name)
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert text.startswith(start)
    assert "start = 3" in text


def test_a_mistake_ends_in_a_message():
    assert "Did you mean 'ward'" in run("solve", "lecture5", "--method", "wart")


def test_lab_restores_what_is_missing_and_keeps_edits(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    assert not run("lab", tmp_path, "--copy-only")
    edited, deleted = (
        tmp_path / "notebooks/02_upgma_wpgma.ipynb",
        tmp_path / "notebooks/index.ipynb",
    )
    edited.write_text("my work")
    deleted.unlink()
    assert not run("lab", tmp_path, "--copy-only")
    assert edited.read_text() == "my work"
    assert deleted.read_bytes() == (COURSE / "notebooks/index.ipynb").read_bytes()
    assert "Kept your version of 02_upgma_wpgma.ipynb" in capsys.readouterr().err


def test_the_help_describes_each_command(capsys):
    assert not run("--help")
    assert "Write a worked solution" in capsys.readouterr().out
