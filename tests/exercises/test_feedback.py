"""Feedback fits the exercise and the answer that it is given for."""

import pytest

import hcteach as hc
from hcteach.exercises.coach import Coach
from hcteach.steps import as_option

SILVA, LIMA = "Marta Silva", "Marta Lima"


def words(shown):
    return " ".join(str(shown).split())


def check(id, answer, student=SILVA):
    return hc.problem(id, student).check(answer)


def of_kind(kind):
    return [hc.problem(id, "ana") for id, e in hc.EXERCISES.items() if e.kind == kind]


def test_a_formula_is_echoed_in_the_exercise_s_letters():
    assert "read as N ^ 2" in words(check("textbook-cost-derive", {"stored": "n^2"}))
    assert "read as A / (A + B)" in words(check("feature-weights-derive", {"p2": "A/(A+B)"}))


def test_each_formula_gets_its_own_cause():
    result = check("splits-derive", {"merges": "N*(N-1)", "splits": "2^(N-1)"})
    assert set(result.mistakes) == {"pairs-counted-twice", "empty-half"}
    assert "Likely cause in merges: Pairs miscounted" in words(result)
    result = check("splits-derive", {"merges": "N*(N-1)", "splits": "N^7"})
    assert result.mistakes == ("pairs-counted-twice",)
    assert "In splits none of the usual" in words(result)


@pytest.mark.parametrize(
    ("id", "mistake", "misfit"),
    [
        ("leaning-centre-derive", "weights-swapped", "size"),
        ("own-linkage-code", "beta-dropped", "dropped"),
        ("objective-derive", "smallest-variance", "Ward"),
        ("dendrogram-cut-height", "cut-off-by-one", "k - 1"),
    ],
)
def test_a_shared_mistake_is_told_in_the_exercise_s_terms(id, mistake, misfit):
    result = check(id, hc.problem(id, SILVA).wrong_answers()[mistake])
    assert result.mistakes == (mistake,) and misfit not in words(result)


def test_printing_is_told_from_returning():
    problem = hc.problem("closest-pair-code")
    assert problem.check(lambda D: print(D)).mistakes == ("nothing-returned",)
    assert "with return" in words(problem.check_form(lambda D: print(D)))
    assert "return, not print" in words(check("splits-derive", lambda N: print(N, N)))


@pytest.mark.parametrize("student", ["ana", "bruno", SILVA])
def test_indexing_by_two_lists_is_recognised_and_other_errors_are_not(student):
    def extremes(D, one, other):
        return D[one, other].min(), D[one, other].max()

    assert check("single-complete-code", extremes, student).mistakes == ("pairs-in-step",)
    mean = check("group-average-code", lambda D, one, other: D[one, other].mean(), student)
    assert mean.mistakes == ("pairs-in-step",)
    assert check("single-complete-code", lambda D, one, other: D[99], student).mistakes == ()


@pytest.mark.parametrize(
    ("id", "student", "answer", "mistake"),
    [
        (
            "ward-rises",
            SILVA,
            [("BE", 1), ("AD", 9), ("BCE", 18.67), ("ABCDE", 86)],
            "total-for-rise",
        ),
        (
            "complete-merges",
            SILVA,
            [("BD", 17), ("AE", 5), ("ACE", 8), ("ABCDE", 16)],
            "farthest-pair-merged",
        ),
        (
            "lecture-similarity-merges",
            SILVA,
            [([1, 3], 0.1), ([4, 5], 0.8)],
            "similarity-as-distance",
        ),
        (
            "upgmc-guided",
            SILVA,
            [("BE", 1), ("BCE", 3.25), ("ABCE", 10.17), ("ABCDE", 15.125)],
            "beta-dropped",
        ),
        (
            "bisecting-splits",
            LIMA,
            [("BC", "ADEF", 49.5), ("A", "DEF", 5.5)],
            "error-before-split",
        ),
        ("bisecting-criteria", LIMA, {"P": (36, 18, 72), "Q": (24, 6, 37)}, "root-not-taken"),
    ],
)
def test_likely_slips_are_named(id, student, answer, mistake):
    assert check(id, answer, student).mistakes == (mistake,)


def test_advice_on_points_speaks_of_no_given_entry():
    assert "half of their squared distance" in words(check("ward-rises", [("BE", 1), ("AD", 7)]))
    assert "means of {B,E} and C" in words(check("ward-rises", [("BE", 1), ("AD", 8), ("BCE", 3)]))


def test_a_second_cause_is_told_as_something_done():
    result = check("complete-merges", [("BC", 4), ("AE", 5), ("ABCE", 8), ("ABCDE", 9)])
    assert "would also come from reading the height" in words(result)


def test_the_coach_s_advice_keeps_to_the_edges_that_are_allowed():
    picks = as_option([2], [4]), as_option([0], [3]), as_option([1], [3])
    kruskal = Coach(hc.load("mst5"), hc.METHODS["kruskal"], picks)
    assert "edges that close no cycle" in words(kruskal.judge_pick(as_option([0], [1])))
    prim = Coach(hc.load("mst5"), hc.METHODS["prim"])
    assert "edges that lead out of the tree" in words(prim.judge_pick(picks[0]))


def test_methods_that_disagree_are_named():
    problem = hc.problem("single-complete-construct", "ana")
    text = words(problem.check(problem.model_answer()))
    assert "Single linkage gives" in text and "Complete linkage gives" in text


def test_the_example_of_formulas_varies_and_is_wrong_throughout():
    for problem in of_kind("derive"):
        example = eval(problem.example())
        assert problem.check(example).score == 0
        assert isinstance(example, str) or len(set(example.values())) >= min(len(example), 5)


def test_pdist_is_offered_only_for_points():
    for problem in of_kind("code"):
        assert ("pdist" in words(problem)) == ("X" in problem.inputs[0])


def test_a_wrong_pair_at_a_wrong_height_is_told_both():
    text = words(check("complete-merges", [("AB", 2)]))
    assert "would merge at another height, and another pair is closer" in text


def test_no_two_exercises_share_a_title():
    titles = [exercise.title for exercise in hc.EXERCISES.values()]
    assert len(set(titles)) == len(titles)
