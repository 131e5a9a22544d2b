import pytest

import hcteach as hc
from hcteach.exercises.coach import Coach
from hcteach.steps import as_option


def finished(data, method):
    coach = Coach(data, method)
    while coach.upcoming:
        coach = coach.after(coach.upcoming.choice)
    return coach


@pytest.mark.parametrize("name", hc.METHODS)
def test_every_method_can_be_performed(name):
    data = hc.Dataset.from_points([[0, 0], [1, 3], [5, 1], [9, 2], [8, 8], [2, 7]])
    coach = Coach(data, hc.METHODS[name])
    while step := coach.upcoming:
        assert len(set(coach.pick_hints())) == 3
        for option in step.options:
            assert coach.judge_pick(option).score == (option in step.decision.best)
        coach = coach.after(step.decision.best[-1])
        for index, working in enumerate(coach.workings):
            assert coach.judge_value(index, f"{float(working.value):.4g}").score == 1
            assert coach.judge_value(index, working.value * 2 + 1).score == 0
            assert all(coach.value_hints(index))
    assert len(eval(coach.answer_source())) == len(data) - 1


@pytest.mark.parametrize(
    "id", ["upgma-merges", "ward-merges", "diana-splits", "prim-edges", "kruskal-edges"]
)
def test_a_finished_run_is_an_answer_to_its_exercise(id):
    problem = hc.problem(id, "ana")
    assert problem.check(eval(finished(problem.data, problem.method).answer_source())).score == 1


def test_a_wrong_entry_is_named():
    picks = as_option([0], [1]), as_option([3], [4]), as_option([2], [3, 4])
    coach = Coach(hc.load("lecture5"), hc.METHODS["upgma"], picks)
    assert coach.judge_value(0, "7,83").score == 1
    assert coach.judge_value(0, 7.25).mistakes == ("wpgma-for-upgma",)
    assert coach.judge_value(0, 7.5).mistakes == ()
    assert coach.judge_value(0, "").status == "not attempted"
    assert coach.judge_value(0, "seven").status == "malformed"


def test_wrong_picks_are_named():
    mst5, edge = hc.load("mst5"), lambda i, j: as_option([i - 1], [j - 1])
    kruskal = Coach(mst5, hc.METHODS["kruskal"], (edge(3, 5), edge(1, 4), edge(2, 4)))
    assert kruskal.judge_pick(edge(1, 2)).mistakes == ("kruskal-cycle",)
    prim = Coach(mst5, hc.METHODS["prim"])
    assert prim.judge_pick(edge(3, 5)).mistakes == ("prim-kruskal-confused",)
    similar = Coach(hc.load("similarity5"), hc.METHODS["upgma"])
    assert similar.judge_pick(edge(1, 3)).mistakes == ("similarity-as-distance",)

    diana = Coach(hc.load("splinter7"), hc.METHODS["diana"], (((0,),),))
    assert diana.judge_pick(as_option([0], range(1, 7))).mistakes == ("splinter-stops-early",)
    assert diana.after(((2,),)).judge_value(1, 117 / 6).mistakes == ("db-counts-itself",)
