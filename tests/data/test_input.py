"""Points, distances and similarities in every layout, and what is refused."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import hcteach as hc

points, distances = hc.Dataset.from_points, hc.Dataset.from_distances
similarities = hc.Dataset.from_similarities
SQUARE = [[0, 2, 7], [2, 0, 5], [7, 5, 0]]
LINE = np.abs(np.subtract.outer([0, 3, 9, 16], [0, 3, 9, 16]))
ALIKE = [[1, 0.9, 0.1], [0.9, 1, 0.2], [0.1, 0.2, 1]]


@pytest.mark.parametrize(
    "layout",
    [
        SQUARE,
        [2, 7, 5],
        [[2], [7, 5]],
        [[], [2], [7, 5]],
        [[0], [2, 0], [7, 5, 0]],
        [[2, 7], [5]],
        [[0, 2, 7], [0, 5], [0]],
        np.tril(SQUARE),
        np.triu(SQUARE),
        [[0, None, None], [2, 0, ""], [7, 5, 0]],
        [["4/2"], [Fraction(7), "5"]],
        pd.DataFrame(SQUARE, index=list("abc"), columns=list("abc"))[["c", "a", "b"]],
    ],
)
def test_every_layout_of_a_matrix(layout):
    assert distances(layout).distances().tolist() == SQUARE


@pytest.mark.parametrize("layout", [ALIKE, [0.9, 0.1, 0.2], [[0.9], [0.1, 0.2]], np.tril(ALIKE)])
def test_similarities(layout):
    assert similarities(layout).proximities().tolist() == ALIKE
    assert hc.cluster(similarities(layout), "average").heights == approx([0.9, 0.15])


def test_rounding_noise_is_accepted():
    data = distances([[0, 0.1 + 0.2, -2e-16], [0.3, 0, 1], [0, 1, 0]])
    assert data.condensed() == approx([0.3, 0, 1], rel=1e-15, abs=0)


def test_a_matrix_given_as_points_is_refused_unless_the_user_insists():
    with pytest.raises(ValueError, match="from_distances"):
        hc.cluster(LINE)
    assert points(LINE, allow_square=True).points.shape == (4, 4)
    assert hc.cluster(distances(LINE), "average").heights == approx([3, 7, 11])


@pytest.mark.parametrize(
    ("make", "values", "message"),
    [
        (distances, ALIKE, "from_similarities"),
        (similarities, SQUARE, "from_distances"),
        (distances, [[0, 7], [70, 0]], "row 1, column 2 holds 7 but row 2, column 1 holds 70"),
        (distances, [1, -5, 2], "between 1 and 3 is -5"),
        (distances, [1, 2, np.inf], "2 and 3 is infinite"),
        (distances, [[0, 1, 2], [1, 0, np.nan], [2, np.nan, 0]], "2 and 3 is missing"),
        (distances, [[0, 1, 2], [1, 0], [2, 3, 0]], "ragged: row 2"),
        (distances, [1, 2, 3, 4], "one value per pair"),
        (distances, np.ones((3, 2)), "must be square"),
        (distances, [], "empty"),
        (points, [[1, 2], [3, np.nan]], "row 2, column 2 is missing"),
        (points, [[1, 2], [3]], "ragged"),
        (points, [[1, 2], [3, "x"]], "Row 2, column 2 holds 'x'"),
        (points, [1 + 2j, 3], "not a number"),
        (points, np.zeros((2, 2, 2)), "3 dimensions"),
        (points, [], "no points"),
        (points, np.array([0, 1, 3, 7]) * 1e200, "Rescale"),
        (points, np.array([0, 1, 3, 7]) * 1e-200, "Rescale"),
        (lambda X: points(X, "ab"), [1, 2, 3], "3 objects but 2 labels"),
        (lambda X: points(X, "aba"), [1, 2, 3], "'a' is used 2 times"),
        (lambda X: points(X, metric="near"), [1, 2], "Unknown metric"),
        (lambda X: points(X, metric="cosine").distances(), [[0, 0], [1, 2]], "rows 1 and 2"),
        (lambda n: hc.cluster(np.arange(n), "average"), 200_000, r"GB.*ward"),
        (hc.load, "lecture6", "Did you mean 'lecture5'"),
        (lambda n: hc.load("mst5", n=n), 3, "options: none"),
    ],
)
def test_bad_input_is_named(make, values, message):
    with pytest.raises(ValueError, match=message):
        make(values)


def test_a_frame_gives_labels_and_features():
    data = points(pd.DataFrame({"x": [0, 3], "y": [0, 4]}, index=["NA", "007"]))
    assert (data.labels, data.features) == (("NA", "007"), ("x", "y"))


@pytest.mark.parametrize("make", [points, distances])
def test_input_is_neither_changed_nor_shared(make):
    values = np.array([1.0, 2.0, 4.0])
    data = make(values)
    before = data.distances()
    hc.cluster(data, "ward")
    assert values.tolist() == [1, 2, 4]
    values[0] = 9
    assert (data.distances() == before).all()


@pytest.mark.parametrize("name", hc.DATASETS)
def test_bundled_data_is_seeded_or_credited(name):
    data = hc.load(name)
    assert data.classes is None or len(data.classes) == len(data)
    if not data.credit:
        first, again, other = (hc.load(name, n=23, seed=seed).points for seed in (1, 1, 2))
        assert first.shape == (23, 2)
        assert first.tolist() == again.tolist() != other.tolist()
