"""Lesson 00: what a hierarchy is, and how to read one."""

from collections.abc import Iterator
from itertools import combinations

from hcteach.core.arithmetic import show
from hcteach.data.dataset import Dataset
from hcteach.data.scale import DISTANCE
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct
from hcteach.exercises.kinds.derive import Derive
from hcteach.exercises.kinds.goals import gives_tree
from hcteach.exercises.kinds.samples import EXAMPLE, Rows
from hcteach.exercises.plain import Plain
from hcteach.steps import hierarchy_from_joins
from hcteach.views.document import Drawing

lesson = Lesson(0)
register = lesson.register

READ = "Read and cut a dendrogram"
BUILD = "Say how a hierarchy is built"


@lesson.add("counting-derive", "Count the parts of a hierarchy", BUILD)
def _() -> Derive:
    return Derive(
        "N objects are merged bottom-up, two clusters at a time. How many distances are needed at "
        "the start (pairs)? How many merges have been made when k clusters are left (merges)? How "
        "many clusters does the finished tree hold, counting the leaves and the root (nodes)?",
        variables={"N": (5, 6, 7, 10, 31), "k": (1, 2, 3, 5)},
        answer={"pairs": "N * (N - 1) / 2", "merges": "N - k", "nodes": "2 * N - 1"},
        mistakes={
            "pairs-counted-twice": {"pairs": "N * (N - 1)"},
            "cut-off-by-one": {"merges": "N - k + 1"},
            "single-objects-lost": {"nodes": "N - 1"},
        },
        hints=[
            "Draw a tree on four objects and count each thing.",
            "The matrix is symmetric, with zeros on its diagonal. A merge leaves one cluster "
            "fewer.",
            "Each merge makes one new node, and merging goes on until k = 1.",
        ],
        solution="Each object has N - 1 partners, and that counts every pair twice. Each merge "
        "lowers the number of clusters by one, so going from N to k takes N - k. The finished tree "
        "has the N objects and a node for each of its N - 1 merges.",
    )


def _is_closest(pair: list[int], D: Rows) -> bool:
    i, j = pair
    return 0 <= i < j and D[i][j] == min(D[a][b] for a, b in combinations(range(len(D)), 2))


@lesson.add("closest-pair-code", "Find the closest pair", BUILD)
def _(dice: Dice) -> Coding:
    return Coding(
        "Write the step with which every bottom-up method starts. Objects are numbered from 0. "
        "If several pairs are equally close, any of them is right.",
        model='''
        def closest_pair(D):
            """The numbers (i, j) of the two different objects that are closest in the matrix D."""
            pairs = [(i, j) for i in range(len(D)) for j in range(len(D)) if i < j]
            return min(pairs, key=lambda pair: D[pair])
        ''',
        inputs=[{"D": D} for D in (EXAMPLE, *samples.matrices(dice))],
        tidy=samples.index_set,
        accepts=_is_closest,
        bugs={
            "diagonal-included": {"i < j": "i <= j"},
            "farthest-pair-merged": {"min(": "max("},
            "zero-as-missing": {"i < j": "D[i, j] > 0"},
        },
        hints=[
            "Look at every pair once, and remember the best so far.",
            "Two loops, with j starting at i + 1, visit each pair once and skip the diagonal.",
            "Start with best = (0, 1), and replace it whenever D[i, j] < D[best].",
        ],
        solution="Listing only the pairs with i < j leaves out the diagonal, whose zeros would "
        "always win, and keeps a true distance of 0 between two copies of an object.",
    )


def _cut_inputs(dice: Dice) -> Iterator[dict[str, Plain]]:
    yield {"n": 4, "merges": [[[0, 1], 2], [[2, 3], 4], [[0, 1, 2, 3], 5]], "height": 3}
    for n in range(2, 9):
        heights = sorted(dice.integer(1, 12) for _ in range(n - 1))
        merges = [[join.members, join.height] for join in samples.random_joins(dice, heights)]
        for height in (dice.choice(heights), dice.integer(0, 12) + 0.5, heights[0] + 0.5):
            yield {"n": n, "merges": merges, "height": height}


@lesson.add("cut-code", "A function that cuts a tree", READ)
def _(dice: Dice) -> Coding:
    return Coding(
        "A tree on the objects 0 to n - 1 is given as its merges, lowest first: each is the "
        "members of the new cluster, and its height. Return the clusters of a cut, in any order.",
        model='''
        def cut(n, merges, height):
            """The clusters, as lists of objects, after every merge at or below height."""
            clusters = [[i] for i in range(n)]
            for members, level in merges:
                if level <= height:
                    clusters = [c for c in clusters if c[0] not in members] + [members]
            return clusters
        ''',
        inputs=_cut_inputs(dice),
        tidy=samples.index_sets,
        bugs={
            "boundary-case": {"level <= height": "level < height"},
            "single-objects-lost": {"[[i] for i in range(n)]": "[]"},
        },
        hints=[
            "Replay the merges from the bottom, and stop at the height of the cut.",
            "Start with every object in a cluster of its own.",
            "To make a merge, drop the clusters that lie inside its members, then add members.",
        ],
        solution="A cut is the state of the algorithm at some moment, so replay it up to then. A "
        "cluster is either wholly inside a later one or outside it, so one member tells which.",
    )


