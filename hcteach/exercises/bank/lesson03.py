"""Lesson 03: the centroid methods, UPGMC and WPGMC."""

from fractions import Fraction

from hcteach.core.arithmetic import root, show
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct
from hcteach.exercises.kinds.derive import SIZES, Derive
from hcteach.exercises.kinds.goals import counterexample, disagree, inverts
from hcteach.exercises.kinds.written import Written

lesson = Lesson(3)
register = lesson.register

CENTRES = "Place the centre of a merged cluster"
UPDATE = "Update squared distances between centres"
CONTRAST = "Tell centroid linkage from average linkage"


@lesson.add("centres-derive", "The centre after a merge", CENTRES, slide=20)
def _() -> Derive:
    return Derive(
        "On a line, a cluster of Nj objects has its centre at cj, and one of Nk objects at ck. "
        "They merge. Where does each method put the new centre?",
        variables={"Nj": SIZES, "Nk": SIZES, "cj": (-2, 0, 5), "ck": (1, 3, 8)},
        answer={"upgmc": "(Nj * cj + Nk * ck) / (Nj + Nk)", "wpgmc": "(cj + ck) / 2"},
        mistakes={
            "centroid-median-confused": {
                "upgmc": "(cj + ck) / 2",
                "wpgmc": "(Nj * cj + Nk * ck) / (Nj + Nk)",
            },
            "weights-swapped": {"upgmc": "(Nk * cj + Nj * ck) / (Nj + Nk)"},
        },
        hints=[
            "One method counts every object equally, and the other counts the two parts equally.",
            "UPGMC's centre is the mean of all the objects.",
            "The positions of the objects of j add up to Nj·cj.",
        ],
        solution="The positions add up to Nj·cj + Nk·ck, and UPGMC divides by their number. WPGMC "
        "takes the midpoint, so a single newcomer moves the centre as much as a large cluster "
        "would.",
    )


@lesson.add("centroid-update-code", "The UPGMC update, in code", UPDATE)
def _(dice: Dice) -> Coding:
    def case(nj: int, nk: int) -> tuple[int, ...]:
        x, y, gap = dice.integer(-4, 6), dice.integer(2, 6), dice.integer(2, 5)
        return x**2 + y**2, (x - gap) ** 2 + y**2, gap**2, nj, nk

    sizes = [(1, 1), (1, 2), (2, 1), (2, 2), *(dice.sample(range(1, 20), 2) for _ in range(12))]
    cases = [(25, 25, 36, 1, 1), (4, 4, 0, 1, 3), *(case(*pair) for pair in sizes)]
    return Coding(
        "Clusters j and k, of nj and nk objects, merge. You are given d_ij, d_ik and d_jk, the "
        "squared distances between their centroids and that of another cluster, i.",
        model='''
        def centroid_update(d_ij, d_ik, d_jk, nj, nk):
            """The squared distance from i to the union of j and k."""
            alpha_j, alpha_k = nj / (nj + nk), nk / (nj + nk)
            return alpha_j * d_ij + alpha_k * d_ik - alpha_j * alpha_k * d_jk
        ''',
        inputs=[dict(zip(("d_ij", "d_ik", "d_jk", "nj", "nk"), c, strict=True)) for c in cases],
        bugs={
            "beta-dropped": {" - alpha_j * alpha_k * d_jk": ""},
            "beta-sign": {"- alpha_j": "+ alpha_j"},
            "centroid-median-confused": {"nj / (nj + nk), nk / (nj + nk)": "1 / 2, 1 / 2"},
            "weights-swapped": {"alpha_j, alpha_k =": "alpha_k, alpha_j ="},
            "squared-twice": {f"* {d}": f"* {d}**2" for d in ("d_ij", "d_ik", "d_jk")},
        },
        hints=[
            "Start from UPGMA's update. The new centroid is nearer to i than that suggests.",
            "Subtract a multiple of d_jk.",
            "The multiple is the product of the two weights that d_ij and d_ik have.",
        ],
        solution="The weighted mean of the two squared distances is too large by the spread of the "
        "two old centroids round the new one, and the last term removes that.",
    )


@lesson.add("centroid-update-proof", "Why the distances must be squared", UPDATE)
def _() -> Written:
    return Written(
        "A merge puts the new centre at c = a·cj + b·ck, where a + b = 1. Show that ‖ci - c‖² = "
        "a·‖ci - cj‖² + b·‖ci - ck‖² - a·b·‖cj - ck‖². Deduce the updates of UPGMC and WPGMC, and "
        "say where the proof needs squared Euclidean distance.",
        model=[
            "Let u = ci - cj and v = ci - ck. Since a + b = 1, ci - c = a·u + b·v, and so "
            "‖ci - c‖² = a²‖u‖² + b²‖v‖² + 2ab·(u·v).",
            "Also v - u = cj - ck, so ‖cj - ck‖² = ‖u‖² + ‖v‖² - 2(u·v). Use this to replace "
            "2(u·v): ‖ci - c‖² = (a² + ab)‖u‖² + (b² + ab)‖v‖² - ab‖cj - ck‖². Finally a² + ab = a "
            "and b² + ab = b.",
            "UPGMC has a = Nj/(Nj + Nk) and b = Nk/(Nj + Nk), so the last coefficient is "
            "-NjNk/(Nj + Nk)². WPGMC has a = b = 1/2, so it is -1/4.",
            "Both expansions write a squared length as an inner product. That is true of squared "
            "Euclidean distance, and not of plain distance or of a metric such as Manhattan.",
        ],
        rubric=[
            (1, "Writes ci - c as a·u + b·v, and expands its square."),
            (2, "Removes the inner product by means of ‖cj - ck‖², and simplifies."),
            (1, "Gives the coefficients of both methods."),
            (1, "Says that expanding by an inner product needs squared Euclidean distance."),
        ],
        hints=[
            "Measure everything from ci.",
            "With u = ci - cj and v = ci - ck, expand ‖a·u + b·v‖².",
            "Expanding ‖v - u‖² gives the inner product u·v in terms of the three distances.",
        ],
    )


