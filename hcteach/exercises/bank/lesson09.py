"""Lesson 09: minimum spanning trees."""

from collections.abc import Callable

import numpy as np

from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct, Finding
from hcteach.exercises.kinds.samples import EXAMPLE, Rows
from hcteach.exercises.kinds.written import Written
from hcteach.exercises.plain import Plain
from hcteach.exercises.tie_breaks import every_run, valid_run
from hcteach.steps import as_option

lesson = Lesson(9)
register = lesson.register

GROW = "Tell Prim from Kruskal, and code both"
CONNECT = "Read single linkage from a spanning tree"


def _grows(method: str) -> Callable[[list[list[int]], Rows], bool]:
    def accepts(edges: list[list[int]], D: Rows) -> bool:
        picks = [as_option([a], [b]) for a, b in edges]
        data = Dataset.from_distances(D).in_floats()
        return len(picks) == len(D) - 1 and valid_run(method, data, picks) is not None

    return accepts


def _edges(output: Plain) -> list[list[int]]:
    return [samples.index_set(edge) for edge in output]


@lesson.add("prim-code", "Prim's algorithm", GROW)
def _(dice: Dice) -> Coding:
    return Coding(
        "Grow a minimum spanning tree from object 0. Every two objects are joined by an edge, "
        "whose length may be 0. Any way of breaking ties is right.",
        model='''
        def prim(D):
            """The edges (i, j) of the tree, in the order in which they are added."""
            tree, edges = [0], []
            while len(tree) < len(D):
                leaving = [(i, j) for i in tree for j in range(len(D)) if j not in tree]
                i, j = min(leaving, key=lambda edge: D[edge])
                edges.append((i, j))
                tree.append(j)
            return edges
        ''',
        inputs=[
            {"D": D} for D in (EXAMPLE, [[0, 1, 0], [1, 0, 2], [0, 2, 0]], *samples.matrices(dice))
        ],
        tidy=_edges,
        accepts=_grows("prim"),
        bugs={
            "prim-newest-vertex": {"for i in tree": "for i in tree[-1:]"},
            "path-for-edge": {"tree.append(j)": "tree.append(j)\n        D[j] += D[i, j]"},
            "prim-kruskal-confused": {"return edges": "return sorted(edges, key=lambda e: D[e])"},
            "zero-as-missing": {"D[edge]": 'D[edge] or float("inf")'},
        },
        hints=[
            "Keep a list of the objects that are in the tree so far.",
            "The candidates are all the edges with one end in the tree and the other outside.",
            "Take the shortest candidate, record it, and add its outer end to the list.",
        ],
        solution="This looks at every leaving edge afresh, which takes O(N³) in all. Keeping each "
        "outside object's distance to the tree, and updating it after each step, brings that to "
        "O(N²).",
    )


@lesson.add("kruskal-code", "Kruskal's algorithm", GROW)
def _(dice: Dice) -> Coding:
    return Coding(
        "Build a minimum spanning tree by taking the edges from the shortest up. Objects are "
        "numbered from 0, and any way of breaking ties is right.",
        model='''
        from itertools import combinations


        def kruskal(D):
            """The edges (i, j) of the tree, in the order in which they are added."""
            group, edges = list(range(len(D))), []
            for i, j in sorted(combinations(range(len(D)), 2), key=lambda edge: D[edge]):
                if group[i] != group[j]:
                    edges.append((i, j))
                    group = [group[i] if g == group[j] else g for g in group]
            return edges
        ''',
        inputs=[{"D": D} for D in (EXAMPLE, *samples.matrices(dice))],
        tidy=_edges,
        accepts=_grows("kruskal"),
        bugs={
            "kruskal-cycle": {"group[i] != group[j]": "len(edges) < len(D) - 1"},
            "seen-for-connected": {"group[i] != group[j]": "not {i, j} <= set(sum(edges, ()))"},
        },
        hints=[
            "Sort all the pairs by their distance, and go through them once.",
            "An edge closes a cycle exactly when its ends are in the same tree already.",
            "Give each object a group number. On adding an edge, renumber one whole group.",
        ],
        solution="The groups are single linkage's clusters, and each edge that is added is one of "
        "its merges.",
    )


@lesson.add("prim-order-construct", "Prim against Kruskal", GROW)
def _(dice: Dice) -> Construct:
    labels, order = "ABCDE", [0, *dice.shuffled(range(1, 5))]
    places = np.cumsum([0, 4, 3, 2, 1])[np.argsort(order)].tolist()

    def goal(data: Dataset) -> Finding:
        prim, kruskal = (
            next(every_run(method, data))[: len(data) - 1] for method in ("prim", "kruskal")
        )
        grown, taken = ([step.choice for step in run] for run in (prim, kruskal))
        text = " ".join(
            f"{name} adds {', '.join('-'.join(map(data.name, edge)) for edge in edges)}."
            for name, edges in (("Prim", grown), ("Kruskal", taken))
        )
        if any(step.is_tie for step in prim + kruskal):
            return Finding(0, f"{text} But there is a tie, so the order could be another.")
        if grown != taken[::-1]:
            return Finding(0, f"{text} These are not each other's reverse.")
        if list(dict.fromkeys(i for edge in grown for (i,) in edge)) != order:
            return Finding(0.5, f"{text} But Prim reaches the objects in another order.")
        return Finding(1, text)

    return Construct(
        f"Invent distances on which Prim, started at A, reaches the objects in the order "
        f"{', '.join(labels[i] for i in order)}, and Kruskal adds the same edges in exactly the "
        "opposite order. No tie may offer another order.",
        labels=labels,
        goal=goal,
        model=[[abs(a - b) for b in places[:row]] for row, a in enumerate(places) if row],
        hints=[
            "Kruskal goes from short to long. What does that say about Prim's edges?",
            "Prim takes a long edge first only if the shorter ones are out of its reach.",
            "Put the objects along a path, in the given order, with ever shorter steps.",
        ],
        solution="Lay the objects on a line in the given order, with shrinking gaps. Prim has to "
        "walk along it from A, and Kruskal starts at the far end. The tree is the same.",
    )


