import numpy as np
import pytest
from matplotlib.path import Path
from scipy.cluster.hierarchy import is_monotonic, linkage

import hcteach as hc
from hcteach.widgets.inversion_region import fall, region

A, B = np.array([0.0, 0.0]), np.array([4.0, 0.0])
LOW, HIGH = np.array([-3.0, -5.0]), np.array([7.0, 5.0])
PLACES = np.random.default_rng(0).uniform(LOW, HIGH, (1500, 2))


@pytest.mark.parametrize("name", ["centroid", "median"])
def test_the_shaded_places_are_those_where_scipy_inverts(name):
    rings = region(hc.METHODS[name].linkage, A, B, LOW, HIGH)
    shaded = sum(Path(ring).contains_points(PLACES) for ring in rings) % 2 == 1
    inverts = np.array([not is_monotonic(linkage([A, B, c], name)) for c in PLACES])
    assert inverts.sum() > 30
    assert (shaded != inverts).sum() <= 1  # a place may lie within a grid cell of an edge


@pytest.mark.parametrize("name", ["single", "complete", "average", "weighted", "ward"])
def test_a_monotone_method_has_no_region(name):
    assert region(hc.METHODS[name].linkage, A, B, LOW, HIGH) == []


def test_a_lopsided_rule_falls_where_its_tree_inverts():
    method = hc.custom_linkage(0.7, 0.1, gamma=-0.2)
    inverts = [bool(hc.cluster([A, B, c], method).inversions) for c in PLACES[:200]]
    assert 0 < sum(inverts) < 200
    assert (fall(method.linkage, A, B, PLACES[:200]) > 0).tolist() == inverts
