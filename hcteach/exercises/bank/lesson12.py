"""Lesson 12: real data."""

from dataclasses import replace
from itertools import product

from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct, Finding
from hcteach.exercises.kinds.derive import Derive
from hcteach.exercises.kinds.goals import counterexample, partition_name, two_clusters
from hcteach.exercises.kinds.samples import EXAMPLE, Rows
from hcteach.exercises.kinds.written import Written
from hcteach.exercises.plain import Plain

lesson = Lesson(12)
register = lesson.register

PREPARE = "Choose a scaling and a metric"
ASSESS = "Judge whether clusters are real"


@lesson.add("scaling-derive", "A distance before and after scaling", PREPARE)
def _() -> Derive:
    return Derive(
        "Two animals differ by a in length and by b in mass. Over the whole table these features "
        "have the standard deviations s and t. Give the squared Euclidean distance between the "
        "two: under 'raw' for the numbers as they are, and under 'scaled' after each feature is "
        "turned into z-scores.",
        variables={"a": (0, 1, 5), "b": (2, 3, 40), "s": (1, 2, 7), "t": (1, 3, 10)},
        answer={"raw": "a^2 + b^2", "scaled": "(a / s)^2 + (b / t)^2"},
        mistakes={
            "units-ignored": {"scaled": "a^2 + b^2"},
            "not-squared": {"raw": "sqrt(a^2 + b^2)", "scaled": "sqrt((a / s)^2 + (b / t)^2)"},
        },
        hints=[
            "A z-score is (x - mean)/standard deviation.",
            "In the difference of two z-scores, the mean cancels.",
            "So scaling divides each difference by its feature's standard deviation.",
        ],
        solution="The mean cancels, so the differences become a/s and b/t. A change of unit "
        "multiplies a and s alike, and so changes the raw distance but not the scaled one.",
    )


@lesson.add("silhouette-code", "The silhouette", ASSESS)
def _(dice: Dice) -> Coding:
    def case(D: Rows) -> dict[str, Plain]:
        return {"D": D, "labels": samples.group_numbers(dice, len(D), 2 + (len(D) > 4))}

    apart = (D for D in samples.matrices(dice, 3) if all(row.count(0) == 1 for row in D))
    return Coding(
        "The list labels gives each object's cluster. For one object, a is its mean distance to "
        "the others in its cluster. Take its mean distance to each other cluster too: b is the "
        "least of these. Its silhouette is (b - a)/max(a, b), or 0 if it is alone in its cluster.",
        model='''
        import numpy as np


        def silhouettes(D, labels):
            """The silhouette of each object, in order."""
            labels, result = np.array(labels), []
            for i, own in enumerate(labels):
                size = (labels == own).sum()
                if size == 1:
                    result.append(0)
                    continue
                a = D[i, labels == own].sum() / (size - 1)
                b = min(D[i, labels == other].mean() for other in set(labels) - {own})
                result.append((b - a) / max(a, b))
            return result
        ''',
        inputs=[{"D": EXAMPLE, "labels": [0, 0, 1, 1]}, *map(case, apart)],
        bugs={
            "mean-counts-itself": {"(size - 1)": "size"},
            "all-others-pooled": {"labels == other": "labels != own"},
        },
        hints=[
            "Handle one object at a time, and deal first with one that is alone.",
            "With labels as an array, D[i, labels == c] is the distances from i to cluster c.",
            "For a, divide by one less than the size. For b, take a mean for each other cluster.",
        ],
        solution="A value near 1 says that the object is much nearer to its own cluster than to "
        "the next best. A negative one says that it would fit better there.",
    )


@lesson.add("rand-index-code", "Do two partitions agree?", ASSESS)
def _(dice: Dice) -> Coding:
    cases = [([0, 0, 1, 1], [0, 1, 1, 1]), ([0, 0, 1], [1, 1, 0]), ([0, 0], [0, 1])]
    cases += [
        (samples.group_numbers(dice, n, 2), samples.group_numbers(dice, n, k))
        for n, k in product(range(4, 11), (2, 3))
    ]
    agreeing = "(one[i] == one[j]) == (other[i] == other[j])"
    return Coding(
        "Two lists give each object's cluster in two partitions. They agree on a pair of objects "
        "if both put it together, or both keep it apart. The Rand index is the share of such "
        "pairs.",
        model=f'''
        from itertools import combinations


        def rand_index(one, other):
            """The share of pairs of objects on which the two partitions agree."""
            pairs = list(combinations(range(len(one)), 2))
            agree = [{agreeing} for i, j in pairs]
            return sum(agree) / len(agree)
        ''',
        inputs=[{"one": one, "other": other} for one, other in cases],
        bugs={
            "cluster-numbers-compared": {
                f"{agreeing} for i, j in pairs": "a == b for a, b in zip(one, other)"
            },
            "apart-pairs-ignored": {") == (": ") and ("},
            "pairs-counted-twice": {"in pairs]": "in pairs * 2] + [True] * len(one)"},
        },
        hints=[
            "Go through the pairs of objects, not the objects.",
            "For each pair, ask each partition whether the two are together.",
            "Count the pairs that get the same reply twice, and divide by the number of pairs.",
        ],
        solution="Asking only who is with whom makes the numbering of the clusters irrelevant. "
        "Random partitions agree on many pairs too, and the adjusted Rand index corrects for that.",
    )


