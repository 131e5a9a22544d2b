import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.cluster.hierarchy import cophenet, dendrogram, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import silhouette_score

import hcteach as hc
from hcteach.views.figures.axes import png
from hcteach.views.truncation import top_of

POINTS = np.random.default_rng(0).normal(size=(1200, 3))
Z = linkage(POINTS, "ward")
TREE = hc.Hierarchy.from_scipy(Z)


@pytest.fixture
def ax():
    return Figure(figsize=(9, 4), layout="constrained").subplots()


def chain(count):
    """The deepest tree that there is."""
    merges = np.c_[np.r_[0, count : 2 * count - 2], 1:count]
    return hc.Hierarchy(merges, np.arange(1.0, count))


def test_a_large_tree_is_truncated_to_scipys_clusters(ax):
    labels = [text.get_text() for text in hc.plot_dendrogram(TREE, ax, k=3).get_xticklabels()]
    assert sorted(labels) == sorted(dendrogram(Z, 40, "lastp", no_plot=True)["ivl"])
    assert len({tuple(colour) for colour in ax.collections[1].get_facecolor()}) == 3


def test_the_top_keeps_the_order_and_the_heights_of_the_whole():
    top = top_of(TREE, 25)
    assert list(dict.fromkeys(top.leaf_of[TREE.leaf_order])) == top.tree.leaf_order.tolist()
    heights = squareform(cophenet(Z))
    some = [np.flatnonzero(top.leaf_of == leaf) for leaf in range(25)]
    firsts = [members[0] for members in some]
    assert top.tree.cophenetic() == pytest.approx(heights[np.ix_(firsts, firsts)])
    assert top.heights == pytest.approx([heights[np.ix_(m, m)].max() for m in some])
    assert (top.shared(TREE.cut(26)) == -1).sum() == 1


def test_a_million_leaves_draw(ax):
    labels = hc.plot_dendrogram(chain(10**6), ax, k=2).get_xticklabels()
    assert (labels[0].get_text(), labels[-1].get_text()) == ("(999,961)", "1000000")


def test_a_deep_tree_can_be_drawn_whole(ax):
    links = hc.plot_dendrogram(chain(5000), ax, leaves=5000).collections[0]
    assert len(links.get_segments()) == 2 * 4999


def test_a_large_cophenetic_matrix_is_sampled(ax):
    rows = np.linspace(0, 1199, 1000).round().astype(int)
    shown = hc.plot_matrix(TREE, ax).images[0].get_array()
    assert np.allclose(shown, squareform(cophenet(Z))[np.ix_(rows, rows)])


def test_the_heat_map_follows_the_leaves(ax):
    data = hc.Dataset.from_points([[0, 1], [8, 5], [1, 1], [7, 1]], ["$a_1", r"$\b$", "c", "d"])
    assert hc.plot_heatmap(data, hc.cluster(data, "single"), ax, k=2) is ax
    assert [text.get_text() for text in ax.get_xticklabels()] == ["$a_1", "c", r"$\b$", "d"]
    assert ax.images[0].get_array().tolist() == [[-4, -3, 4, 3], [-1, -1, 3, -1]]
    assert png(ax.figure).startswith(b"\x89PNG")


def test_the_heat_map_of_a_matrix_is_the_matrix_in_order(ax):
    data = hc.load("similarity5")
    shown = hc.plot_heatmap(data, hc.cluster(data), ax).images[0].get_array()
    assert shown[0].tolist() == [1, 0.9, 0.65, 0.2, 0.1]


def test_the_choice_of_k_shows_each_gap_and_silhouette(ax):
    hc.plot_choice_of_k(POINTS, TREE, ax, max_k=4)
    ends = [(bar.get_y(), bar.get_y() + bar.get_height()) for bar in ax.patches]
    assert np.allclose(ends, [(Z[-k, 2], Z[1 - k, 2]) for k in (2, 3, 4)])
    scores = [silhouette_score(POINTS, TREE.cut(k)) for k in (2, 3, 4)]
    assert ax.figure.axes[1].lines[0].get_ydata() == pytest.approx(scores)


@pytest.mark.parametrize("plot", [hc.plot_heatmap, hc.plot_choice_of_k])
def test_the_tree_of_other_data_is_refused(plot, ax):
    data = hc.Dataset.from_points([0, 1, 5], "abc")
    with pytest.raises(ValueError, match="labels differ"):
        plot(data, hc.cluster(data.subset([2, 1, 0])), ax)


@pytest.mark.parametrize("name", ["lecture5", "similarity5"])
@pytest.mark.parametrize("methods", [("single", "complete"), ("complete", "single")])
def test_a_shared_axis_has_room_for_the_taller_tree(name, methods, ax):
    axes = Figure().subplots(1, 2, sharey=True)
    for method, shared in zip(methods, axes, strict=True):
        hc.plot_dendrogram(hc.cluster(name, method), shared)
    assert axes[0].get_ylim() == hc.plot_dendrogram(hc.cluster(name, "complete"), ax).get_ylim()
