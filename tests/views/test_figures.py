import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import hcteach as hc
from hcteach.views.figures.axes import png
from hcteach.views.layout import Layout, cut_height, plane


@pytest.fixture
def ax():
    return Figure(figsize=(9, 4)).subplots()


def test_an_inversion_is_drawn_below_its_child_and_marked(ax):
    tree = hc.cluster("inversion4", "centroid")
    assert hc.plot_dendrogram(tree, ax) is ax
    assert Layout(tree).links[2, :, 1] == pytest.approx([1.2, 1.575, 1.575, 2.0])
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["inversion"]
    assert ax.get_ylabel() == "squared distance"


def test_a_cut_line_is_drawn_only_where_one_gives_the_cut():
    assert cut_height(hc.cluster("lecture5", "complete"), 2) == 7.5
    assert cut_height(hc.cluster("inversion4", "centroid"), 2) is None
    assert cut_height(hc.cluster([0, 1, 2], "single"), 2) is None


def test_twelve_clusters_differ_and_match_between_tree_and_scatter(ax):
    points = np.add.outer(np.arange(12) * 10, [0, 1]).ravel()
    tree = hc.cluster(points, "single")
    leaves = [line for line in hc.plot_dendrogram(tree, ax, k=12).lines if line.get_ls() == "None"]
    dots = hc.plot_clusters(points, tree.cut(k=12), Figure().subplots()).collections
    colours = [to_hex(line.get_color()) for line in leaves]
    assert len(set(colours)) == 12
    assert colours == [to_hex(group.get_facecolor()[0]) for group in dots]


def test_links_between_duplicates_lie_above_the_axis(ax):
    assert hc.plot_dendrogram(hc.cluster([0, 0, 5]), ax).get_ylim()[0] < 0


def test_a_matrix_is_mapped_faithfully_when_it_can_be():
    distances = hc.load("blobs", n=8).distances()
    xy = plane(hc.Dataset.from_distances(distances)).xy
    np.testing.assert_allclose(hc.Dataset.from_points(xy).distances(), distances, atol=1e-9)


def test_labels_stay_text_and_no_global_style_changes():
    style = dict(matplotlib.rcParams)
    data = hc.Dataset.from_points([0, 1, 3, 9], ["$a_1", r"$\frac$", "<b>x</b>", "50%"])
    tree, figure = hc.cluster(data), Figure()
    axes = iter(figure.subplots(5))
    hc.plot_dendrogram(tree, next(axes))
    hc.plot_clusters(data, data.labels, next(axes))
    hc.plot_nested(data, tree, next(axes))
    hc.plot_spanning_tree(data, next(axes), k=2)
    hc.plot_matrix(tree, next(axes))
    assert png(figure).startswith(b"\x89PNG")
    assert dict(matplotlib.rcParams) == style
