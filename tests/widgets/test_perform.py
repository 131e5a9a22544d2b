import json

import pytest

import hcteach as hc


def finish(widget):
    """Take the last of any tied options, and type each value to four decimals."""
    while not widget.is_finished:
        for line in widget.pending:
            value = widget.scene["row"][line]["value"].split()[-1]
            assert widget.enter(line, value).score == 1
        assert widget.pick_option(widget._coach.upcoming.decision.best[-1]).score == 1
        json.dumps(widget.scene, allow_nan=False)


@pytest.mark.parametrize("method", list(hc.METHODS))
def test_every_method_can_be_performed(method):
    points = [[0, 0], [1, 0], [4, 3], [9, 1], [9, 8]]
    widget = hc.perform(points, method)
    finish(widget)
    heights = sorted(widget.scene["tree"]["y"][len(points) :])
    assert heights == pytest.approx(sorted(hc.cluster(points, method).heights))
    assert widget.mistakes == []


@pytest.mark.parametrize("id", ["upgma-merges", "diana-splits", "prim-edges", "kruskal-edges"])
def test_the_result_answers_the_problem(id):
    problem = hc.problem(id, student="ana")
    widget = hc.perform(problem)
    finish(widget)
    assert problem.check(widget.answer).score == 1
    assert "answer cell" in widget.scene["question"]


def test_an_answer_of_another_shape_is_not_offered_for_the_answer_cell():
    widget = hc.perform(hc.problem("upgma-cophenetic", student="ana"))
    finish(widget)
    assert "asks for something else" in widget.scene["question"]


def test_either_tied_pick_counts_and_leads_its_own_way():
    for pick, value in (((1, 2), 2), ((2, 3), 2)):
        widget = hc.perform([1, 2, 3], "complete")
        assert widget.pick(1, 3).score == 0
        assert widget.pick(*pick).score == widget.enter(0, value).score == 1
        assert widget.answer == [([str(label) for label in pick], 1)]


def test_wpgma_for_upgma_is_named():
    widget = hc.perform("lecture5", "upgma")
    widget.picks = [[[0], [1]], [[3], [4]]]
    widget.pick(3, [4, 5])
    assert "WPGMA" in str(widget.enter(0, 7.25))
    with pytest.raises(ValueError, match="Finish the new row"):
        widget.pick([1, 2], [3, 4, 5])
    assert widget.enter(0, 7.83).score == 1
    assert (len(widget.mistakes), widget.pending) == (1, ())


def test_diana_asks_for_a_row_of_its_next_table():
    widget = hc.perform("splinter7", "diana")
    widget.pick(1)
    assert widget.enter(1, 125 / 6).mistakes == ("db-counts-itself",)
    assert widget.enter(1, 22.5).mistakes == ("db-not-updated",)
    assert [widget.hint(0) for _ in range(3)][-1] == "DA(2) = the matrix's entry for 2 and 1."
    assert widget.enter(0, 10).score == widget.enter(1, 25).score == 1
    assert widget.scene["table"]["cells"][0] == ["10", "25", "15"]


def test_hints_grow_and_undo_goes_back():
    widget = hc.perform("lecture5", "single")
    hints = [widget.hint() for _ in range(4)]
    assert len(set(hints)) == 3
    assert hints[-1] == "Merge 1 and 2 at d = 2."
    widget.pick(1, 2)
    widget.undo()
    assert (widget.picks, widget.pending, widget.hint()) == ((), (), hints[0])


@pytest.mark.parametrize("method", ["average", "diana"])
def test_the_leaf_order_gives_nothing_away(method):
    assert hc.cluster("cities", method).leaf_order.tolist() != list(range(6))
    assert hc.perform("cities", method).scene["tree"]["order"] == list(range(6))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: hc.perform("blobs"), "limit is 12"),
        (lambda: hc.perform([5]), "nothing to do"),
        (lambda: hc.perform(hc.problem("upgma-merges"), "ward"), "its own method"),
        (lambda: hc.perform().update(picks=[[[0], [4]]]), "does not allow"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_prim_asks_for_each_objects_way_into_the_tree():
    widget = hc.perform("lecture5", "prim")
    widget.pick(1, 2)
    matrix = hc.load("lecture5").distances()
    assert widget.enter(0, matrix[2, 0]).mistakes == ("prim-not-updated",)
    for line, outside in enumerate((2, 3, 4)):
        assert widget.enter(line, matrix[outside, :2].min()).score == 1
    assert widget.pick(2, 3).score == 1


def test_prim_from_the_newest_object_alone_is_named():
    widget = hc.perform([0, 1, -3], "prim")
    widget.pick(1, 2)
    assert widget.enter(0, 4).mistakes == ("prim-newest-vertex",)
    assert [widget.hint() for _ in range(3)][-1] == "d(3, tree) = min(3, 4)."


def test_bisecting_asks_for_the_sse_of_each_half():
    widget = hc.perform([0, 2, 7, 100, 104], "bisecting")
    widget.pick([1, 2, 3], [4, 5])
    assert widget.scene["table"]["caption"] == "Coordinates"
    assert widget.enter(0, 26 / 3).mistakes == ("mean-for-sum",)
    assert widget.enter(0, 3 + 1 + 4).mistakes == ("not-squared",)
    assert "3" in [widget.hint(0), widget.hint(0)][1]
    assert widget.enter(0, 9 + 1 + 16).score == widget.enter(1, 8).score == 1
    assert widget.pending == ()
