"""The nearest-neighbour chain as steps."""

import numpy as np
import pytest
from hypothesis import given

import hcteach as hc
from tests.kernels.cases import assert_same, shape
from tests.oracles import assert_greedy, tied_points, untied_points

reducible = pytest.mark.parametrize("method", ["single", "complete", "average", "weighted", "ward"])


@reducible
@given(untied_points)
def test_gives_the_textbook_tree_in_at_most_three_steps_per_merge(method, points):
    run = hc.trace(points, "nn_chain", linkage=method)
    assert_same(run.hierarchy, hc.trace(points, method).hierarchy)
    assert len(run.steps) <= 3 * (len(points) - 1)


@reducible
@given(tied_points)
def test_is_greedy_with_ties(method, points):
    assert_greedy(method, points, hc.cluster(points, "nn_chain", linkage=method))


def test_shows_the_chain_growing_and_its_end_merging():
    steps = hc.trace([0, 10, 17, 21], "nn_chain", linkage="single").steps
    assert [step.kind for step in steps] == ["edge"] * 3 + [
        "merge",
        "edge",
        "merge",
        "edge",
        "merge",
    ]
    assert steps[2].board.overlay.edges == ((0, 1), (1, 2), (2, 3))
    assert steps[3].board.overlay.groups == {"in the chain": (0, 1)}


def test_goes_wrong_for_centroid_linkage():
    # 1 and 2 are each other's nearest, but the centre of 3 and 4 comes nearer to 2 than 1 is.
    points = [[-10, 0], [0, 0], [9.5, 4], [9.5, -4]]
    assert hc.cluster(points, "centroid").cut(k=2).tolist() == [0, 1, 1, 1]
    assert hc.cluster(points, "nn_chain", linkage="centroid").cut(k=2).tolist() == [0, 0, 1, 1]


@given(untied_points)
def test_ends_with_a_tree_even_for_a_rule_that_inverts(points):
    tree = hc.cluster(points, "nn_chain", linkage=hc.custom_linkage(1 / 4, 1 / 4))
    assert np.array_equal(np.sort(tree.merges, axis=None), np.arange(2 * len(points) - 2))


def test_large_data_takes_the_linkages_own_path():
    points = shape("normal", 3000, 2)
    assert_same(hc.cluster(points, "nn_chain"), hc.cluster(points, "ward"))


def test_needs_a_linkage():
    with pytest.raises(ValueError, match="DIANA is not one"):
        hc.cluster("lecture5", "nn_chain", linkage="diana")