@lesson.add("dendrogram-construct", "Distances for a given dendrogram", READ)
def _(dice: Dice) -> Construct:
    labels = tuple("ABCD")
    joins = samples.random_joins(dice, sorted(dice.sample(range(2, 16), 3)))
    data = Dataset.from_distances(model := samples.triangle(joins), labels)
    merges = ", then ".join(f"{data.name(j.members)} at {show(j.height)}" for j in joins)
    return Construct(
        [
            "Invent distances on which single linkage gives this dendrogram. Single linkage "
            "measures two clusters by their closest pair of objects. At each step, one pair of "
            "clusters must be closer than all the others.",
            f"It forms {merges}.",
            Drawing(hierarchy_from_joins(data, joins, DISTANCE, "")),
        ],
        labels=labels,
        goal=gives_tree("single", joins, with_heights=True),
        model=model,
        mistakes={"heights-halved": [[2 * d for d in row] for row in model]},
        hints=[
            "Start with the lowest merge: it fixes one distance.",
            "A merge's height is the smallest distance between an object on one side and one on "
            "the other.",
            "One way is to give every pair the height at which it first shares a cluster.",
        ],
        solution="Give each pair the height at which it first shares a cluster. Any of these can "
        "then be raised, so long as one pair across each merge keeps its value: many matrices "
        "share one tree, which is why the tree cannot give the distances back.",
    )


@lesson.add("leaf-order-quiz", "Neighbours on the page", READ)
def _(dice: Dice) -> Concept:
    a, b, c, d = dice.sample("ABCDEFG", 4)
    low, middle, top = sorted(dice.sample(range(2, 20), 3))
    return Concept(
        dice,
        f"A dendrogram's leaves stand in the order {a}, {b}, {c}, {d}. It joins {a} and {b} at "
        f"{low}, {c} and {d} at {middle}, and the two pairs at {top}. What does it say about {b}?",
        right=(
            f"It is no nearer to {c} than to {d}, as far as the tree shows.",
            f"It meets both at {top}. Flipping the branch of {c} and {d} gives the same tree.",
        ),
        wrong=[
            (
                f"It is nearer to {c} than to {d}, because {c} is the next leaf.",
                f"The branch of {c} and {d} can be flipped without changing the tree, and then "
                f"{d} is the next leaf.",
                "adjacent-leaves",
            ),
            (
                f"Its distance to {d} in the original matrix is exactly {top}.",
                f"Four pairs first meet at {top}. The one height stands for all their distances.",
                "height-as-distance",
            ),
            (
                f"Its distance to {a} is {2 * low}: up the branch, and down again.",
                "A height is the whole distance between the two clusters, not half of it.",
                "heights-halved",
            ),
        ],
        hint="Which changes to the drawing leave every cluster and every height as it was?",
    )


@lesson.add("choosing-k-quiz", "One cluster more", BUILD)
def _(dice: Dice) -> Concept:
    k = dice.integer(3, 6)
    return Concept(
        dice,
        f"You built a tree and cut it into {k} clusters. Now you want {k + 1}. What happens?",
        right=(
            "A lower cut divides one cluster in two and keeps the rest.",
            "The cuts of one tree are nested: going down one level undoes exactly one merge.",
        ),
        wrong=[
            (
                f"The method has to be run again, this time with k = {k + 1}.",
                "The method was never told k. The tree already holds a partition for every k.",
                "k-needed-first",
            ),
            (
                "A lower cut moves objects between the clusters to fit better.",
                "No merge is ever revised, so objects in different clusters stay apart lower down.",
                "steps-undone",
            ),
            (
                f"A lower cut undoes the last {k + 1} merges of the whole tree.",
                f"The whole tree is one cluster, so undoing {k + 1} merges would leave {k + 2}.",
                "cut-off-by-one",
            ),
        ],
        hint="Slide a horizontal line down a dendrogram, and watch what it crosses.",
    )


@lesson.add("only-a-matrix-quiz", "What the method needs", BUILD)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "A panel rates every pair of eight wines from 0 (nothing alike) to 10 (the same). Nothing "
        "else is known about the wines. Can they be clustered bottom-up?",
        right=(
            "Yes, by merging the pair with the highest rating first.",
            "A proximity for each pair is all that is needed. These are similarities, so the "
            "closest pair has the largest entry.",
        ),
        wrong=[
            (
                "Yes, by merging the pair with the lowest rating first.",
                "Here a low rating means unlike, so this would start with the two most different.",
                "similarity-as-distance",
            ),
            (
                "Only once each wine has been given numeric attributes.",
                "The loop compares pairs and never looks at an object by itself.",
                "coordinates-needed",
            ),
            (
                "Only once the panel has said how many groups there are.",
                "The loop runs until one cluster is left. The number of groups is chosen later.",
                "k-needed-first",
            ),
        ],
        hint="Go through one step of the loop. Which numbers does it read?",
    )
