"""The exercises that are run by hand: the lecture's own, and personal variants."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from hcteach.data.catalogue import load
from hcteach.exercises.by_hand import variants
from hcteach.exercises.by_hand.bisections import Bisections
from hcteach.exercises.by_hand.centres import Centres, SplitCriteria, WardCost
from hcteach.exercises.by_hand.edges import Edges
from hcteach.exercises.by_hand.feature_weights import FeatureWeights, WeightedCost
from hcteach.exercises.by_hand.special_merges import (
    InvertingMerges,
    TiedMerges,
    TreeMerges,
    WardRises,
)
from hcteach.exercises.by_hand.splits import DianaSplits
from hcteach.exercises.by_hand.tables import JoinHeights, SplinterTable
from hcteach.exercises.catalogue import register_exercise
from hcteach.exercises.dice import Dice
from hcteach.exercises.problem import Exercise, Problem
from hcteach.exercises.recipes import FRIENDLY, TASKS, by_hand, posed
from hcteach.methods.custom import flexible
from hcteach.steps import METHODS

_LESSONS = {"single": 1, "complete": 1, "upgma": 2, "wpgma": 2, "upgmc": 3, "wpgmc": 3, "ward": 4}
_RUN = {
    1: "Run single and complete linkage by hand",
    2: "Run UPGMA and WPGMA by hand",
    3: "Run UPGMC and WPGMC by hand",
    4: "Run Ward's method by hand",
    5: "Run any linkage from its coefficients",
}
_READ = "Read and cut a dendrogram"
_COPHENETIC = "Write a tree's cophenetic matrix"
_SLIDES = {"upgma": 14, "wpgma": 17}
_LECTURE = ", with the lecture's numbers"

_six_distances = partial(variants.distances, count=6)


def _linkages() -> Iterator[Exercise]:
    for name, lesson in _LESSONS.items():
        method, slide = METHODS[name], _SLIDES.get(name, 29)
        lecture5 = load("lecture5", squared=bool(method.linkage and method.linkage.squared))
        for task in ("merges", "matrices", "cophenetic"):
            objective = _COPHENETIC if (lesson, task) == (2, "cophenetic") else _RUN[lesson]
            yield by_hand(
                f"{name}-{task}", name, task, lesson=lesson, objective=objective, slide=slide
            )
            if task != "matrices" or name in _SLIDES:
                yield by_hand(
                    f"lecture-{name}-{task}",
                    name,
                    task,
                    lesson=lesson if name in _SLIDES else 5,
                    objective=objective if name in _SLIDES else _RUN[5],
                    title=f"{method.title} on the lecture's matrix: {TASKS[task][1]}",
                    data=lecture5,
                    slide=slide,
                )
        yield by_hand(
            f"{name}-guided",
            name,
            lesson=lesson,
            objective=_RUN[lesson],
            title=f"{method.title} by hand: finish the run",
            given=1,
        )
    for task in ("merges", "matrices"):
        yield by_hand(
            f"flexible-beta-{task}", flexible(Fraction(-1, 2)), task, denominator=FRIENDLY
        )


def _reading_trees() -> Iterator[Exercise]:
    cut = partial(
        by_hand, method="complete", task="cut", lesson=0, objective=_READ, shows_tree=True
    )
    seven = partial(variants.distances, count=7)
    yield cut("dendrogram-cut", title="Cut a tree into k clusters", data=seven, k=3)
    yield cut(
        "dendrogram-cut-height", title="Cut a tree at a height", data=seven, k=4, by_height=True
    )
    yield posed(
        "dendrogram-heights", 0, _READ, "Where do two leaves join?", JoinHeights, _six_distances
    )
    for name in ("single", "complete"):
        yield by_hand(
            f"{name}-cut",
            name,
            "cut",
            lesson=1,
            objective=_RUN[1],
            data=_six_distances,
            targets=["single-complete-confused"],
            k=2,
        )


def _special_runs() -> Iterator[Exercise]:
    on_similarities = partial(by_hand, method="upgma", lesson=2, objective=_RUN[2], slide=8)
    targets = ["similarity-as-distance", "wpgma-for-upgma"]
    title = "Group average on similarities"
    yield on_similarities(
        "similarity-merges", title=title, data=variants.similarities, targets=targets
    )
    yield on_similarities(
        "lecture-similarity-merges", title=title + _LECTURE, data="similarity5", targets=targets[:1]
    )

    pose = partial(TiedMerges, method=METHODS["complete"])
    yield posed("tied-merges", 1, _RUN[1], "Complete linkage with a tie", pose, variants.with_a_tie)
    yield posed(
        "ward-rises",
        4,
        _RUN[4],
        "Ward's method from the points",
        partial(
            WardRises,
            method=METHODS["ward"],
            denominator=FRIENDLY,
            targets=("ward-scales", "smallest-variance", "size-factor-dropped"),
        ),
        variants.points,
    )
    inverting = partial(InvertingMerges, method=METHODS["upgmc"], targets=("beta-dropped",))
    objective, title = "Recognise an inversion", "UPGMC by hand: watch the heights"
    yield posed("inversion-merges", 6, objective, title, inverting, variants.near_equilateral)
    yield posed(
        "lecture-inversion-merges", 6, objective, title + _LECTURE, inverting, "inversion4", 30
    )


def _centres() -> Iterator[Exercise]:
    four = partial(variants.points, count=4, side=12)
    objective = "Place the centre of a merged cluster"
    yield posed("merge-centres", 3, objective, "The two centres of a merge", Centres, four, 20)
    objective = "Work out Ward's cost on its three scales"
    five = partial(variants.with_whole_means, sizes=(2, 3))
    yield posed("ward-cost", 4, objective, "The cost of one merge", WardCost, five)
    objective = "Work out Ward_p's weights and costs"
    cluster = partial(variants.with_whole_means, sizes=(4,))
    yield posed(
        "ward-p-weights", 11, objective, "A cluster's feature weights", FeatureWeights, cluster
    )
    yield Exercise("ward-p-cost", 11, objective, "by hand", _weighted_cost, "A weighted merge cost")


def _weighted_cost(dice: Dice) -> Problem:
    first = dice.integer(1, 9)
    second = dice.choice([tenths for tenths in range(2 - first % 2, 10, 2) if tenths != first])
    sizes = dice.choice([(2, 3), (3, 2), (3, 3), (4, 4), (2, 6), (6, 2), (3, 6), (4, 6), (2, 8)])
    pose = partial(WeightedCost, sizes=sizes, x_weights=(Fraction(first, 10), Fraction(second, 10)))
    return variants.fair_variant(dice, partial(variants.points, count=2), pose)


def _top_down() -> Iterator[Exercise]:
    objective, title = "Run DIANA by hand", "DIANA by hand: the splits"
    pose = partial(DianaSplits, targets=("splinter-stops-early", "height-not-diameter"))
    yield posed("diana-splits", 7, objective, title, pose, variants.distances, 37)
    yield posed("lecture-diana-splits", 7, objective, title + _LECTURE, pose, "lecture5", 37)
    title = "DIANA by hand: a DA/DB table"
    yield posed("diana-table", 7, objective, title, SplinterTable, _six_distances)
    yield posed(
        "lecture-diana-table", 7, objective, title + _LECTURE, SplinterTable, "splinter7", 36
    )

    objective, six = "Run bisecting k-means by hand", partial(variants.points, count=6)
    targets = ("one-round-only", "mean-for-sum", "not-squared")
    one = partial(Bisections, targets=targets, k=2, starts=(0, 1))
    yield posed("two-means-split", 8, objective, "One split by 2-means", one, six)
    two = partial(Bisections, targets=targets[1:], k=3)
    yield posed("bisecting-splits", 8, objective, "Bisecting k-means by hand", two, six)
    clusters = partial(variants.with_whole_means, sizes=(2, 4))
    yield posed(
        "bisecting-criteria", 8, objective, "Which cluster to split?", SplitCriteria, clusters
    )


def _spanning_trees() -> Iterator[Exercise]:
    objective = "Build a minimum spanning tree by hand"
    for name, target in (("prim", "prim-newest-vertex"), ("kruskal", "kruskal-cycle")):
        pose = partial(Edges, method=METHODS[name], targets=(target, "prim-kruskal-confused"))
        title = f"{METHODS[name].title}'s algorithm by hand"
        yield posed(f"{name}-edges", 9, objective, title, pose, variants.edge_lengths)
    prim = partial(Edges, method=METHODS["prim"], targets=("prim-kruskal-confused",))
    yield posed(
        "lecture-prim-edges", 9, objective, "Prim's algorithm by hand" + _LECTURE, prim, "mst5", 48
    )
    objective = "Read single linkage from a spanning tree"
    title = "From the spanning tree to the dendrogram"
    read = partial(TreeMerges, method=METHODS["single"], targets=("single-complete-confused",))
    yield posed("mst-merges", 9, objective, title, read, variants.edge_lengths, 49)
    yield posed("lecture-mst-merges", 9, objective, title + _LECTURE, read, "mst5", 49)


def register() -> None:
    """Add the by-hand exercises to the registry."""
    for group in (_reading_trees, _linkages, _special_runs, _centres, _top_down, _spanning_trees):
        for exercise in group():
            register_exercise(exercise)
