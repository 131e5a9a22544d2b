"""Lesson 11: other objectives, and Ward_p."""

from fractions import Fraction
from itertools import product

from hcteach.core.arithmetic import show
from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct, Finding
from hcteach.exercises.kinds.derive import SIZES, Derive
from hcteach.exercises.kinds.goals import (
    best_partitions,
    counterexample,
    partition_name,
    two_clusters,
)
from hcteach.exercises.plain import Plain

lesson = Lesson(11)
register = lesson.register

OBJECTIVE = "Apply Ward's procedure to any objective"
WEIGHTS = "Work out Ward_p's weights and costs"

_WEIGHT = "w[v] = 1/Σ (D[v]/D[u])^(1/(p - 1))"


@lesson.add("feature-weights-derive", "The weights of two features", WEIGHTS)
def _() -> Derive:
    dispersions = (1, 2, 4, 9, 25)
    return Derive(
        f"Ward_p gives feature v the weight {_WEIGHT}, where D holds the cluster's dispersions "
        "and the sum is over all features u. There are two features, with the dispersions A and B. "
        "Give the weight of the first at p = 2, and at p = 3.",
        variables={"A": dispersions, "B": dispersions},
        answer={"p2": "B / (A + B)", "p3": "sqrt(B) / (sqrt(A) + sqrt(B))"},
        mistakes={
            "weights-follow-spread": {"p2": "A / (A + B)", "p3": "sqrt(A) / (sqrt(A) + sqrt(B))"},
            "weight-exponent": {"p3": "B^2 / (A^2 + B^2)"},
            "weights-not-normalised": {"p2": "B / A", "p3": "sqrt(B / A)"},
        },
        hints=[
            "The sum runs over both features, the first included.",
            "The term for the first feature itself is 1.",
            "The exponent is 1 at p = 2, and 1/2 at p = 3.",
        ],
        solution="The weight is 1/(1 + (A/B)^(1/(p - 1))). So the feature with the smaller "
        "dispersion gets the larger weight, and a larger p evens the weights out.",
    )


@lesson.add("objective-derive", "The cost of a merge under another objective", OBJECTIVE)
def _() -> Derive:
    return Derive(
        "Let a cluster cost the sum of the distances over all its pairs. Two clusters have Nj and "
        "Nk objects, and their costs are the numbers Sj and Sk. The mean distance between an "
        "object of one and an object of the other is d. "
        "By how much does merging them raise the total cost?",
        variables={"Nj": SIZES, "Nk": SIZES, "Sj": (0, 5), "Sk": (0, 7), "d": (1, 2, 9)},
        answer="Nj * Nk * d",
        mistakes={
            "smallest-variance": "Sj + Sk + Nj * Nk * d",
            "divided-by-size-sum": "(Nj + Nk) * d",
        },
        causes={
            "smallest-variance": "The whole cost of the union given for the rise. What the two "
            "clusters cost already is no part of the rise.",
            "divided-by-size-sum": "Objects counted in place of pairs. Every object of one cluster "
            "makes a new pair with every object of the other.",
        },
        hints=[
            "The rise is the cost after the merge less the cost before it.",
            "Sort the pairs of the union into three lots.",
            "Two of the lots were paid for already. How many pairs are in the third?",
        ],
        solution="The union costs Sj + Sk plus the distances of the Nj·Nk new pairs, whose mean is "
        "d. So this objective merges by the total distance, and strongly favours small clusters.",
    )


@lesson.add("feature-weights-code", "Feature weights", WEIGHTS)
def _(dice: Dice) -> Coding:
    cases = [([1, 3], 2), ([5], 2), ([2, 2], 3), ([0.0001, 4], 2)]
    cases += [(dice.sample(range(1, 30), n), p) for n, p in product((2, 3, 5), (2, 3, 4, 5))]
    return Coding(
        f"Given the list D of a cluster's dispersions, all above 0, work out {_WEIGHT} for each "
        "feature v. The sum is over all features u.",
        model='''
        def feature_weights(dispersions, p):
            """The weight of each feature, in order."""
            power = 1 / (p - 1)
            return [1 / sum((own / d) ** power for d in dispersions) for own in dispersions]
        ''',
        inputs=[{"dispersions": dispersions, "p": p} for dispersions, p in cases]
        + [{"dispersions": [1, 2, 8], "p": 1.5}],
        bugs={
            "weights-follow-spread": {"own / d": "d / own"},
            "weight-exponent": {"1 / (p - 1)": "p - 1"},
            "weights-not-normalised": {
                "sum((own / d) ** power for d in dispersions)": "own**power"
            },
        },
        hints=[
            "Each weight has a sum of its own, over all the features.",
            "The feature's own dispersion is on top in every ratio.",
            "Put brackets round 1 / (p - 1). Your weights should add up to 1.",
        ],
        solution="Each weight is proportional to its dispersion to the power -1/(p - 1), and the "
        "sum scales them to a total of 1.",
    )