@lesson.add("inversion-construct", "Three points that invert", CENTRES)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "Place three points in the plane so that UPGMC's second merge is lower than its first.",
        goal=inverts("centroid"),
        points=[(0, 0), (10, 0), (5, 9)],
        hints=[
            "After the first merge, distances are measured from the midpoint of the pair.",
            "The third point must be farther from each of the two than they are from each other, "
            "yet nearer than that to their midpoint.",
            "Try a triangle that is slightly taller than an equilateral one.",
        ],
        solution="Let the first pair be d apart, and put the third point at a height h above their "
        "midpoint. The pair merges first if h² + d²/4 > d², and the second merge is lower if h < "
        f"d. So any h between {show(root(Fraction(3, 4)))}·d and d inverts.",
    )


@lesson.add("average-centroid-construct", "Make UPGMA and UPGMC disagree", CONTRAST)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "Place four points in the plane so that UPGMA and UPGMC, cut into two clusters, give "
        "different clusters, however ties are broken.",
        goal=disagree("average", "centroid"),
        points=[(0, 0), (20, 0), (10, 24), (10, 49)],
        hints=[
            "The distance to the mean of two points is at most the mean of the distances to them.",
            "The two differ most for a point that faces the pair's midpoint. Put the third there.",
            "Put the fourth beyond the third, at a distance between those two values.",
        ],
        solution="The third point faces the midpoint of the first pair, so it is nearer to their "
        "centroid than to either of them. The fourth is at a distance between these two. UPGMC "
        "adds the third to the pair, and UPGMA joins it to the fourth.",
    )


@lesson.add("median-quiz", "The median in median linkage", CENTRES)
def _(dice: Dice) -> Concept:
    start, gap = dice.integer(0, 9), dice.integer(1, 4)
    a, b, c = start, start + 2 * gap, start + 2 * gap + 3 * gap * dice.integer(2, 4)
    pair = Fraction(a + b, 2)
    return Concept(
        dice,
        f"Median linkage (WPGMC) merges the points {a} and {b}, and then adds {c}. Where is the "
        "centre of the three?",
        right=(
            show((pair + c) / 2),
            f"It is midway between the old centres, {show(pair)} and {c}.",
        ),
        wrong=[
            (
                str(b),
                "That is the median of the three, but this method takes no median.",
                "median-of-distances",
            ),
            (
                show(Fraction(a + b + c, 3)),
                "That is the mean of the three objects, which is UPGMC's centre.",
                "centroid-median-confused",
            ),
            (
                show((pair + 2 * c) / 3),
                "That weighs each old centre by the other's size. This method uses no sizes.",
                "weights-swapped",
            ),
        ],
        hint="Find the centre after the first merge. The second merge sees only two centres.",
    )


@lesson.add("squared-quiz", "What goes into the update", UPDATE)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "You are to run UPGMC by hand on a table of plain Euclidean distances, and to report the "
        "distances between the centroids that merge. How?",
        right=(
            "Square the table once, run the update, and take roots of the heights.",
            "The update is an identity between squared distances, and gives squared distances "
            "back.",
        ),
        wrong=[
            (
                "Run the update on the table as it is, and report the heights as they are.",
                "The identity behind the update is false for plain distances.",
                "not-squared",
            ),
            (
                "Square the entries afresh at every merge, and take roots of the heights.",
                "The update's results are squared distances already.",
                "squared-twice",
            ),
            (
                "Average the table over all pairs across the clusters, and report that.",
                "That is UPGMA. The mean of the distances is not the distance between the means.",
                "average-centroid-confused",
            ),
        ],
        hint="Which step of the update's derivation would fail for plain distances?",
    )


@lesson.add("average-centroid-quiz", "A ring round a point", CONTRAST)
def _(dice: Dice) -> Concept:
    radius = dice.integer(2, 9)
    return Concept(
        dice,
        f"One cluster is twelve points spaced evenly on a circle of radius {radius}. Another is a "
        "single point at the circle's centre. How far apart are the two clusters?",
        right=(
            f"{radius} for UPGMA, and 0 for UPGMC",
            f"Every pair is {radius} apart, yet the two centroids coincide.",
        ),
        wrong=[
            (
                "0 for UPGMA, and 0 for UPGMC",
                "UPGMA averages distances, and distances in opposite directions do not cancel.",
                "average-centroid-confused",
            ),
            (
                f"{radius} for UPGMA, and {radius} for UPGMC",
                "UPGMC averages the positions first, and only then measures a distance.",
                "average-centroid-confused",
            ),
            (
                f"{12 * radius} for UPGMA, and 0 for UPGMC",
                "That is the total over the twelve pairs, not their mean.",
                "total-for-average",
            ),
        ],
        hint="One method measures and then averages. The other averages and then measures.",
    )
