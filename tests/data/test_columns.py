import numpy as np
import pandas as pd
import pytest
from scipy.stats import zscore
from sklearn.preprocessing import minmax_scale

import hcteach as hc

X, Y = [4.0, 1.0, 9.0, 2.0, 7.0], [3, 8, 1, 1, 5]


@pytest.mark.parametrize(
    ("others", "labels"),
    [
        ({"id": [1, 2, 3, 4, 5]}, "12345"),
        ({"customer_id": [9, 2, 7, 4, 5]}, "92745"),
        ({"Unnamed: 0": range(5)}, "01234"),
        ({"bird": range(1, 6)}, "12345"),
        ({"name": list("abcde")}, "abcde"),
        ({"id": range(5), "site": list("NNSSN"), "name": list("abcde")}, "abcde"),
        ({"site": pd.Categorical(list("NNSSN"))}, "12345"),
        ({"tag": ["01", "02", "7", "8", "9"]}, ["01", "02", "7", "8", "9"]),
    ],
)
def test_a_frames_identifiers_and_text_are_not_features(others, labels, capsys):
    data = hc.Dataset.from_points(pd.DataFrame({**others, "x": X, "y": Y}))
    assert (data.labels, data.features) == (tuple(labels), ("x", "y"))
    assert data.points.T.tolist() == [X, Y]
    told = capsys.readouterr().err
    assert "Features: x, y." in told
    assert all(name in told for name in others)


def test_a_frame_of_measurements_is_taken_whole_and_in_silence(capsys):
    for frame in (pd.DataFrame({"x": range(5), "y": Y}), pd.DataFrame(np.c_[range(5), Y])):
        assert hc.Dataset.from_points(frame).points.T.tolist() == [[0, 1, 2, 3, 4], Y]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("cell", ["n/a", "#DIV/0!", None])
def test_one_bad_cell_does_not_lose_a_frames_column(cell):
    with pytest.raises(ValueError, match=r"[Rr]ow 2, column 'y'"):
        hc.Dataset.from_points(pd.DataFrame({"x": [1, 2, 4], "y": ["3", cell, "5"]}))


def test_scaling_agrees_with_scipy_and_scikit_learn():
    wine = hc.load("wine")
    assert wine.scaled().points == pytest.approx(zscore(wine.points))
    assert wine.scaled("range").points == pytest.approx(minmax_scale(wine.points))
    assert (wine.scaled("Z-score").scaling, wine.scaled().classes) == ("z-score", wine.classes)


@pytest.mark.parametrize("how", ["zscore", "range"])
@pytest.mark.parametrize("constant", [[0.1] * 3, [0.1 + 0.2, 0.3, 0.3], [0] * 3, [-1e90] * 3])
def test_a_constant_feature_contributes_nothing(how, constant, capsys):
    data = hc.Dataset.from_points(np.c_[[0, 1, 5], constant]).scaled(how)
    assert np.array_equal(
        data.distances(), hc.Dataset.from_points([0, 1, 5]).scaled(how).distances()
    )
    assert "Constant, and so of no effect on the distances: x2." in capsys.readouterr().err


def test_a_small_spread_far_from_zero_is_not_constant():
    data = hc.Dataset.from_points([1e13, 1e13 + 1, 1e13 + 4]).scaled("range")
    assert data.points.ravel().tolist() == [0, 0.25, 1]


def test_what_cannot_be_scaled_is_refused():
    with pytest.raises(ValueError, match="only a matrix"):
        hc.load("lecture5").scaled()
    with pytest.raises(ValueError, match="'zscore' or 'range'"):
        hc.load("blobs").scaled("log")


@pytest.mark.parametrize("name", ["lecture5", "similarity5", "iris"])
def test_a_subset_keeps_its_proximities_and_labels(name):
    data, kept = hc.load(name), [4, 0, 2]
    part = data.subset(kept)
    assert part.proximities() == pytest.approx(data.proximities()[np.ix_(kept, kept)])
    assert part.labels == ("5", "1", "3")
    assert len(data.sample(4)) == 4
    with pytest.raises(ValueError, match="positions from 0"):
        data.subset([999])
