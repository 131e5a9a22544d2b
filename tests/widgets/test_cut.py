import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score, silhouette_samples

import hcteach as hc


def looked_up(scene, height):
    """The partition that the browser reads from the scene for a line at this height."""
    place = next(place for least, place in scene["levels"] if scene["direction"] * height >= least)
    return scene["partitions"][place]["groups"]


def test_every_cut_matches_scipy_and_scikit_learn():
    points = hc.load("blobs", n=14).points
    scene, Z = hc.explore_cut(points, "ward").scene, linkage(points, "ward")
    for k in range(2, 14):
        shown, expected = scene["partitions"][k - 1], fcluster(Z, k, "maxclust")
        scores, groups = silhouette_samples(points, expected), np.array(shown["groups"])
        assert adjusted_rand_score(groups, expected) == 1
        assert shown["silhouette"] == f"{scores.mean():.3f}"
        assert shown["silhouettes"] == [f"{scores[groups == g].mean():z.2f}" for g in range(k)]
    assert [scene["partitions"][k - 1]["silhouette"] for k in (1, 14)] == [None, None]
    assert scene["correlation"] == f"{cophenet(Z, pdist(points))[0]:.3f}"


@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=3, max_size=8),
    st.sampled_from(
        [*hc.METHODS, hc.METHODS["bisecting"].with_options(split="size"), hc.flexible(-0.5)]
    ),
)
def test_the_browser_finds_the_library_s_cut_at_any_height(points, method):
    widget = hc.explore_cut(points, method)
    for height in {-1, *(h * factor for h in widget.tree.heights for factor in (0.99, 1, 1.01))}:
        assert looked_up(widget.scene, height) == widget.tree.cut(height=height).tolist()


def test_a_line_on_similarities_keeps_what_is_more_alike():
    widget = hc.explore_cut("similarity5", height=0.8)
    assert looked_up(widget.scene, 0.8) == widget.clusters.tolist() == [0, 0, 1, 2, 2]


def test_k_and_height_follow_each_other():
    widget = hc.explore_cut("lecture5", "single", height=3)
    assert (widget.k, widget.height) == (3, 3)
    widget.k = 2
    assert (widget.members, widget.height) == ([["1", "2"], ["3", "4", "5"]], 4.5)


def test_a_k_that_no_line_gives_has_no_height():
    widget = hc.explore_cut([0, 1, 2, 3], "single", k=3)
    assert (widget.k, widget.height) == (3, None)


def test_new_data_keeps_k_where_it_can_and_forgets_flips():
    widget = hc.explore_cut("blobs", k=4)
    widget.flipped = [20]
    widget.data = "lecture5"
    assert (widget.k, widget.flipped) == (4, [])
    widget.data = [0, 1, 5]
    assert widget.k == 3


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("k", 6, "from 1 to 5"),
        ("k", 2.5, "whole number"),
        ("height", "high", "must be a number"),
        ("flipped", [4], "from 0 to 3"),
        ("method", "ward_p", "needs coordinates"),
        ("data", [1], "from 2 to 2,000 objects"),
        ("data", np.arange(2001), "from 2 to 2,000 objects"),
    ],
)
def test_a_bad_setting_changes_nothing(name, value, message):
    widget = hc.explore_cut("lecture5", k=3)
    before = widget.get_state()
    with pytest.raises(ValueError, match=message):
        setattr(widget, name, value)
    assert widget.get_state() == before
    assert (
        repr(widget) == "<Cut: UPGMA (average) on 5 objects, cut into 3 clusters of sizes 2, 1, 2>"
    )


def test_large_data_offers_the_upper_cuts_and_says_so():
    widget = hc.explore_cut(hc.load("noise", n=250), k=50)
    assert len(widget.scene["partitions"]) == 50
    with pytest.raises(ValueError, match=r"shows up to 50.*tree.cut\(k=51\)"):
        widget.k = 51
