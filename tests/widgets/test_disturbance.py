import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import hcteach as hc
from hcteach.widgets.disturbance import disturbed

BLOBS = hc.load("blobs")


def recovers_the_blobs(method, **added):
    data = disturbed(BLOBS, 3, **{"noise": 0, "bridge": 0, "outliers": 0, **added})
    return adjusted_rand_score(BLOBS.classes, hc.cluster(data, method).cut(3)[: len(BLOBS)]) == 1


def test_a_bridge_chains_two_groups_under_single_linkage():
    assert recovers_the_blobs("single")
    assert not recovers_the_blobs("single", bridge=8)
    chained = hc.cluster(disturbed(BLOBS, 3, 0, 8, 0), "single").cut(3)
    assert np.bincount(chained).max() == 10 + 8 + 10


def test_an_outlier_takes_a_cluster_from_single_linkage_and_not_from_ward():
    assert not recovers_the_blobs("single", outliers=1)
    assert recovers_the_blobs("ward", outliers=1)


@pytest.mark.parametrize("data", [BLOBS, hc.load("iris"), hc.Dataset.from_points([0, 1, 5])])
def test_more_points_leave_the_earlier_ones_in_place(data):
    few, more = (disturbed(data, 2, noise, 0, noise) for noise in (2, 4))
    places = dict(zip(more.labels, more.points.tolist(), strict=True))
    assert [places[label] for label in few.labels] == few.points.tolist()
    assert len(np.unique(more.points[len(data) :], axis=0)) == 8


def test_added_points_never_take_a_label_in_use():
    data = hc.Dataset.from_points([0, 1], ["n1", "b"])
    assert disturbed(data, 2, 1, 0, 0).labels == ("n1", "b", "n2")


def test_a_matrix_takes_no_points():
    with pytest.raises(ValueError, match="only a matrix"):
        disturbed(hc.load("lecture5"), 2, 1, 0, 0)
