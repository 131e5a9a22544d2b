"""Lesson 06: monotonicity and inversions."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from hcteach.core.arithmetic import show, tied
from hcteach.data.catalogue import load
from hcteach.data.dataset import Dataset
from hcteach.data.scale import DISTANCE
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct, Finding
from hcteach.exercises.kinds.derive import SIZES, Derive
from hcteach.exercises.kinds.goals import inverts, told
from hcteach.exercises.kinds.samples import EXAMPLE, Rows
from hcteach.exercises.kinds.written import Written
from hcteach.methods.cluster import cluster
from hcteach.methods.custom import custom_linkage
from hcteach.steps import hierarchy_from_joins

lesson = Lesson(6)
register = lesson.register

JUDGE = "Judge a rule by Milligan's conditions"
INVERT = "Recognise an inversion"
ULTRA = "Recognise an ultrametric"

_MILLIGAN = (
    "Milligan: a rule with αj > 0, αk > 0 and αj + αk + β ≥ 1 is monotone if γ ≥ 0 (result 1), or "
    "if max(-αj, -αk) ≤ γ < 0 (result 2)."
)


@lesson.add("milligan-derive", "Milligan's sum for every linkage", JUDGE, slide=31)
def _() -> Derive:
    deficit = "Nj * Nk / (Nj + Nk)^2"
    return Derive(
        [_MILLIGAN, "Work out αj + αk + β for each of the seven linkages."],
        variables=dict.fromkeys(("Ni", "Nj", "Nk"), SIZES),
        answer=dict.fromkeys(("single", "complete", "upgma", "wpgma", "ward"), "1")
        | {"upgmc": f"1 - {deficit}", "wpgmc": "3/4"},
        mistakes={
            "beta-dropped": {"ward": "1 + Ni / (Ni + Nj + Nk)", "upgmc": "1", "wpgmc": "1"},
            "beta-sign": {
                "ward": "1 + 2 * Ni / (Ni + Nj + Nk)",
                "upgmc": f"1 + {deficit}",
                "wpgmc": "5/4",
            },
        },
        hints=[
            "γ is no part of this sum.",
            "Only Ward, UPGMC and WPGMC have a β, and it is negative.",
            "Ward's three coefficients share the denominator Ni + Nj + Nk. Add their numerators.",
        ],
        solution="In all but Ward the two α add up to 1, so the sum is 1 + β. Ward's numerators "
        "are (Ni + Nj) + (Ni + Nk) - Ni, which is its denominator. So five linkages meet the "
        "condition with equality, and UPGMC and WPGMC fail it at all sizes.",
    )


@lesson.add("milligan-rule-derive", "How far can your rule go?", JUDGE, slide=31)
def _(dice: Dice) -> Derive:
    parts = dice.choice([5, 8, 10, 12])
    numerators = dice.sample(range(1, parts), 2)
    alpha_j, alpha_k = (Fraction(n, parts) for n in numerators)
    beta, gamma = 1 - alpha_j - alpha_k, max(-alpha_j, -alpha_k)
    return Derive(
        [
            _MILLIGAN,
            f"A rule has αj = {alpha_j} and αk = {alpha_k}. Give the smallest β and the smallest γ "
            "for which these results show it to be monotone.",
        ],
        answer={"beta": str(beta), "gamma": str(gamma)},
        mistakes={"wrong-alpha-bounds": {"gamma": str(min(-alpha_j, -alpha_k))}}
        | ({"beta-sign": {"beta": str(-beta)}} if beta else {}),
        hints=[
            "One condition bounds β, and another bounds γ.",
            "At the smallest β, the sum αj + αk + β is exactly 1.",
            "Result 2 allows a negative γ. Of two negative numbers, the larger is nearer to 0.",
        ],
        solution=f"The sum needs β ≥ 1 - {alpha_j} - {alpha_k} = {beta}. Result 1 covers every "
        f"γ ≥ 0, and result 2 goes on down to max({-alpha_j}, {-alpha_k}) = {gamma}.",
    )


@lesson.add("milligan-proof", "Five linkages that cannot invert", JUDGE, slide=31)
def _() -> Written:
    return Written(
        [
            _MILLIGAN,
            "Show that single linkage, complete linkage, UPGMA, WPGMA and Ward are monotone. What "
            "do these results say about UPGMC and WPGMC?",
        ],
        model=[
            "Every size is at least 1, so αj and αk are positive in all five methods.",
            "Complete linkage and WPGMA have αj + αk + β = 1/2 + 1/2 + 0 = 1, with γ = 1/2 and "
            "γ = 0. UPGMA has (Nj + Nk)/(Nj + Nk) + 0 = 1 and γ = 0. Result 1 covers all three.",
            "Ward has ((Ni + Nj) + (Ni + Nk) - Ni)/(Ni + Nj + Nk) = 1 at all sizes, and γ = 0, so "
            "result 1 covers it too, although its β is negative.",
            "Single linkage has the sum 1 and γ = -1/2, so result 1 does not apply. But "
            "max(-αj, -αk) = -1/2 ≤ γ < 0, so result 2 does.",
            "UPGMC has the sum 1 - NjNk/(Nj + Nk)² and WPGMC 3/4, both below 1. The conditions are "
            "sufficient ones, so they say nothing here. Showing that these two can invert takes an "
            "example.",
        ],
        rubric=[
            (1, "Checks that both α are positive."),
            (1, "Applies result 1 to complete linkage, UPGMA and WPGMA."),
            (1, "Shows that Ward's sum is 1 at all sizes."),
            (1, "Applies result 2, and not result 1, to single linkage."),
            (1, "Says that failing the conditions proves nothing by itself."),
        ],
        hints=[
            "Make a table of αj, αk, their sum with β, and γ.",
            "Where the coefficients depend on the sizes, the conditions must hold at all sizes.",
            "One of the five has a negative γ.",
        ],
    )


@lesson.add("rule-inversion-construct", "Break your own rule", INVERT)
def _(dice: Dice) -> Construct:
    alpha = Fraction(dice.integer(4, 9), 10)
    beta = 1 - 2 * alpha + Fraction(dice.integer(0, 2), 10)
    gamma = -alpha - Fraction(dice.integer(1, 3), 10)
    rule = custom_linkage(alpha, alpha, beta, gamma, name="Your rule")
    excess, slope = 2 * alpha + beta - 1, alpha + gamma
    h, x = 4, 5
    y = x + int((excess * h + 2 * alpha * (x - h)) / -slope) + 1
    return Construct(
        f"A Lance-Williams rule has αj = αk = {show(alpha)}, β = {show(beta)} and γ = "
        f"{show(gamma)}. Give distances between three objects on which its second merge is lower "
        "than its first. The distances need not obey the triangle inequality.",
        labels="ABC",
        goal=inverts(rule),
        model=[[h], [x, y]],
        hints=[
            "Which of Milligan's conditions does this rule fail?",
            "Let A and B merge first, with d(A,C) < d(B,C). Write the update without the bars.",
            "The coefficient of the larger distance is α + γ. Make that distance very large.",
        ],
        solution="With h ≤ x ≤ y the three distances, the new one less h is (2α + β - 1)·h + 2α·(x "
        f"- h) + (α + γ)·(y - x). Here α + γ = {show(slope)}, so a large y makes it negative. For "
        f"h = {h} and x = {x}, y = {y} is enough.",
    )


@lesson.add("ultrametric-construct", "Distances that a tree keeps exactly", ULTRA)
def _(dice: Dice) -> Construct:
    values = sorted(dice.sample(range(2, 20), 4))

    def goal(data: Dataset) -> Finding:
        given, kept = data.distances(), cluster(data, "average").cophenetic()
        for i, j in np.argwhere(~tied(given, kept))[:1]:
            return Finding(
                0,
                f"{data.labels[i]} and {data.labels[j]} are {show(given[i, j])} apart, but meet in "
                f"the tree at {show(kept[i, j])}.",
            )
        if sorted(set(data.condensed())) != values:
            return Finding(
                0.5, "The tree keeps every distance, but the values are not those asked."
            )
        return Finding(1, "The tree keeps every distance.", None, told("average", data))

    return Construct(
        "Give distances between five objects that equal their own cophenetic matrix under UPGMA. "
        f"Use each of the values {', '.join(map(str, values))}, and no other.",
        labels="ABCDE",
        goal=goal,
        model=samples.triangle(samples.random_joins(dice, values)),
        hints=[
            "Start from the tree, not from the matrix.",
            "Five objects merge four times, and you have four values.",
            "Draw any tree with these heights, and read off its cophenetic matrix.",
        ],
        solution="Read the matrix off any tree with these four heights. In every triangle the two "
        "longest sides are then equal, which makes it an ultrametric.",
    )


def _linkage_matrices(dice: Dice) -> Iterator[Rows]:
    yield [[0, 1, 4, 2], [2, 3, 3.5, 3]]
    yield [[0, 1, 2, 2], [2, 3, 2, 3]]
    yield [[0, 1, 5, 2], [2, 3, 3, 2], [4, 5, 4, 4]]
    for count in [*range(2, 9)] * 2:
        heights = [dice.integer(1, 6) for _ in range(count - 1)]
        joins = samples.random_joins(dice, heights)
        yield (
            hierarchy_from_joins(Dataset.from_points(range(count)), joins, DISTANCE, "")
            .to_scipy()
            .tolist()
        )


@lesson.add("inversions-code", "Find the inversions of a tree", INVERT)
def _(dice: Dice) -> Coding:
    return Coding(
        "In SciPy's matrix Z for N objects, row t is (left, right, height, size). It joins the "
        "nodes left and right into node N + t; the objects are nodes 0 to N - 1. Find the rows "
        "that lie strictly below one of the two nodes that they join.",
        model='''
        def inversions(Z):
            """The numbers, from 0, of the rows of Z that are inversions."""
            level = [0] * (len(Z) + 1) + list(Z[:, 2])
            return [
                t
                for t, (left, right, height, size) in enumerate(Z)
                if height < max(level[int(left)], level[int(right)])
            ]
        ''',
        inputs=[{"Z": Z} for Z in _linkage_matrices(dice)],
        tidy=samples.index_set,
        bugs={
            "boundary-case": {"height <": "height <="},
            "inversion-by-order": {"max(level[int(left)], level[int(right)])": "level[len(Z) + t]"},
        },
        hints=[
            "You need the height of any node, given its number.",
            "N is len(Z) + 1. An object has height 0, and node N + t has the height in row t.",
            "Z holds floats, so turn a node's number into an int before you index with it.",
        ],
        solution="List the height of every node, and compare each row with its own two parts. The "
        "row before it may belong to another branch.",
    )


@lesson.add("ultrametric-code", "How far from a tree?", ULTRA)
def _(dice: Dice) -> Coding:
    tree = Dataset.from_distances(samples.triangle(samples.random_joins(dice, range(1, 5))))
    return Coding(
        "An ultrametric has d(a,c) ≤ max(d(a,b), d(b,c)) for all a, b and c. Find the largest "
        "amount by which the left side exceeds the right, or 0 if it never does.",
        model='''
        from itertools import product


        def ultrametric_gap(D):
            """The worst breach of the ultrametric inequality in the matrix D."""
            triples = product(range(len(D)), repeat=3)
            return max(D[a, c] - max(D[a, b], D[b, c]) for a, b, c in triples)
        ''',
        inputs=[{"D": D} for D in (EXAMPLE, tree.distances().tolist(), *samples.matrices(dice))],
        bugs={"triangle-for-ultrametric": {"max(D[a, b], D[b, c])": "(D[a, b] + D[b, c])"}},
        hints=[
            "Look at every three objects.",
            "Each of the three must get its turn as b, the one in the middle.",
            "In a triangle, the breach is the longest side less the second longest.",
        ],
        solution="Try every a, b and c. Triples that repeat an object give at most 0, and some "
        "give exactly 0, so the result is never negative.",
    )


@lesson.add("inversion-quiz", "Heights that fall", INVERT)
def _(dice: Dice) -> Concept:
    heights = cluster(load("inversion4", squared=True), "centroid").heights * dice.integer(1, 9)
    return Concept(
        dice,
        "A classmate runs UPGMC on four objects and gets the heights "
        f"{', '.join(map(show, heights))}, in that order. What do you tell them?",
        right=(
            "It can be right: a new centroid may lie nearer than its parts did.",
            "The centroid of a union lies between its parts, and can be closer to a third cluster.",
        ),
        wrong=[
            (
                "It must be a bug: the closest pair is taken first, so heights rise.",
                "The pair that merged last did not exist when the earlier merges were chosen.",
                "inversion-as-bug",
            ),
            (
                "It can be right: UPGMA and Ward give falling heights just as often.",
                "Both meet Milligan's conditions, so their heights never fall.",
                "monotone-thought-to-invert",
            ),
            (
                "It must be redone: the method undoes a merge that proves too high.",
                "No merge is ever undone, and the order of the heights stays as it came.",
                "steps-undone",
            ),
        ],
        hint="Think of three points at the corners of a nearly equilateral triangle.",
    )


@lesson.add("milligan-quiz", "When the test fails", JUDGE)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "You check a new rule, and it fails Milligan's conditions. From that alone, what follows?",
        right=(
            "Nothing yet: the rule may or may not be able to invert.",
            "The conditions are sufficient, not necessary. The rule αj = 1, αk = β = γ = 0 fails "
            "them, yet it only copies a row and so never inverts.",
        ),
        wrong=[
            (
                "Every data set that is large enough gives an inversion.",
                "Even UPGMC, which fails the conditions, has rising heights on many data sets.",
                "milligan-as-necessary",
            ),
            (
                "At least one data set exists that gives an inversion.",
                "That would need the conditions to be necessary, which Milligan's results do not "
                "say.",
                "milligan-as-necessary",
            ),
            (
                "The coefficients are faulty: no sound rule fails the test.",
                "UPGMC and WPGMC fail it, and both do exactly what they are defined to do.",
                "inversion-as-bug",
            ),
        ],
        hint="The results have the form 'if P, then Q'. What do they say when P is false?",
    )


@lesson.add("monotone-quiz", "Which linkages can invert?", JUDGE)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "Which of the seven classic linkages can give an inversion?",
        right=(
            "UPGMC and WPGMC, since they move a centre",
            "For both, αj + αk + β is below 1, and three points in the plane show the inversion.",
        ),
        wrong=[
            (
                "UPGMC, WPGMC and Ward, since β is negative",
                "Ward's α add up to more than 1, by exactly what its β takes away.",
                "monotone-thought-to-invert",
            ),
            (
                "UPGMA and WPGMA, since they take means",
                "A mean of two distances that are at least h is itself at least h.",
                "monotone-thought-to-invert",
            ),
            (
                "None, since each merges the closest pair",
                "A merge makes new distances, and nothing in the loop keeps those above the old.",
                "inversion-as-bug",
            ),
        ],
        hint="Work out αj + αk + β for each.",
    )
