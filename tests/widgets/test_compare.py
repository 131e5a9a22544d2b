import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score, silhouette_score

import hcteach as hc


def test_each_side_matches_scipy_on_the_data_with_its_added_points():
    names = ["single", "complete", "ward"]
    widget = hc.compare("blobs", names, k=4, noise=9, bridge=3, outliers=2)
    points = widget.shown.points
    assert len(points) == 44
    expected = [fcluster(linkage(points, name), 4, "maxclust") for name in names]
    for side, clusters, numbers in zip(
        widget.scene["sides"], widget.clusters, expected, strict=True
    ):
        assert side["groups"] == clusters.tolist()
        assert adjusted_rand_score(clusters, numbers) == 1
        assert side["silhouette"] == f"{silhouette_score(points, numbers):.3f}"
    widget.pair = (1, 2)
    assert widget.scene["tangle"]["rand"] == f"{adjusted_rand_score(*expected[1:]):.3f}"


def test_k_starts_at_the_number_of_known_groups():
    assert [hc.compare(name).k for name in ("blobs", "bridge", "outliers", "cities")] == [
        3,
        2,
        2,
        2,
    ]


def test_new_data_starts_without_added_points():
    widget = hc.compare("blobs", k=9, noise=5)
    widget.data = "lecture5"
    assert (widget.k, widget.noise, len(widget.shown)) == (2, 0, 5)


def test_k_falls_when_the_added_points_that_it_needed_go():
    widget = hc.compare([0, 1, 5], k=6, noise=5)
    widget.noise = 1
    assert widget.k == 4


def test_a_method_of_one_s_own_survives_changes_beside_it():
    mine = hc.flexible(-0.5)
    widget = hc.compare("cities", [mine, "single", "ward"])
    widget.pair = (0, 2)
    widget.choose_method(1, None)
    widget.choose_method(1, "diana")
    assert (widget.methods, widget.pair) == ((mine, hc.METHODS["diana"]), (0, 1))


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("methods", "single", "list of 2 to 8 methods"),
        ("methods", ["single", "wart"], "Did you mean 'ward'"),
        ("methods", ["single", "bisecting"], "needs coordinates"),
        ("noise", 3, "only a matrix"),
        ("outliers", -1, "from 0 to 8"),
        ("k", 6, "from 1 to 5"),
        ("pair", (0, 2), "two places in methods"),
        ("data", np.arange(501), "from 2 to 500 objects"),
    ],
)
def test_a_bad_setting_changes_nothing(name, value, message):
    widget = hc.compare("lecture5")
    before = widget.get_state(), repr(widget)
    with pytest.raises(ValueError, match=message):
        setattr(widget, name, value)
    assert (widget.get_state(), repr(widget)) == before


def test_the_tanglegram_keeps_its_pair_when_another_method_goes():
    widget = hc.compare("blobs", ["single", "complete", "average", "ward"])
    widget.pair = (2, 3)
    widget.choose_method(0, None)
    assert [widget.methods[place].name for place in widget.pair] == ["average", "ward"]
