"""The right answers for the lecture's matrices."""

from fractions import Fraction

import pytest
from pytest import approx

import hcteach as hc


def fractions(text):
    return [Fraction(word) for word in text.split()]


def joins(run):
    """Each link of the tree as the lecture numbers it, such as 12|345."""
    parts = (step.join[:2] for step in run.steps if step.join)
    return ["|".join("".join(str(i + 1) for i in part) for part in pair) for pair in parts]


@pytest.mark.parametrize(
    ("method", "squared", "heights"),
    [
        ("single", False, "2 3 4 5"),
        ("complete", False, "2 3 5 10"),
        ("UPGMA", False, "2 3 9/2 47/6"),
        ("WPGMA", False, "2 3 9/2 29/4"),
        ("UPGMC", True, "2 3 15/4 6"),
        ("WPGMC", True, "2 3 15/4 87/16"),
        ("Ward", True, "2 3 5 72/5"),
    ],
)
def test_lecture5(method, squared, heights):
    data = hc.load("lecture5", squared=squared)
    run = hc.trace(data, method)
    assert run.heights == fractions(heights)
    assert joins(run) == ["1|2", "4|5", "3|45", "12|345"]
    assert hc.cluster(data, method).heights == approx(run.heights)


@pytest.mark.parametrize(
    ("method", "last_two"),
    [("centroid", [4.2720, 7.6121]), ("median", [4.2720, 7.0223]), ("ward", [4.9329, 11.7927])],
)
def test_lecture5_as_plain_distances(method, last_two):
    assert hc.cluster("lecture5", method).heights[2:] == approx(last_two, abs=5e-5)


def test_lecture5_is_euclidean_only_as_squares():
    assert hc.load("lecture5", squared=True).is_euclidean()
    assert not hc.load("lecture5").is_euclidean()


def test_diana_on_lecture5():
    run = hc.trace("lecture5", "diana")
    assert joins(run) == ["12|345", "3|45", "4|5", "1|2"]
    assert run.heights == [10, 5, 3, 2]
    assert run.hierarchy.heights.tolist() == [2, 3, 5, 10]
    assert run.hierarchy.coefficient() == approx(0.7)


def test_similarity5():
    run = hc.trace("similarity5", "average")
    assert joins(run) == ["1|2", "4|5", "12|45", "1245|3"]
    assert run.heights == fractions("0.9 0.8 0.4875 0.375")
    assert run.hierarchy.inversions == []


@pytest.mark.parametrize("method", ["centroid", "median"])
def test_inversion4(method):
    run = hc.trace("inversion4", method)
    assert joins(run) == ["1|2", "3|4", "12|34"]
    assert run.heights == fractions("1.2 2.0 1.575")
    assert run.hierarchy.inversions == [2]
    plain = hc.cluster(hc.Dataset.from_distances(run.data.distances()), method)
    assert plain.heights[-1] == approx(2.0742, abs=5e-5)
    assert plain.inversions == []


def test_splinter7():
    run = hc.trace("splinter7", "diana")
    start, second, third = run.steps[:3]
    assert [step.choice for step in (start, second, third)] == [((0,),), ((2,),), ((1,),)]
    assert second.table.cells[:-1, -1].tolist() == fractions("15 16.4 -15.2 -12.6 -19 -19.8")
    assert third.table.cells[:-1, -1].tolist() == fractions("21 -12.25 -10.5 -18.5 -20.25")
    assert joins(run)[:3] == ["123|4567", "45|67", "1|23"]
    assert run.heights == [42, 17, 10, 9, 7, 7]
    assert run.hierarchy.coefficient() == approx(0.809524, abs=5e-7)
    assert ((0,),) in next(step for step in run.steps if step.is_tie).decision.best


def test_mst5():
    kruskal, prim = hc.trace("mst5", "kruskal"), hc.trace("mst5", "prim")
    edges = [(i + 1, j + 1) for (i,), (j,) in (step.choice for step in kruskal.steps)]
    assert edges == [(3, 5), (1, 4), (2, 4), (2, 3)]
    assert kruskal.heights == fractions("0.7 1.2 1.8 2.6")
    assert [s.score for s in prim.steps if s.kind == "edge"] == fractions("1.2 1.8 2.6 0.7")
    assert joins(prim) == ["124|35", "14|2", "1|4", "3|5"]


@pytest.mark.parametrize(
    ("name", "method", "heights"),
    [
        ("bacteria", "upgma", [17, 22, 28, 33]),
        ("bacteria", "wpgma", [17, 22, 28, 35]),
        ("cities", "single", [138, 219, 255, 268, 295]),
    ],
)
def test_real_matrices(name, method, heights):
    assert hc.trace(name, method).heights == heights


def test_wards_three_scales():
    (step,) = hc.trace([0, 4], "ward").steps
    assert (step.board.overlay.readouts["ΔJ"], step.score, step.join.height) == (8, 16, 4)
