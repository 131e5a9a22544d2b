import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hcteach as hc

sizes = st.integers(1, 20)
places = st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=3, max_size=3)


@given(sizes, sizes, places)
def test_the_recurrence_measures_to_the_mean_and_to_the_midpoint(nj, nk, points):
    widget = hc.explore_centres(nj, nk, points=points)
    j, k, i = np.array(points, dtype=float)
    expected = [np.mean([j] * nj + [k] * nk, axis=0), (j + k) / 2]
    assert np.allclose(widget.centres, expected)
    assert np.allclose(widget.distances, [np.square(i - centre).sum() for centre in expected])


def test_ward_s_value_is_twice_the_rise_in_j_and_single_linkage_has_no_centre():
    widget = hc.explore_centres(3, 1, methods=["ward", "single"])
    assert widget.distances == pytest.approx([2 * (4 * 1 / 5) * 25, 13**0.5])
    assert widget.centres[1] is None
    assert widget.scene["says"].endswith("Single linkage has no centres.")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("nj", 0, "from 1 to 20"),
        ("points", [[0, 0], [1, 1]], r"the \(x, y\) of j, k and i"),
        ("methods", "ward", "a list of two"),
        ("methods", ["ward", "diana"], "no Lance-Williams coefficients. Choose from: single"),
    ],
)
def test_a_bad_setting_changes_nothing(name, value, message):
    widget = hc.explore_centres()
    before = widget.get_state()
    with pytest.raises(ValueError, match=message):
        setattr(widget, name, value)
    assert widget.get_state() == before


def test_wards_measurement_comes_to_its_recurrence():
    lines = dict(
        hc.explore_centres(nj=3, nk=1, methods=["ward", "median"]).scene["sides"][0]["lines"]
    )
    assert lines["Measured"].split()[-1] == lines["Recurrence"].split()[-1] == "40"
