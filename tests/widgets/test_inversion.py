import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

import hcteach as hc


@pytest.mark.parametrize(
    ("point", "inverts"), [((2, 3.6), True), ((2, 4), False), ((1.9, 3), True), ((9, -5), False)]
)
def test_the_heights_are_scipy_s(point, inverts):
    widget = hc.hunt_inversion("centroid", point)
    assert np.allclose(widget.tree.heights, linkage([(0, 0), (4, 0), point], "centroid")[:, 2])
    assert widget.inverts == inverts
    assert repr(widget).endswith("an inversion>" if inverts else "no inversion>")


def test_the_third_point_may_lie_on_another():
    assert hc.hunt_inversion(point=(4, 0)).tree.heights.tolist() == [0, 4]


@pytest.mark.parametrize("point", [(1, 2, 3), (99, 0), [5]])
def test_a_bad_point_changes_nothing(point):
    widget = hc.hunt_inversion()
    with pytest.raises(ValueError, match="x from -8 to 12"):
        widget.point = point
    assert widget.point == (3.5, 4.5)
