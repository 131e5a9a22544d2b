"""Lesson 08: bisecting k-means."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from hcteach.core.arithmetic import best_of
from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct, Finding
from hcteach.exercises.kinds.derive import Derive
from hcteach.exercises.kinds.goals import best_partitions, counterexample, partition_name
from hcteach.exercises.kinds.samples import Rows
from hcteach.exercises.plain import Plain
from hcteach.methods.lloyd import squared_distances, squared_error
from hcteach.steps import as_option

lesson = Lesson(8)
register = lesson.register

SPLIT = "Split a cluster by 2-means"
JUDGE = "Say what bisecting costs, and what it cannot mend"


@lesson.add("bisecting-cost-derive", "The best case and the worst", JUDGE)
def _() -> Derive:
    return Derive(
        "Splitting a cluster of s objects costs s units of work. Bisecting goes on until each of "
        "N = 2^m objects is alone. Give the total work in terms of m, writing 2^m for N: under "
        "'even' if every split is into equal halves, and under 'uneven' if every split takes off "
        "one object.",
        variables={"m": range(1, 13)},
        answer={"even": "m * 2^m", "uneven": "2^m * (2^m + 1) / 2 - 1"},
        mistakes={"level-miscounted": {"even": "(m + 1) * 2^m", "uneven": "2^m * (2^m + 1) / 2"}},
        hints=[
            "Draw both trees for N = 4, and add up the sizes of the clusters that are split.",
            "With equal halves, the clusters of one level hold N objects in all. How many levels?",
            "Taking off one object at a time splits clusters of N, N - 1, and so on down to 2.",
        ],
        solution="Equal halves give m levels of N units each, which is N·log2 N. Taking off one "
        "object at a time costs N + (N - 1) + ... + 2 = N(N + 1)/2 - 1. With n features each unit "
        "costs n times as much, which gives O(nN log N) and O(nN²).",
    )


def _is_where_two_means_ends(halves: list[list[int]], X: Rows, starts: list[int]) -> bool:
    """Follows every way of assigning the points that are equally near to both centres."""
    points = np.array(X, dtype=float)
    pending, seen = [as_option(*([start] for start in starts))], set()
    while pending:
        current = pending.pop()
        centres = np.array([points[list(half)].mean(axis=0) for half in current])
        sides = [best_of(row).tolist() for row in squared_distances(points, centres)]
        for choice in product(*sides):
            after = as_option(*([i for i, s in enumerate(choice) if s == side] for side in (0, 1)))
            if after == as_option(*current) == as_option(*halves):
                return True
            if after not in seen and all(after):
                seen.add(after)
                pending.append(after)
    return False


def _bisection_inputs(dice: Dice) -> Iterator[dict[str, Plain]]:
    yield {"X": [[0], [1], [3], [8], [9]], "starts": [0, 1]}
    yield {"X": [[0], [1], [2]], "starts": [0, 2]}
    yield {"X": [[1, 1], [1, 1], [4, 5]], "starts": [2, 0]}
    yield {"X": [[0, 0], [3, 0], [9, 4], [5, 5]], "starts": [0, 1]}
    for count, dimensions in product((2, 4, 6, 8, 10, 12), (1, 2, 3)):
        X = sorted(
            {tuple(p) for p in samples.points(dice, count, dimensions)} | {(13,) * dimensions}
        )
        yield {"X": X, "starts": dice.sample(range(len(X)), 2)}


@lesson.add("bisection-code", "One bisection", SPLIT)
def _(dice: Dice) -> Coding:
    return Coding(
        "Write one run of 2-means on the rows of X. The two rows whose numbers are in starts are "
        "the first centres. Give each point to the nearer centre, move each centre to the mean of "
        "its points, and repeat until nothing changes. A point that is equally near may go either "
        "way.",
        model='''
        import numpy as np


        def bisect(X, starts):
            """The two clusters, as lists of row numbers from 0, in either order."""
            centres, halves = X[starts], None
            while True:
                side = ((X[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
                new = [np.flatnonzero(side == s).tolist() for s in (0, 1)]
                if new == halves:
                    return halves
                halves = new
                centres = np.array([X[half].mean(axis=0) for half in halves])
        ''',
        inputs=_bisection_inputs(dice),
        tidy=samples.index_sets,
        accepts=_is_where_two_means_ends,
        bugs={"one-round-only": {"halves = new": "return new"}},
        hints=[
            "Alternate two steps: assign the points, then move the centres.",
            "((X - centre) ** 2).sum(axis=1) gives every point's squared distance to one centre.",
            "Keep the previous assignment, and stop when the new one equals it.",
        ],
        solution="Neither step can raise the SSE, and there are only so many assignments, so the "
        "loop ends. Where it ends depends on the starts, which is why bisecting tries several.",
    )


@lesson.add("worst-cluster-code", "Which cluster is split next?", SPLIT)
def _(dice: Dice) -> Coding:
    def is_worst(output: Plain, X: Rows, clusters: list[list[int]]) -> bool:
        errors = np.array([squared_error(np.array(X, dtype=float)[c]) for c in clusters])
        return output in best_of(errors, largest=True).tolist()

    def case(count: int, dimensions: int) -> dict[str, Plain]:
        clusters = samples.groups(dice, count, dice.integer(2, count // 2))
        return {"X": samples.points(dice, count, dimensions), "clusters": clusters}

    lines = [([0, 1, 2, 10, 15], 3), ([0, 4, 10, 11, 12, 13], 2), ([0, 0, 3, 3, 10, 14], 4)]
    lines += [([0, 5, 10, 10, 14, 14], 2), ([0, 2, 5, 7], 2)]
    return Coding(
        "Each cluster is a list of row numbers of X. Find the one with the largest SSE, the sum of "
        "squared distances to its own centroid. If several tie, any of them is right.",
        model='''
        def worst_cluster(X, clusters):
            """The position in clusters, from 0, of the cluster with the largest SSE."""
            errors = [((X[c] - X[c].mean(axis=0)) ** 2).sum() for c in clusters]
            return errors.index(max(errors))
        ''',
        inputs=[
            {"X": [[x] for x in line], "clusters": [[*range(cut)], [*range(cut, len(line))]]}
            for line, cut in lines
        ]
        + [case(*shape) for shape in product(range(6, 15), (1, 2))],
        accepts=is_worst,
        bugs={
            "mean-for-sum": {"** 2).sum()": "** 2).sum() / len(c)"},
            "largest-cluster-split": {"((X[c] - X[c].mean(axis=0)) ** 2).sum()": "len(c)"},
        },
        hints=[
            "Score every cluster, then find the position of the top score.",
            "X[c] is the points of cluster c, and X[c].mean(axis=0) their centroid.",
            "Square the deviations from the centroid, and add up all of them.",
        ],
        solution="The SSE grows with both the spread and the number of objects. Dividing by the "
        "size, or using the size alone, are other criteria, and they choose other clusters.",
    )


def _breaks_a_group(data: Dataset) -> Finding:
    for halves, groups in product(best_partitions(data, 2).best, best_partitions(data, 3).best):
        text = (
            f"The best split is {partition_name(data, halves)}, and the best three clusters are "
            f"{partition_name(data, groups)}."
        )
        if all(any(set(group) <= set(half) for half in halves) for group in groups):
            return Finding(0, f"{text} A second split can still reach them.")
    return Finding(1, f"{text} No second split can reach them.")


@lesson.add("bisecting-construct", "A group broken for good", JUDGE)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "Place six points on a line so that the split into two with the least SSE cuts through one "
        "of the three clusters with the least SSE, however ties are broken. Even a perfect 2-means "
        "then puts the best three clusters out of reach.",
        goal=_breaks_a_group,
        points=[0, 1, 10, 13, 22, 23],
        hints=[
            "Start with three clear pairs.",
            "The SSE punishes a wide half, so it may pay to make both halves equally wide.",
            "Put one pair exactly midway between the other two, and widen it until it is cut.",
        ],
        solution="With three evenly spaced pairs, keeping the middle pair whole makes one half "
        "very wide. If that pair is loose enough, it is cheaper to give one of its points to each "
        "side.",
    )


@lesson.add("which-split-quiz", "The next cluster to split", SPLIT)
def _(dice: Dice) -> Concept:
    p, q, r = dice.shuffled("PQR")
    unit = dice.integer(2, 6)
    clusters = {p: (8, 24 * unit), q: (20, 10 * unit), r: (3, 15 * unit)}
    listed = "; ".join(
        f"{c} has {n} objects and an SSE of {e}" for c, (n, e) in sorted(clusters.items())
    )
    return Concept(
        dice,
        f"Bisecting k-means splits the cluster with the largest SSE. {listed}. What comes next?",
        right=(f"{p} is split, and the other two stay as they are.", "Its SSE is the largest."),
        wrong=[
            (
                f"{q} is split, and the other two stay as they are.",
                "It has most objects, which is another criterion.",
                "largest-cluster-split",
            ),
            (
                f"{r} is split, and the other two stay as they are.",
                "It has the largest SSE per object, which is another criterion.",
                "mean-for-sum",
            ),
            (
                f"{p} is split, and the other two are then adjusted.",
                "2-means sees only the objects of the cluster that it splits.",
                "steps-undone",
            ),
        ],
        hint="The SSE is a sum. Which objects does one run of 2-means get to see?",
    )


@lesson.add("trials-quiz", "Why several trials?", SPLIT)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "Two runs of 2-means on one cluster, from different starts, both run until nothing "
        "changes. They end in different splits. What should bisecting k-means do?",
        right=(
            "Keep the split with the lower total SSE.",
            "Each is a local minimum. Trying several and keeping the best makes a poor one "
            "unlikely.",
        ),
        wrong=[
            (
                "Report a bug, since 2-means finds the best split.",
                "2-means stops at any split that neither of its two steps can improve.",
                "one-trial-enough",
            ),
            (
                "Keep either, since later splits mend a poor one.",
                "Later splits work inside each half, so nothing crosses this boundary again.",
                "steps-undone",
            ),
            (
                "Keep the split with the lower mean variance.",
                "Trials are compared by the total SSE, in which every object counts once.",
                "mean-for-sum",
            ),
        ],
        hint="What does 2-means try to make small, and what does it guarantee?",
    )


@lesson.add("refine-quiz", "Refining with k-means", JUDGE)
def _(dice: Dice) -> Concept:
    k = dice.integer(3, 6)
    return Concept(
        dice,
        f"Bisecting stops at {k} clusters, and ordinary k-means is started from their centroids. "
        "What can happen?",
        right=(
            "The SSE can fall, and the clusters may no longer fit the tree.",
            "k-means lets objects cross the boundaries of early splits, which bisecting never "
            "does.",
        ),
        wrong=[
            (
                "Nothing can move, since each split was run until it settled.",
                "Each split settled against its own sibling only, not against the other clusters.",
            ),
            (
                "The SSE can fall, and the earlier splits are revised to match.",
                "k-means returns one flat partition. It builds no tree and mends none.",
                "steps-undone",
            ),
            (
                "The SSE can fall, but only in the first round of assignments.",
                "Moving the centres can make further objects change sides.",
                "one-round-only",
            ),
        ],
        hint="Which centroids was an object compared with during the splits, and which now?",
    )
