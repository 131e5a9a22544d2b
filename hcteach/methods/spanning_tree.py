"""Single linkage by way of a minimum spanning tree: Prim with edge cutting, and Kruskal."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from hcteach.core.arithmetic import Numbers, show, whole_number
from hcteach.data.dataset import Cluster, Dataset
from hcteach.methods.agglomeration import merged
from hcteach.methods.division import divided
from hcteach.steps import (
    Board,
    Choose,
    Decision,
    Heading,
    Join,
    Method,
    Option,
    Overlay,
    Quantity,
    Step,
    Table,
    Working,
    as_option,
)

type Edge = tuple[int, int]

_EDGES_AHEAD = 6  # rows of Kruskal's sorted list shown from the next usable edge on
_SKIPPED_NAMED = 4


def prim(data: Dataset, choose: Choose, *, start: int = 1) -> Iterator[Step]:
    """Grow a tree from object number ``start`` (from 1), then cut its edges, longest first."""
    matrix, objects = data.working_matrix(), _singletons(data)
    everything = (tuple(range(len(data))),)
    inside = [whole_number(start, "start", 1, len(data)) - 1]
    edges: tuple[Edge, ...] = ()
    while len(inside) < len(data):
        in_tree = np.isin(everything[0], inside)
        leaves_tree = in_tree[:, None] != in_tree
        decision = Decision.among_pairs(
            "Which edge joins the tree?", objects, matrix, leaves_tree, data.scale.is_similarity
        )
        (i,), (j,) = choice = choose(decision)
        edges += ((i, j) if in_tree[i] else (j, i),)
        explain = partial(_growth_board, data, matrix, tuple(inside), edges)
        yield Step("edge", decision, choice, everything, explain)
        inside.append(edges[-1][1])
    yield from _cut_edges(data, matrix, edges, choose)


def _cut_edges(
    data: Dataset, matrix: Numbers, edges: tuple[Edge, ...], choose: Choose
) -> Iterator[Step]:
    clusters: tuple[Cluster, ...] = (tuple(range(len(data))),)
    while edges:
        lengths = {_as_option(edge): matrix.item(edge) for edge in edges}
        decision = Decision.among("Which edge is cut?", lengths, not data.scale.is_similarity)
        choice = choose(decision)
        cut = edges[list(lengths).index(choice)]
        remaining = tuple(edge for edge in edges if edge != cut)
        halves = as_option(*(_reachable(end, remaining) for end in cut))
        clusters, join = divided(clusters, halves), Join(halves[0], halves[1], lengths[choice])
        explain = partial(_cut_board, data, matrix, edges, cut, join)
        yield Step("split", decision, choice, clusters, explain, join)
        edges = remaining


def _reachable(start: int, edges: tuple[Edge, ...]) -> set[int]:
    """The objects connected to ``start``, given edges as (parent, child) in order of growth."""
    top = start
    for parent, child in reversed(edges):
        if child == top:
            top = parent
    reached = {top}
    for parent, child in edges:
        if parent in reached:
            reached.add(child)
    return reached


def kruskal(data: Dataset, choose: Choose) -> Iterator[Step]:
    """Add the shortest edge that closes no cycle, until one tree is left."""
    matrix, objects = data.working_matrix(), _singletons(data)
    pairs = np.column_stack(np.triu_indices(len(data), 1))
    lengths = data.scale.as_distance(matrix[tuple(pairs.T)].astype(float))
    by_length = pairs[np.argsort(lengths, kind="stable")]
    clusters, tree_of = objects, np.arange(len(data))
    edges: tuple[Edge, ...] = ()
    while len(clusters) > 1:
        no_cycle = tree_of[:, None] != tree_of
        decision = Decision.among_pairs(
            "Which edge is added?", objects, matrix, no_cycle, data.scale.is_similarity
        )
        (i,), (j,) = choice = choose(decision)
        rows = sorted(next(r for r, c in enumerate(clusters) if end in c) for end in (i, j))
        join = Join(clusters[rows[0]], clusters[rows[1]], matrix.item(i, j))
        clusters, edges = merged(clusters, *rows), (*edges, (i, j))
        explain = partial(_kruskal_board, data, matrix, by_length, tree_of, decision, edges, join)
        yield Step("edge", decision, choice, clusters, explain, join)
        tree_of = np.where(tree_of == tree_of[j], tree_of[i], tree_of)


def _singletons(data: Dataset) -> tuple[Cluster, ...]:
    return tuple((i,) for i in range(len(data)))


def _as_option(edge: Edge) -> Option:
    return as_option(edge[:1], edge[1:])


def _heading(data: Dataset, edge: Edge) -> Heading:
    return Heading("–".join(data.labels[end] for end in sorted(edge)), _as_option(edge))


def _edge_at(data: Dataset, matrix: Numbers, edge: Edge) -> str:
    return f"the edge {_heading(data, edge).text} ({show(matrix.item(edge))})"


def _growth_board(
    data: Dataset, matrix: Numbers, inside: Cluster, edges: tuple[Edge, ...]
) -> Board:
    outside = sorted(set(range(len(data))) - set(inside))
    newest = frozenset((row, len(inside) - 1) for row in range(len(outside)) if len(inside) > 1)
    table = Table(
        "Edges from the tree (columns) to the rest",
        tuple(Heading.of(data, (i,)) for i in outside),
        tuple(Heading.of(data, (i,)) for i in inside),
        matrix[np.ix_(outside, inside)],
        changed=newest,
    )
    newcomer = edges[-1][1]
    tree = tuple(sorted((*inside, newcomer)))
    return Board(
        table,
        f"Add {_edge_at(data, matrix, edges[-1])}, which brings in {data.labels[newcomer]}.",
        tuple(_ways_in(data, table, matrix[outside, newcomer], (newcomer,), tree)),
        Overlay(
            groups={"in the tree": tree},
            edges=edges,
            readouts={"total": sum(map(matrix.item, edges))},
        ),
    )


def _ways_in(
    data: Dataset, table: Table, to_newcomer: Numbers, newcomer: Cluster, tree: Cluster
) -> Iterator[Working]:
    """Each outside object's best edge to the tree: the one it had, or that to the newcomer."""
    best = max if data.scale.is_similarity else min
    columns = data.scale.as_distance(table.cells.astype(float)).argmin(axis=1).tolist()
    for row, (heading, new) in enumerate(zip(table.rows, to_newcomer.tolist(), strict=True)):
        if (other := heading.clusters[0]) != newcomer:
            old = Quantity(table.cells.item(row, columns[row]), (row, columns[row]))
            terms = (f"{best.__name__}(", old, ", ", Quantity(new), ")")
            name = f"{data.scale.symbol}({heading.text}, tree)"
            yield Working(name, terms, best(old.value, new), tuple(sorted((other, tree))))