def _changes_with_the_unit(data: Dataset) -> Finding:
    stretched = replace(data, points=data.euclidean_points("Changing a unit") * [10, 1])
    before, after = two_clusters("average", data), two_clusters("average", stretched)
    if shared := [cut for cut in before if cut in after]:
        return Finding(0, f"Both units can give {partition_name(data, shared[0])}.")
    one, other = (partition_name(data, cuts[0]) for cuts in (before, after))
    return Finding(1, f"Centimetres give {one}, and millimetres give {other}.")


@lesson.add("units-construct", "Let the unit decide", PREPARE)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "The first feature is a length in centimetres. Place four points in the plane so that "
        "UPGMA's two clusters change when that length is written in millimetres, however ties are "
        "broken.",
        goal=_changes_with_the_unit,
        points=[(0, 0), (1, 0), (0, 3), (1, 3)],
        hints=[
            "The new unit stretches the picture tenfold from left to right.",
            "Find points that can be paired off in two ways.",
            "Try the corners of a rectangle that is taller than it is wide.",
        ],
        solution="The corners of a tall rectangle pair off along its short sides. Stretching makes "
        "it wide, and the other two sides become the short ones. The objects have not changed.",
    )


@lesson.add("defence-proof", "Could it be noise?", ASSESS)
def _() -> Written:
    return Written(
        "A colleague cuts Ward's tree of an unscaled table into three clusters, finds by analysis "
        "of variance that they differ on the same features, and concludes that there are three "
        "kinds of object. Say what is wrong with this, and what evidence would be better.",
        model=[
            "The test assumes that the groups were fixed before the data was seen. Ward chose them "
            "to make the variation within groups small, which is what the test measures. So pure "
            "noise passes it too, and its p-value means nothing here.",
            "On unscaled data the feature with the widest spread decides the distances, so the "
            "clusters may reflect only a choice of units. The features should be scaled, or the "
            "choice not to scale defended.",
            "A better test runs the whole procedure on data with no clusters but a like spread, "
            "and compares the gap in heights or the silhouette with those of the real data, for "
            "several k.",
            "Real clusters should also come back when the objects are resampled or the linkage is "
            "changed, and should agree with some variable that was not used to find them.",
        ],
        rubric=[
            (2, "Explains that the test is circular, and would succeed on noise."),
            (1, "Raises the effect of the units."),
            (1, "Proposes a comparison with the same procedure on structureless data."),
            (1, "Proposes a check of stability, or one against an outside variable."),
        ],
        hints=[
            "Imagine the same steps on random numbers.",
            "What does Ward make small, and what does the test measure?",
            "Look for checks that noise would fail.",
        ],
    )


@lesson.add("significance-quiz", "A tiny p-value", ASSESS)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "You cut a tree into two clusters. A t-test between them, on a feature that was used to "
        "build the tree, gives p < 0.001. What does that show?",
        right=(
            "Very little, since clusters cut from noise pass this test too.",
            "The groups were chosen to differ on these features. Compare with noise put through "
            "the same steps instead.",
        ),
        wrong=[
            (
                "That the two clusters are real, since chance is all but ruled out.",
                "The p-value assumes that the groups were chosen without looking at the data.",
                "test-as-proof",
            ),
            (
                "That two is the right k, since a wrong cut would fail the test.",
                "Cuts into other numbers of clusters pass such tests just as well.",
                "test-as-proof",
            ),
            (
                "Nothing new, since getting a tree shows that there are clusters.",
                "The loop merges until one cluster is left, whatever the data.",
                "tree-as-evidence",
            ),
        ],
        hint="Cut one bell-shaped sample at its middle, and test the two halves.",
    )


@lesson.add("units-quiz", "Grams and millimetres", PREPARE)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "Penguins' masses, in grams, differ by hundreds, and their bill lengths, in millimetres, "
        "by a few. You run Ward on the two columns as they are. What decides the tree?",
        right=(
            "Mass almost alone, since its differences are far larger numbers.",
            "Distance adds squared differences, whatever they measure. Scale the features first.",
        ),
        wrong=[
            (
                "Both equally, since each is one of the two coordinates of a point.",
                "They count equally only if their spreads are alike.",
                "units-ignored",
            ),
            (
                "Both equally, since Ward divides each feature by its variance.",
                "Ward minimises a sum of squares, and rescales nothing.",
                "units-ignored",
            ),
            (
                "Bill length almost alone, since Ward prefers a small variance.",
                "Ward keeps the rise in total error small, and nearly all of that is in the mass.",
                "smallest-variance",
            ),
        ],
        hint="Work out one squared distance, and compare its two terms.",
    )


@lesson.add("compare-trees-quiz", "Are two trees alike?", ASSESS)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "Two linkages have each been cut into three clusters of the same objects. How do you "
        "measure how well they agree?",
        right=(
            "Count the pairs that are together in both, or apart in both.",
            "That is the Rand index. It depends on neither the numbering nor the drawing.",
        ),
        wrong=[
            (
                "Count the objects that get the same cluster number in both.",
                "The same three clusters can be numbered in six ways.",
                "cluster-numbers-compared",
            ),
            (
                "Count the pairs of leaves that are neighbours in both drawings.",
                "Flipping branches changes the neighbours and leaves the tree as it was.",
                "adjacent-leaves",
            ),
            (
                "Count the features on which both sets of clusters pass a t-test.",
                "Two quite different partitions can both pass on every feature.",
                "test-as-proof",
            ),
        ],
        hint="What stays the same if the clusters are renumbered and the branches flipped?",
    )
