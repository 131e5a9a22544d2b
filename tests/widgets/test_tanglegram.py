from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import hcteach as hc
from hcteach.widgets.tanglegram import crossings, in_order, untangled

seeds = st.integers(0, 10_000)


def two_trees(seed, n=7):
    points = np.random.default_rng(seed).random((n, 2))
    return hc.cluster(points, "single"), hc.cluster(points[::-1], "complete")


def every_order(tree):
    orders = [[[leaf]] for leaf in range(len(tree))]
    for left, right in tree.merges:
        pairs = [(a, b) for a in orders[left] for b in orders[right]]
        orders.append([a + b for a, b in pairs] + [b + a for a, b in pairs])
    return orders[-1]


def crossings_by_definition(first, second):
    return sum(second.index(a) > second.index(b) for a, b in combinations(first, 2))


@given(seeds)
def test_both_orders_are_flips_and_no_flip_of_the_second_tree_does_better(seed):
    one, other = two_trees(seed)
    first, second = untangled(one, other)
    assert first.tolist() in every_order(one)
    assert second.tolist() in every_order(other)
    fewest = min(crossings_by_definition(first.tolist(), order) for order in every_order(other))
    assert crossings(first, second) == fewest


def test_equal_trees_have_no_crossings():
    trees = [hc.cluster("lecture5", method) for method in ("single", "ward")]
    assert crossings(*untangled(*trees)) == 0


@given(seeds)
def test_a_tree_put_in_order_is_the_same_tree(seed):
    one, other = two_trees(seed)
    order = untangled(one, other)[1]
    drawn = in_order(other, order)
    assert [drawn.labels[leaf] for leaf in drawn.leaf_order] == [other.labels[i] for i in order]
    assert np.array_equal(drawn.cophenetic(), other.cophenetic()[np.ix_(order, order)])
