"""Feedback on runs by hand. The right and wrong numbers are the lecture's, or worked here."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import squareform

import hcteach as hc
from hcteach.exercises.by_hand.splits import DianaSplits
from hcteach.exercises.dice import Dice
from hcteach.exercises.recipes import by_hand

CLUSTERS = [[1, 2], [4, 5], [3, 4, 5], [1, 2, 3, 4, 5]]
HEIGHTS = {
    "single": [2, 3, 4, 5],
    "complete": [2, 3, 5, 10],
    "upgma": [2, 3, "9/2", "47/6"],
    "wpgma": [2, 3, "9/2", "29/4"],
    "upgmc": [2, 3, "15/4", 6],
    "wpgmc": [2, 3, "15/4", "87/16"],
    "ward": [2, 3, 5, "72/5"],
}


def check(id, answer):
    result = hc.problem(id).check(answer)
    return result, " ".join(str(result).split())


def at(heights):
    return list(zip(CLUSTERS, heights, strict=True))


def cophenetic(heights):
    a, b, c, d = heights
    return [[a], [d, d], [d, d, c], [d, d, c, b]]


def on(rows, method, task="merges", **options):
    data = hc.Dataset.from_distances(rows, "ABCDE"[: len(rows) + 1])
    exercise = by_hand("own", method, task, data=data, **options)
    problem = exercise.make(Dice())
    problem.exercise = exercise
    return problem


@pytest.mark.parametrize("name", HEIGHTS)
def test_the_lectures_answers_earn_full_marks_and_other_linkages_do_not(name):
    for other, heights in HEIGHTS.items():
        for task, answer in (("merges", at(heights)), ("cophenetic", cophenetic(heights))):
            result, _ = check(f"lecture-{name}-{task}", answer)
            assert (result.score == 1) == (other == name)
            assert bool(result.mistakes) == (other != name)


@pytest.mark.parametrize("name", HEIGHTS)
def test_scipys_answers_earn_full_marks_on_personal_variants(name):
    power, scipy_name = 2 if name in ("upgmc", "wpgmc", "ward") else 1, hc.METHODS[name].name
    for student in range(4):
        problem = hc.problem(f"{name}-merges", student)
        clusters, answer = [[label] for label in problem.data.labels], []
        for j, k, height, _ in linkage(problem.data.condensed() ** (1 / power), scipy_name):
            clusters.append(clusters[int(j)] + clusters[int(k)])
            answer.append((clusters[-1], height**power))
        assert problem.check(answer).score == 1

        problem = hc.problem(f"{name}-cophenetic", student)
        tree = linkage(problem.data.condensed() ** (1 / power), scipy_name)
        assert problem.check(squareform(cophenet(tree) ** power)).score == 1


def worked_with_rounding(problem):
    """The answer to each task, of a student who rounds every entry to two places."""
    rule, labels = problem.method.linkage.rule, problem.data.labels
    d = dict(zip(map(frozenset, combinations(labels, 2)), problem.data.condensed(), strict=True))
    clusters, merges, matrices, meets = list(labels), [], [], {}
    while len(clusters) > 1:
        j, k = min(combinations(clusters, 2), key=lambda pair: d[frozenset(pair)])
        height = d[frozenset((j, k))]
        clusters = [cluster for cluster in clusters if cluster not in (j, k)]
        for i in clusters:
            aj, ak, beta, gamma = rule(len(i), len(j), len(k))
            x, y = d[frozenset((i, j))], d[frozenset((i, k))]
            d[frozenset((i, j + k))] = round(
                aj * x + ak * y + beta * height + gamma * abs(x - y), 2
            )
        clusters.append(j + k)  # last, which is not the order that the statement suggests
        merges.append((j + k, height))
        matrices.append([[d.get(frozenset((a, b)), 0) for a in clusters] for b in clusters])
        meets |= {frozenset((a, b)): height for a in j for b in k}
    square = [[meets.get(frozenset((a, b)), 0) for a in labels] for b in labels]
    return {"merges": merges, "matrices": matrices, "cophenetic": square}


@pytest.mark.parametrize("name", HEIGHTS)
@pytest.mark.parametrize("task", ["merges", "matrices", "cophenetic"])
def test_work_rounded_at_every_line_earns_full_marks(name, task, students):
    for student in range(students):
        problem = hc.problem(f"{name}-{task}", student)
        assert problem.check(worked_with_rounding(problem)[task]).score == 1, student


def test_wpgma_for_upgma_is_explained_without_giving_the_answer_away():
    result, text = check("lecture-upgma-merges", at(HEIGHTS["wpgma"]))
    assert (result.score, result.mistakes) == (0.75, ("wpgma-for-upgma",))
    assert "Steps 1 to 3 are right. At step 4 you have 7.25." in text
    assert "which is WPGMA" in text and "hold 1 and 2 objects" in text
    assert "Next: go back to step 3" in text
    assert "47/6" not in text and "7.83" not in text


@pytest.mark.parametrize(
    ("name", "heights", "mistake"),
    [
        ("upgma", [1, 1.5, 2.25, 3.92], "heights-halved"),
        ("upgma", [2, 3, 3, 9.4], "divided-by-size-sum"),
        ("upgma", [2, 3, 4.27, 7.61], "average-centroid-confused"),
        ("upgmc", [2, 3, 4.27, 7.61], "squared-twice"),
        ("upgmc", [2, 3, 4.5, 7.83], "beta-dropped"),
        ("wpgmc", [2, 3, 4.5, 8.5], "median-of-distances"),
        ("ward", [2, 3, 4.93, 11.79], "squared-twice"),
        ("ward", [1, 1.5, 2.5, 7.2], "ward-scales"),
        ("ward", [1.41, 1.73, 2.24, 3.79], "ward-scales"),
        ("ward", [2, 3, 8, 24.4], "smallest-variance"),
    ],
)
def test_a_mistake_is_named_from_rounded_numbers(name, heights, mistake):
    assert check(f"lecture-{name}-merges", at(heights))[0].mistakes == (mistake,)


def test_two_mistakes_that_fit_equally_are_both_named():
    result, text = check("lecture-upgma-merges", at(HEIGHTS["single"]))
    assert result.mistakes == ("other-linkage",)
    assert "which is single linkage" in text and "from the original matrix" in text


def test_an_unknown_slip_costs_one_step_and_is_not_guessed_at():
    # 4 is single linkage's height, but the last step shows that this student knows better.
    for slip in (4.7, 4):
        result, text = check("lecture-upgma-merges", at([2, 3, slip, "47/6"]))
        assert (result.score, result.mistakes) == (0.75, ())
        assert "none of the usual mistakes" in text


def test_a_wrong_height_is_carried_through_the_beta_term():
    # β is -2/5 in the last update, so 6 in place of 5 turns 14.4 into 14.
    result, text = check("lecture-ward-merges", at([2, 3, 6, 14]))
    assert result.score == 0.75
    assert "Step 4 is right given your earlier work" in text


def test_a_wrong_pair_costs_one_step():
    answer = [([1, 2], 2), ([3, 4], 4), ([3, 4, 5], 4), ([1, 2, 3, 4, 5], "47/6")]
    result, text = check("lecture-upgma-merges", answer)
    assert result.score == 0.75 and "another pair is closer" in text


def test_a_pair_that_stays_overlooked_is_charged_once():
    answer = [([4, 5], 3), ([3, 4, 5], 4.5), ([1, 2], 2), ([1, 2, 3, 4, 5], "47/6")]
    assert check("lecture-upgma-merges", answer)[0].score == 0.75


@pytest.mark.parametrize(
    "answer",
    [
        [([1, 2], 2), ([4, 5], 3), ([3, 5], 4.5), ([1, 2, 3, 4, 5], 7.83)],
        [([1, 2], 2), ([3, 4, 5], 4.5), ([1, 2, 3, 4, 5], 7.83)],
        [([1, 2], 2), ..., ([3, 4, 5], 4.5), ([1, 2, 3, 4, 5], 7.83)],
        [([1, 2], 2), ([4, 5], 3), ([3, 4, 5], 4.5), ...],
        at([2, 3, 4.5, ...]),
    ],
)
def test_a_member_or_a_step_left_out_costs_one_step(answer):
    assert check("lecture-upgma-merges", answer)[0].score == 0.75


@pytest.mark.parametrize(
    "answer",
    [
        at([2, 3, 4.5, 47 / 6]),
        at([2, 3, 4.5, 47 / 6])[::-1],
        at(["2", "3", "4,5", "7,83"]),
        at([2, 3, Fraction(9, 2), 7.8]),
        [({2, 1}, 2), ("5 4", 3), ("{3,4,5}", 4.5), (np.arange(1, 6), 7.83)],
        [(1, 2, 2), (4, 5, 3), (3, [4, 5], 4.5), (([1, 2], [3, 4, 5]), 7.83)],
        {(1, 2): 2, (4, 5): 3, (3, 4, 5): 4.5, (1, 2, 3, 4, 5): 7.83},
        pd.DataFrame({"cluster": CLUSTERS, "height": [2, 3, 4.5, 7.83]}),
    ],
)
def test_every_way_to_write_the_merges_is_accepted(answer):
    assert check("lecture-upgma-merges", answer)[0].score == 1


@pytest.mark.parametrize(
    "answer", [7.83, [2, 3, 4.5], [("AB", 2)], [([1], 2)], at([1] * 4) * 2, len]
)
def test_a_wrong_shape_gets_an_example(answer):
    result, text = check("lecture-upgma-merges", answer)
    assert (result.status, result.score) == ("malformed", 0)
    assert '[(["1", "2"], 0.5),' in text


def test_either_side_of_a_tie_is_right_in_every_task():
    line = [[1], [2, 1], [7, 6, 5]]
    for pair, cut, heights, matrix in (
        ("AB", ["AB", "C", "D"], [[1], [2, 2], [7, 7, 7]], [[2], [7, 5]]),
        ("BC", ["A", "BC", "D"], [[2], [2, 1], [7, 7, 7]], [[2], [7, 6]]),
    ):
        assert on(line, "complete").check([(pair, 1), ("ABC", 2), ("ABCD", 7)]).score == 1
        assert on(line, "complete", "cut", k=3).check(cut).score == 1
        assert on(line, "complete", "cophenetic").check(heights).score == 1
        assert on(line, "complete", "matrices").check([matrix, 7]).score == 1


def test_plain_distances_give_ward_scipys_heights():
    problem = on([[2], [6, 5], [10, 9, 4], [9, 8, 5, 3]], "ward")
    assert "Work on the squared distances" in str(problem)
    assert problem.check([("AB", 2), ("DE", 3), ("CDE", 4.93), ("ABCDE", 11.79)]).score == 1
    unsquared = [("AB", 2), ("DE", 3), ("CDE", 5), ("ABCDE", 14.4)]
    assert problem.check(unsquared).mistakes == ("not-squared",)


def test_the_lectures_other_runs():
    similar = [("12", 0.9), ("45", 0.8), ("1245", 0.49), ("12345", 0.38)]
    assert check("lecture-similarity-merges", similar)[0].score == 1
    result, text = check("lecture-inversion-merges", [("12", 1.2), ("34", 2), ("1234", 1.575)])
    assert result.score == 1 and "inversion" in text
    tree = [("35", 0.7), ("14", 1.2), ("124", 1.8), ("12345", 2.6)]
    assert check("lecture-mst-merges", tree)[0].score == 1
    edges = [(1, 4, 1.2), (4, 2, 1.8), (2, 3, 2.6), (3, 5, 0.7)]
    assert check("lecture-prim-edges", edges)[0].score == 1
    by_length = sorted(edges, key=lambda edge: edge[2])
    assert check("lecture-prim-edges", by_length)[0].mistakes == ("prim-kruskal-confused",)
    splits = [("345", "12", 10), ([3], [4, 5], 5), ("4|5", 3), (1, 2, 2)]
    assert check("lecture-diana-splits", splits)[0].score == 1
    assert check("lecture-diana-splits", splits[::-1])[0].score == 1


def test_kruskals_edges_are_scipys_tree():
    for student in range(5):
        problem = hc.problem("kruskal-edges", student)
        tree, names = minimum_spanning_tree(problem.data.distances()).tocoo(), problem.data.labels
        edges = sorted(zip(tree.data, tree.row, tree.col, strict=True))
        assert problem.check([(names[i], names[j], d) for d, i, j in edges]).score == 1


def test_diana_accepts_either_side_of_a_tie():
    problem = DianaSplits(hc.load("splinter7"))
    start = [("123", "4567", 42), ("45", "67", 17)]
    for alone, pair in (("1", "23"), ("2", "13")):
        answer = [*start, (alone, pair, 10), ("6", "7", 9), (*pair, 7), ("4", "5", 7)]
        assert problem.check_json(problem.to_json(answer)).score == 1


def test_a_bisection_ends_where_scikit_learn_does():
    from sklearn.cluster import KMeans

    for student in range(3):
        problem = hc.problem("two-means-split", student)
        points, names = problem.data.points, np.array(problem.data.labels)
        fit = KMeans(2, init=points[:2], n_init=1, tol=0).fit(points)
        answer = names[fit.labels_ == 0], names[fit.labels_ == 1], fit.inertia_
        assert problem.check(answer).score == 1


def test_a_half_filled_problem_marks_only_the_students_own_steps():
    problem = hc.problem("upgma-guided", "ana")
    full = problem.model_answer()
    assert problem.check(full[:1]).status == "not attempted"
    assert problem.check(full[1:]).score == 1
    assert problem.check(full[:2]).score == pytest.approx(1 / 3)


class TestMatrices:
    right = ([[5.5], [9.5, 4], [8.5, 5, 3]], [[5.5], [9, 4.5]], [["47/6"]])

    def test_the_lectures_answer_with_or_without_the_first_matrix(self):
        first = [[2], [6, 5], [10, 9, 4], [9, 8, 5, 3]]
        for answer in (self.right, [first, *self.right], [*self.right, [[0]]]):
            assert check("lecture-upgma-matrices", answer)[0].score == 1

    def test_one_slip_costs_one_matrix(self):
        answer = [[5.5], [10.5, 4], [8.5, 5, 3]], [[5.5], [9.5, 4.5]], [["49/6"]]
        result, text = check("lecture-upgma-matrices", answer)
        assert result.score == pytest.approx(2 / 3)
        assert "you have 10.5 for {1,2} and 4" in text and "9.5" not in text

    def test_a_wrong_pair_is_told_from_a_wrong_entry(self):
        answer = [[2], [6, 5], [9.5, 8.5, 4.5]], *self.right[1:]
        result, text = check("lecture-upgma-matrices", answer)
        assert result.score == pytest.approx(2 / 3) and "merges 4 and 5" in text


class TestCophenetic:
    def test_a_mistyped_cell_costs_one_merge(self):
        matrix = cophenetic(HEIGHTS["upgma"])
        matrix[2][1] = 8.73
        result, text = check("lecture-upgma-cophenetic", matrix)
        assert result.score == 0.75 and "2 and 4 is wrong" in text

    def test_the_original_matrix_is_recognised(self):
        result, _ = check("lecture-upgma-cophenetic", hc.load("lecture5").distances())
        assert result.mistakes == ("height-as-distance",)

    def test_one_number_everywhere_earns_nothing(self):
        assert check("lecture-upgma-cophenetic", cophenetic([1] * 4))[0].score == 0


def test_a_cut_may_be_numbered_in_any_way():
    problem = hc.problem("complete-cut", "ana")
    numbers, labels = hc.cluster(problem.data, "complete").cut(k=2), problem.data.labels
    groups = [{x for x, n in zip(labels, numbers, strict=True) if n == g} for g in (1, 0)]
    by_label, by_number = dict(zip(labels, 7 - numbers, strict=True)), dict(enumerate(groups))
    for answer in (numbers, 7 - numbers, groups, by_label, pd.Series(by_label), by_number):
        assert problem.check(answer).score == 1
    assert problem.check(groups[:1]).status == "malformed"
