import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from hcteach.methods.ward_p import Profile, merge_costs, profile

SLIDE_36 = {
    2: (8.5, 29.5, 21),
    4: (25.5, 13.25, -12.25),
    5: (25.5, 15, -10.5),
    6: (34.5, 16, -18.5),
    7: (39, 18.75, -20.25),
}


def sse(points):
    return ((points - points.mean(axis=0)) ** 2).sum()


def test_the_lectures_table_in_any_container():
    problem = hc.problem("lecture-diana-table")
    frame = pd.DataFrame.from_dict(SLIDE_36, orient="index")
    for answer in (SLIDE_36, list(SLIDE_36.values()), frame.to_numpy(), frame[::-1]):
        assert problem.check(answer).score == 1


def test_the_misprint_and_a_carried_slip_each_cost_one_number():
    problem = hc.problem("lecture-diana-table")
    for row in ((8.5, 29.5, 12), (9.5, 29.5, 20)):
        result = problem.check({**SLIDE_36, 2: row})
        assert (result.score, result.mistakes) == (pytest.approx(14 / 15), ())


def test_numbers_that_only_agree_with_each_other_earn_nothing():
    assert hc.problem("lecture-diana-table").check([(1, 3, 2)] * 5).score == 0


def test_a_stray_key_is_named():
    assert "'3' is not one of" in str(hc.problem("lecture-diana-table").check({3: (1, 2, 3)}))


def test_answers_worked_from_the_definitions_earn_full_marks(students):
    for student in range(students):
        problem = hc.problem("merge-centres", student)
        a, b, c, d = problem.data.points
        midway = (a + b) / 4 + c / 2
        answer = [(a + b + c) / 3, (a + b + c + d) / 4, midway, (midway + d) / 2]
        assert problem.check(np.round(answer, 2)).score == 1

        problem = hc.problem("ward-cost", student)
        points = problem.data.points
        gap = ((points[:2].mean(axis=0) - points[2:].mean(axis=0)) ** 2).sum()
        rise = sse(points) - sse(points[:2]) - sse(points[2:])
        assert problem.check(np.round([gap, rise, 2 * rise, (2 * rise) ** 0.5], 2)).score == 1
        assert problem.check([gap, rise, rise, (2 * rise) ** 0.5]).mistakes == ("ward-scales",)

        problem = hc.problem("bisecting-criteria", student)
        answer = [
            (sse(p), sse(p) / len(p), pdist(p).max()) for p in np.split(problem.data.points, [2])
        ]
        assert problem.check(np.round(answer, 2)).score == 1

        problem = hc.problem("ward-p-weights", student)
        points = problem.data.points
        found = profile(points, 2, 0)
        answer = [found.centre, 4 * points.var(axis=0), found.weights]
        assert problem.check(np.round(answer, 2)).score == 1

        problem = hc.problem("ward-p-cost", student)
        facts = zip(problem.sizes, problem.data.points, map(float, problem.x_weights), strict=True)
        clusters = [
            Profile(np.array(size), centre, np.array([x, 1 - x])) for size, centre, x in facts
        ]
        assert float(problem.model_answer()["cost"]) == pytest.approx(merge_costs(*clusters, 2))

        problem = hc.problem("dendrogram-heights", student)
        heights = squareform(cophenet(linkage(problem.data.condensed(), "complete")))
        answer = {key: heights[tuple(map("ABCDEF".index, key))] for key in problem.model_answer()}
        assert problem.check(answer).score == 1