@lesson.add("ward-p-cost-code", "The cost of a merge in Ward_p", WEIGHTS)
def _(dice: Dice) -> Coding:
    def case(features: int, p: float) -> dict[str, Plain]:
        weights = [[len(g) / 10 for g in samples.groups(dice, 10, features)] for _ in range(2)]
        centres = samples.points(dice, 2, features)
        return {"sizes": dice.sample(range(1, 9), 2), "C": centres, "W": weights, "p": p}

    return Coding(
        "Two clusters have the sizes Nj and Nk. The two rows of C are their centres, and the two "
        "rows of W their feature weights. Merging them costs Nj·Nk/(Nj + Nk) times the sum, over "
        "the features v, of ((W[0,v] + W[1,v])/2)^p·|C[0,v] - C[1,v]|^p.",
        model='''
        def ward_p_cost(sizes, C, W, p):
            """The cost of merging two clusters."""
            na, nb = sizes
            weights = (W[0] + W[1]) / 2
            return na * nb / (na + nb) * (weights**p * abs(C[0] - C[1]) ** p).sum()
        ''',
        inputs=[
            {"sizes": [2, 2], "C": [[0, 0], [4, 2]], "W": [[0.25, 0.75], [0.75, 0.25]], "p": 2},
            *(case(*shape) for shape in product((1, 2, 3, 4), (1.5, 2, 3, 4))),
        ],
        bugs={
            "size-factor-dropped": {"na * nb / (na + nb) * ": ""},
            "weight-exponent": {"weights**p": "weights"},
            "ward-p-as-ward": {"weights**p * ": ""},
        },
        hints=[
            "There are three factors: the sizes, the weights and the gaps.",
            "Average the two rows of W, and take the absolute difference of the two rows of C.",
            "Raise both to the power p before you multiply and add.",
        ],
        solution="Without the weights, and at p = 2, this is Ward's ΔJ. The absolute value matters "
        "for any p that is not even.",
    )


def _beats_ward(data: Dataset) -> Finding:
    splits = best_partitions(data, 2)
    ward, best = min(two_clusters("ward", data), key=splits.options.__getitem__), splits.best[0]
    text = f"Ward gives {partition_name(data, ward)}, with J = {show(splits.options[ward])}"
    if ward in splits.best:
        return Finding(0, f"{text}, and no two clusters do better.")
    return Finding(1, f"{text}, but {partition_name(data, best)} has {show(splits.options[best])}.")


@lesson.add("greedy-construct", "Greedy is not best", OBJECTIVE)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "Every step of Ward's method raises J as little as it can. Place four points on a line so "
        "that its two clusters still do not have the least J, however ties are broken.",
        goal=_beats_ward,
        points=[0, 3, 5, 9],
        hints=[
            "Make the first merge one that the best two clusters would not contain.",
            "Four evenly spaced points are best split down the middle.",
            "Narrow the middle gap a little.",
        ],
        solution="The middle gap is the smallest, so Ward closes it first and must end with three "
        "points against one. Two against two is better, but that cut is no longer on offer.",
    )


@lesson.add("objective-quiz", "Ward's procedure with another objective", OBJECTIVE)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "You put an objective of your own in place of the squared error in Ward's procedure. What "
        "is still guaranteed?",
        right=(
            "Each merge raises the objective as little as any merge then could.",
            "That is all that the procedure does. Anything more depends on the objective.",
        ),
        wrong=[
            (
                "Each cut has the least objective of all partitions of its size.",
                "That is false even for the squared error: an early merge can rule the best out.",
                "steps-undone",
            ),
            (
                "Each merge makes the cheapest cluster that any merge then could.",
                "The procedure compares rises, so what the two parts cost already is subtracted.",
                "smallest-variance",
            ),
            (
                "Each height is at least the one before it, unless there is a bug.",
                "Rising heights come from Ward's coefficients. Other objectives can invert.",
                "inversion-as-bug",
            ),
        ],
        hint="Separate what the loop does from what was proved about the squared error.",
    )


@lesson.add("feature-weights-quiz", "Which feature counts?", WEIGHTS)
def _(dice: Dice) -> Concept:
    x, y = dice.sample(range(2, 10), 2)
    return Concept(
        dice,
        f"In one cluster the dispersion is {x} for the feature x and {y} for y. What weight does "
        "Ward_p give x there, at p = 2?",
        right=(str(Fraction(y, x + y)), f"It is 1/(1 + {x}/{y}): the tighter feature counts more."),
        wrong=[
            (
                str(Fraction(x, x + y)),
                "That gives more weight to the feature on which the objects agree less.",
                "weights-follow-spread",
            ),
            ("1/2", "The weights are equal only when the dispersions are.", "ward-p-as-ward"),
            (
                str(Fraction(y * y, x * x + y * y)),
                "That squares the ratio, but the exponent is 1/(p - 1).",
                "weight-exponent",
            ),
        ],
        hint="Which says more about this cluster: a feature on which it is tight, or a loose one?",
    )


@lesson.add("ward-p-quiz", "Ward_p at p = 2", WEIGHTS)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "On the same range-scaled data, how does Ward_p at p = 2 compare with Ward?",
        right=(
            "It can build another tree, which may fit better or worse.",
            "Its weights help when some features are noise, and can hurt when all of them matter.",
        ),
        wrong=[
            (
                "It builds the same tree, since the exponent is the same.",
                "The costs still carry weights that differ from cluster to cluster.",
                "ward-p-as-ward",
            ),
            (
                "It builds a tree that stresses the most spread-out features.",
                "Within a cluster, a feature's weight falls as its dispersion rises.",
                "weights-follow-spread",
            ),
            (
                "It can build another tree, but one whose heights never fall.",
                "A merge changes the weights, so the next cost can be lower. That is no bug.",
            ),
        ],
        hint="Put p = 2 into the cost, and compare it with ΔJ term by term.",
    )
