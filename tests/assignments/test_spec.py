import re
from datetime import UTC, datetime

import pytest

from hcteach.assignments.limits import Limits
from hcteach.assignments.spec import Spec, read_spec

FORMAT_1 = """\
format = 1
name = "hw1"
title = "Tarefa nº 1"
introduction = "Read *lesson 2* first."
salt = "autumn"
mode = "graded"
due = 2030-03-01T23:59:00Z

[limits]
cell_seconds = 5

[exercises]
upgma-merges = 3
wpgma-merges = 1.5
"""


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "hw1.toml").write_bytes(text.encode(encoding))
    return read_spec(tmp_path / "hw1.toml")


@pytest.mark.parametrize("text", [FORMAT_1, "\ufeff" + FORMAT_1.replace("\n", "\r\n")])
def test_format_1_opens(tmp_path, text):
    assert read(tmp_path, text) == Spec(
        "hw1",
        "autumn",
        "graded",
        {"upgma-merges": 3, "wpgma-merges": 1.5},
        "Tarefa nº 1",
        "Read *lesson 2* first.",
        datetime(2030, 3, 1, 23, 59, tzinfo=UTC),
        Limits(cell_seconds=5),
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format is 2, but this hcteach reads format 1"),
        ('salt = "autumn"', "", "salt is missing"),
        ('salt = "autumn"', "salt = 2030", "salt must be text in quotes"),
        ("title", "titel", "titel is not an entry of a spec. Did you mean title?"),
        ('"graded"', '"exam"', "mode must be"),
        ('"hw1"', '"../hw1"', "name may hold"),
        ("2030-03-01T23:59:00Z", '"Friday"', "due must be a date"),
        ("cell_seconds = 5", "cell_seconds = 0", "limits.cell_seconds must be above 0"),
        ("cell_seconds = 5", "processes = 1.5", "limits.processes must be a whole number"),
        ("wpgma-merges", "wpgma-mreges", "exercises.wpgma-mreges: Unknown exercise"),
        ("wpgma-merges", "UPGMA-merges", "exercises.UPGMA-merges repeats upgma-merges"),
        ("wpgma-merges", "upgma-merges", "upgma-merges = 1.5"),
        ("1.5", "1,5", "wpgma-merges = 1,5"),
        ("1.5", "-1", "exercises.wpgma-merges must be a number of points above 0"),
        ("1.5", "nan", "exercises.wpgma-merges must be a number"),
        ("1.5", '1\nmode = "graded"', "mode stands under [exercises]"),
        ("upgma-merges = 3\nwpgma-merges = 1.5", "", "exercises is missing"),
    ],
)
def test_a_fault_names_its_entry(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=f"hw1.toml.*{re.escape(message)}"):
        read(tmp_path, FORMAT_1.replace(old, new))


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(ValueError, match="saved as UTF-8"):
        read(tmp_path, FORMAT_1, "cp1252")


def test_a_misspelt_exercise_gets_a_guess_and_not_the_whole_bank(tmp_path):
    ending = r"Did you mean 'wpgma-merges'\? For a list, run: hcteach exercises$"
    with pytest.raises(ValueError, match=ending):
        read(tmp_path, FORMAT_1.replace("wpgma-merges", "wpgma-merge"))