@lesson.add("mst-single-proof", "Kruskal is single linkage", CONNECT)
def _() -> Written:
    return Written(
        "Assume that all the distances differ. Show that Kruskal's algorithm makes the merges of "
        "single linkage, at the same heights. Deduce that removing the k - 1 longest edges of the "
        "minimum spanning tree leaves single linkage's k clusters.",
        model=[
            "The claim is that after each step Kruskal's trees are single linkage's clusters. At "
            "the start both are the single objects.",
            "Suppose that they agree. An edge closes a cycle exactly when its ends are in one "
            "tree, and such an edge stays inside one tree ever after. So Kruskal next adds the "
            "shortest edge between two different trees.",
            "Single linkage takes the minimum, over pairs of clusters, of the shortest distance "
            "between them. That is the shortest distance between objects of different clusters: "
            "the same edge. So both join the same two groups, and the height is the edge's length.",
            "Kruskal adds its N - 1 edges in rising order. Removing the k - 1 longest leaves the "
            "first N - k, whose trees are the clusters after N - k merges. There are k of them.",
        ],
        rubric=[
            (1, "Sets up an induction in which the trees are the clusters."),
            (1, "Shows that Kruskal adds the shortest edge between different trees."),
            (2, "Shows that this edge is single linkage's next merge, with its height."),
            (1, "Uses the rising order to conclude about the k - 1 longest edges."),
        ],
        hints=[
            "What do Kruskal's partial trees correspond to?",
            "Describe the next edge that Kruskal adds without the word cycle.",
            "A minimum of minima is the minimum over everything.",
        ],
    )


@lesson.add("prim-quiz", "Prim's next edge", GROW)
def _(dice: Dice) -> Concept:
    a, b, c, d, e = dice.sample("ABCDEFG", 5)
    far, first, right, newest = sorted(dice.sample(range(1, 10), 4))
    lengths = {f"{a}-{c}": right, f"{b}-{d}": newest, f"{d}-{e}": far}
    return Concept(
        dice,
        f"Prim started at {a} and has added the edge {a}-{b}, of length {first}. The shortest "
        "edges left are "
        f"{', '.join(f'{edge} ({lengths[edge]})' for edge in sorted(lengths))}. Which "
        "does it add now?",
        right=(f"{a}-{c}", "It is the shortest edge with exactly one end in the tree."),
        wrong=[
            (
                f"{b}-{d}",
                "That is the best edge from the newest object, but the older one still counts.",
                "prim-newest-vertex",
            ),
            (
                f"{d}-{e}",
                "That is the shortest edge left, but it does not touch the tree.",
                "prim-kruskal-confused",
            ),
            (
                f"{a}-{c} and {b}-{d}",
                "Prim adds one edge and looks again, since the new object may offer a shorter one.",
            ),
        ],
        hint="Which of these edges have one end in the tree and one outside?",
    )


@lesson.add("kruskal-quiz", "Kruskal's next edge", GROW)
def _(dice: Dice) -> Concept:
    a, b, c, d, e, f = dice.shuffled("ABCDEF")
    cycle, right, fresh = sorted(dice.sample(range(4, 15), 3))
    lengths = {f"{a}-{c}": cycle, f"{c}-{d}": right, f"{e}-{f}": fresh}
    return Concept(
        dice,
        f"Kruskal has added {a}-{b}, {d}-{e} and {b}-{c}. The shortest edges left are "
        f"{', '.join(f'{edge} ({lengths[edge]})' for edge in sorted(lengths))}. Which does it add "
        "now?",
        right=(f"{c}-{d}", "It is the shortest edge between two different trees."),
        wrong=[
            (f"{a}-{c}", f"Its ends are connected already, through {b}.", "kruskal-cycle"),
            (
                f"{e}-{f}",
                "An edge need not bring in a new object. Joining two trees closes no cycle.",
                "seen-for-connected",
            ),
            (
                f"{a}-{c}, dropping {b}-{c}",
                "No edge is ever taken out. Those added earlier are shorter anyway.",
                "steps-undone",
            ),
        ],
        hint="Draw the edges that are there already, and see which objects they connect.",
    )


@lesson.add("mst-cut-quiz", "Clusters from a spanning tree", CONNECT)
def _(dice: Dice) -> Concept:
    k = dice.integer(3, 7)
    return Concept(
        dice,
        f"You have the minimum spanning tree of 50 points. How do you get {k} clusters from it, "
        "and whose clusters are they?",
        right=(
            f"Remove the {k - 1} longest edges: single linkage's.",
            "Each removal adds one piece, and undoes the last of Kruskal's merges that is left.",
        ),
        wrong=[
            (
                f"Remove the {k} longest edges: single linkage's.",
                "The tree is one piece before any edge is removed.",
                "cut-off-by-one",
            ),
            (
                f"Remove the {k - 1} longest edges: complete linkage's.",
                "Each edge of the tree is the shortest link between the two sides, not the "
                "longest.",
                "single-complete-confused",
            ),
            (
                f"Remove Prim's last {k - 1} edges: single linkage's.",
                "Prim's order depends on its start, so its last edges need not be the longest.",
                "prim-kruskal-confused",
            ),
        ],
        hint="Run Kruskal backwards. How many pieces are there after each removal?",
    )
