import pytest

import hcteach as hc
from tests.grading.course import command


def listed(capsys, *arguments):
    command("exercises", *arguments)
    lines = capsys.readouterr().out.splitlines()
    return {line.split()[0]: line for line in lines if line.startswith("  ")}


def test_every_exercise_is_listed_and_shared_ones_say_so(capsys):
    lines = listed(capsys)
    assert lines.keys() == set(hc.EXERCISES)
    assert lines["lecture-upgma-merges"].endswith("(the same for all)")
    assert lines["upgma-merges"].endswith("by hand: the merges")


def test_words_and_a_lesson_narrow_the_list(capsys):
    assert list(listed(capsys, "WARD", "written", "--lesson", 4)) == ["ward-cost-proof"]
    with pytest.raises(SystemExit, match="No exercise matches"):
        listed(capsys, "ward", "--lesson", 99)


def test_a_sample_question_is_shown(capsys):
    command("exercises", "wpgma-weights-proof", "--show")
    assert "weighted mean" in " ".join(capsys.readouterr().out.split())