def _cut_board(
    data: Dataset, matrix: Numbers, edges: tuple[Edge, ...], cut: Edge, join: Join
) -> Board:
    rows = [(_heading(data, edge), [matrix.item(edge)]) for edge in edges]
    return Board(
        Table.listing("Edges of the spanning tree", [data.scale.name], rows),
        f"Cut {_edge_at(data, matrix, cut)}, which parts {data.name(join.left)} from "
        f"{data.name(join.right)}.",
        overlay=Overlay(edges=tuple(e for e in edges if e != cut), dropped_edges=(cut,)),
    )


def _kruskal_board(
    data: Dataset,
    matrix: Numbers,
    by_length: Numbers,
    tree_of: Numbers,
    decision: Decision,
    edges: tuple[Edge, ...],
    join: Join,
) -> Board:
    """The sorted list from just after the previous edge, so that skipped edges are seen."""
    first_usable = int((tree_of[by_length[:, 0]] != tree_of[by_length[:, 1]]).argmax())
    passed = by_length[max(0, first_usable - _SKIPPED_NAMED) : first_usable].tolist()
    skipped: list[Edge] = []
    for i, j in passed:
        skipped = [] if (i, j) in edges else [*skipped, (i, j)]
    ahead = [(i, j) for i, j in by_length[first_usable : first_usable + _EDGES_AHEAD].tolist()]
    tied_best = [(i, j) for (i,), (j,) in decision.best[:_EDGES_AHEAD]]
    listed = [e for e in dict.fromkeys(skipped + ahead + tied_best) if e not in edges[:-1]]
    rows = [(_heading(data, edge), [matrix.item(edge)]) for edge in listed]
    says = (
        f"Add {_edge_at(data, matrix, edges[-1])}, which joins {data.name(join.left)} and "
        f"{data.name(join.right)}."
    )
    if skipped:
        names = ", ".join(_heading(data, edge).text for edge in skipped)
        says = f"Skip {names}, which would close a cycle. {says}"
    return Board(
        Table.listing("The next edges in the sorted list", [data.scale.name], rows),
        says,
        overlay=Overlay(
            edges=edges,
            dropped_edges=tuple(skipped),
            readouts={"total": sum(map(matrix.item, edges))},
        ),
    )


def _prim_preface(data: Dataset) -> Iterator[str]:
    yield (
        f"{data.scale.symbol}(i, tree) is object i's best edge into the tree: the one that it had, "
        "or its edge to the object that has just joined."
    )


PRIM = Method(
    "prim",
    "Prim",
    "Grow a spanning tree by the shortest edge that leaves it, then cut its edges, longest first.",
    prim,
    preface=_prim_preface,
)
KRUSKAL = Method(
    "kruskal",
    "Kruskal",
    "Take the edges from the shortest up, skipping any that closes a cycle.",
    kruskal,
)
