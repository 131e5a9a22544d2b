"""The minimum spanning tree at any size, and the trees that Prim and Kruskal make of it."""

from typing import Any

import numpy as np

from hcteach.core.arithmetic import Floats, Integers, tied, whole_number
from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.data.matrices import row_offsets, to_square
from hcteach.kernels import links
from hcteach.kernels.progress import Progress, Report
from hcteach.kernels.square import Tree
from hcteach.methods.sizes import (
    condensed_matrix,
    exact_coordinates,
    has_euclidean_points,
    is_small,
    sign_of,
)
lazy from hcteach.kernels import boruvka, prim, prim_points, union_find

_K_D_TREE_UP_TO = 10  # features; with more it rules out too little, and Prim measures fewer pairs


def spanning_edges(data: Any) -> tuple[Integers, Floats]:
    """The two objects of each edge and its proximity, in the order in which Kruskal adds them.

    >>> edges, lengths = spanning_edges("mst5")
    >>> edges.tolist(), lengths.tolist()
    ([[2, 4], [0, 3], [1, 3], [1, 2]], [0.7, 1.2, 1.8, 2.6])
    """
    dataset = as_dataset(data)
    with Progress("Spanning tree", len(dataset)) as report:
        edges, lengths = _edges(dataset, report)
    return np.sort(edges, axis=1), lengths


def kruskal_tree(data: Dataset, report: Report) -> Tree:
    """Merge along the edges, shortest first."""
    edges, lengths = _edges(data, report)
    return _merges(edges, data), lengths


def prim_tree(data: Dataset, report: Report, *, start: int) -> Tree:
    """The tie rule gives one spanning tree from any start, and cuts tied edges lowest first."""
    whole_number(start, "start", 1, len(data))
    edges, lengths = _edges(data, report)
    runs = np.concatenate([[0], np.cumsum(~tied(lengths[1:], lengths[:-1]))])
    order = np.argsort(-runs, kind="stable")[::-1]
    return _merges(edges[order], data), lengths[order]


def _merges(edges: Integers, data: Dataset) -> Integers:
    name_nodes = links.name_nodes if is_small(data) else union_find.name_nodes
    name_nodes(edges, np.arange(len(data)), np.arange(len(data)))
    return edges


def _edges(data: Dataset, report: Report) -> tuple[Integers, Floats]:
    sign = sign_of(data)
    if is_small(data):
        return _by_tie_rule(data.condensed(), sign)
    if has_euclidean_points(data):
        points, unit = exact_coordinates(data.euclidean_points("The k-d tree"))
        algorithm = boruvka if points.shape[1] <= _K_D_TREE_UP_TO else prim_points
        edges, squares = algorithm.spanning_tree(points, report)
        lengths = squares / unit**2 if data.scale.is_squared else np.sqrt(squares) / unit
    else:
        pairs = condensed_matrix(data, report)
        edges, lengths = prim.spanning_tree(pairs, sign, report)
    order = links.rising_order(lengths)
    return edges.take(order, axis=0), sign * lengths[order]


def _by_tie_rule(pairs: Floats, sign: float) -> tuple[Integers, Floats]:
    """Prim's algorithm on each edge's place in Kruskal's list, where no two are equal."""
    listed = links.rising_order(sign * pairs, despite_rounding=True)
    places = np.empty(len(pairs))
    places[listed] = np.arange(len(pairs))
    matrix = to_square(places)
    reach, newest, taken = np.full(len(matrix), np.inf), 0, []
    for _ in range(len(matrix) - 1):
        matrix[:, newest] = reach[newest] = np.inf
        newest = int(np.minimum(reach, matrix[newest], out=reach).argmin())
        taken.append(int(reach[newest]))
    chosen, offsets = listed[sorted(taken)], row_offsets(len(matrix))
    rows = np.searchsorted(offsets + np.arange(len(matrix)), chosen) - 1
    return np.column_stack([rows, chosen - offsets[rows]]), pairs[chosen]
