import pytest

import hcteach as hc

MERGES, OTHER = "upgma-merges", "wpgma-merges"
WRONG = [(["A", "B"], 1000)]


def worksheet(student="ana", **changes):
    entries = {"format": 1, "name": "hw1", "salt": "s", "mode": "graded"} | changes
    return hc.assignment(student, exercises={MERGES: 2, OTHER: 1}, **entries)


def right(work):
    return work.spec.problem(MERGES, work.student).model_answer()


def test_problems_follow_from_the_id_the_salt_and_the_name():
    own = worksheet().show(MERGES)
    assert worksheet(" A na ").show(MERGES) == worksheet(mode="practice").show(MERGES) == own
    for other in (worksheet("bea"), worksheet(salt="t"), worksheet(name="hw2")):
        assert other.show(MERGES) != own


def test_graded_mode_tells_right_from_wrong_in_no_way():
    works = worksheet(), worksheet()
    verdicts = works[0].answer(MERGES, right(works[0])), works[1].answer(MERGES, WRONG)
    assert verdicts[0] == verdicts[1]
    assert "Whether it is right is not checked" in str(verdicts[0])
    assert works[0].summary() == works[1].summary()
    assert works[0].solution(MERGES) == "A graded assignment has no solutions."
    assert works[0].hint(MERGES) == "A graded assignment has no hints."


def test_practice_mode_gives_feedback():
    work = worksheet(mode="practice")
    assert work.answer(MERGES, WRONG).score < 1
    assert "Not yet right: 1 (upgma-merges)" in work.summary()
    assert work.answer(MERGES, right(work)).score == 1
    assert work.hint(MERGES).startswith("Hint 1")


def test_the_summary_lists_what_is_left():
    work = worksheet()
    assert "Still unanswered: 1 (upgma-merges), 2 (wpgma-merges)." in work.summary()
    work.answer(MERGES, WRONG)
    work.answer(MERGES, ...)
    work.answer(OTHER, 7)
    assert work.summary().endswith("Answered: 2 of 2.\n\nCannot be read: 2 (wpgma-merges).")


@pytest.mark.parametrize("blank", ["", "  ", None, ...])
@pytest.mark.parametrize("mode", ["graded", "practice"])
def test_a_blank_id_is_pointed_out_at_every_turn(blank, mode):
    work = worksheet(blank, mode=mode)
    for shown in (work, work.show(MERGES), work.answer(MERGES, WRONG), work.summary()):
        assert "sample" in repr(shown)
        assert "sample" in shown._repr_html_()


def test_an_unknown_exercise_is_refused():
    with pytest.raises(ValueError, match="'x' is not in this assignment"):
        worksheet().answer("x", 1)
