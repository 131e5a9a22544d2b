"""Lesson 04: Ward's method."""

from itertools import product

from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct
from hcteach.exercises.kinds.derive import SIZES, Derive
from hcteach.exercises.kinds.goals import counterexample, disagree
from hcteach.exercises.kinds.written import Written

lesson = Lesson(4)
register = lesson.register

COST = "Compute what a merge adds to the squared error"
SCALES = "Work out Ward's cost on its three scales"


@lesson.add("ward-cost-derive", "The cost of a merge, on three scales", SCALES)
def _() -> Derive:
    factor = "Nj * Nk / (Nj + Nk)"
    return Derive(
        "Clusters of Nj and Nk objects have centroids a plain distance d apart. Give three numbers "
        "for their merge. rise: ΔJ, the rise in the sum of squared errors. recurrence: the entry "
        "that Ward's update keeps, which for two single objects is d². scipy: SciPy's height.",
        variables={"Nj": SIZES, "Nk": SIZES, "d": (1, 2, 3, 10)},
        answer={
            "rise": f"{factor} * d^2",
            "recurrence": f"2 * {factor} * d^2",
            "scipy": f"sqrt(2 * {factor}) * d",
        },
        mistakes={
            "ward-scales": {
                "rise": f"2 * {factor} * d^2",
                "recurrence": f"{factor} * d^2",
                "scipy": f"sqrt({factor}) * d",
            },
            "size-factor-dropped": {"rise": "d^2", "recurrence": "2 * d^2", "scipy": "sqrt(2) * d"},
            "not-squared": {
                "rise": f"{factor} * d",
                "recurrence": f"2 * {factor} * d",
                "scipy": f"sqrt(2 * {factor} * d)",
            },
        },
        hints=[
            "Measuring N objects from a point s away from their centroid adds N·s² to their error.",
            "The new centroid is d·Nk/(Nj + Nk) from that of j. Find the same for k, and add.",
            "Put Nj = Nk = 1 into your ΔJ and compare it with d². SciPy reports d in that case.",
        ],
        solution="The objects of j are now measured from a point d·Nk/(Nj + Nk) away from their "
        "centroid, and those of k from one d·Nj/(Nj + Nk) away. So ΔJ = (Nj·Nk² + Nk·Nj²)·d²/(Nj + "
        "Nk)², which simplifies. For two objects it is d²/2, so an update that starts from d² "
        "keeps 2ΔJ. SciPy takes the root of that.",
    )


@lesson.add("ward-cost-code", "The cost of a merge, in code", COST)
def _(dice: Dice) -> Coding:
    shapes = [*product((1, 2, 4), (1, 3, 5), (1, 2)), (6, 2, 4)]
    inputs = [
        {"A": samples.points(dice, na, dimensions), "B": samples.points(dice, nb, dimensions)}
        for na, nb, dimensions in shapes
    ]
    rise = "error(np.vstack([A, B])) - error(A) - error(B)"
    return Coding(
        "Two clusters are given by their points, one in each row. The squared error is the sum of "
        "the squared distances from each point to its cluster's centroid.",
        model=f'''
        import numpy as np


        def error(X):
            return ((X - X.mean(axis=0)) ** 2).sum()


        def ward_cost(A, B):
            """The rise ΔJ in the squared error when the clusters A and B merge."""
            return {rise}
        ''',
        inputs=[{"A": [[0, 0], [2, 0]], "B": [[1, 3]]}, {"A": [[0], [4]], "B": [[2]]}, *inputs],
        bugs={
            "smallest-variance": {rise: "error(np.vstack([A, B]))"},
            "ward-scales": [{rise: f"2 * ({rise})"}, {rise: f"abs(2 * ({rise})) ** 0.5"}],
            "size-factor-dropped": {rise: "((A.mean(axis=0) - B.mean(axis=0)) ** 2).sum()"},
            "mean-for-sum": {"** 2).sum()": "** 2).sum() / len(X)"},
        },
        hints=[
            "First write a helper for the squared error of one cluster.",
            "X.mean(axis=0) is the centroid, and np.vstack([A, B]) is the merged cluster.",
            "The rise is the error after the merge less the two errors before it.",
        ],
        solution="This follows the definition. The shortcut NA·NB/(NA + NB) times the squared "
        "distance between the centroids gives the same number without looking at every point "
        "again.",
    )


@lesson.add("ward-cost-proof", "Only centroids and sizes matter", COST)
def _() -> Written:
    return Written(
        "J is the sum of squared distances from each object to its cluster's centroid. Show that "
        "merging j and k raises it by NjNk/(Nj + Nk)·‖cj - ck‖².",
        model=[
            "For any point c, write x - c = (x - cj) + (cj - c) and sum the squares over the x in "
            "j: Σ‖x - c‖² = Σ‖x - cj‖² + 2(cj - c)·Σ(x - cj) + Nj‖cj - c‖². The middle term is 0, "
            "because deviations from a mean add up to 0.",
            "The same holds for k, and no other cluster changes. So with c the new centroid, "
            "ΔJ = Nj‖cj - c‖² + Nk‖ck - c‖².",
            "Let T = Nj + Nk. Then c = (Nj·cj + Nk·ck)/T, so cj - c = (Nk/T)(cj - ck) and "
            "ck - c = (Nj/T)(ck - cj).",
            "Hence ΔJ = (Nj·Nk² + Nk·Nj²)/T²·‖cj - ck‖² = NjNk/T·‖cj - ck‖².",
        ],
        rubric=[
            (2, "Splits the error round any point, and says why the cross term vanishes."),
            (1, "Obtains ΔJ = Nj‖cj - c‖² + Nk‖ck - c‖²."),
            (1, "Writes cj - c and ck - c as multiples of cj - ck."),
            (1, "Simplifies to the result."),
        ],
        hints=[
            "Treat the objects of j and those of k separately.",
            "Write x - c as (x - cj) + (cj - c), and expand the square.",
            "The new centroid c lies on the segment from cj to ck. How far along?",
        ],
    )


@lesson.add("ward-centroid-construct", "Make Ward and UPGMC disagree", COST)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "Ward and UPGMC both look at the distance between centroids. Place four points on a line "
        "so that their cuts into two clusters differ, however ties are broken.",
        goal=disagree("ward", "centroid"),
        points=[0, 1, 4, 8],
        hints=[
            "Ward multiplies the squared distance by a factor that grows with the sizes.",
            "Compare that factor for two single points with that for a pair and a point.",
            "Put the third point slightly nearer to the first pair's centroid than to the fourth.",
        ],
        solution="The third point is slightly nearer to the centroid of the pair than to the "
        "fourth point, so UPGMC adds it to the pair. Ward's factor is 2/3 for that merge and 1/2 "
        "for two single points, which tips the choice: Ward favours clusters of like size.",
    )


@lesson.add("ward-criterion-quiz", "What Ward minimises", COST)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "At each step, which two clusters does Ward's method merge?",
        right=(
            "The two whose union adds least to the total squared error.",
            "The cost is the error of the union less the errors that its parts had already.",
        ),
        wrong=[
            (
                "The two whose union has the smallest squared error of all.",
                "That charges a cluster again for the error that it has already.",
                "smallest-variance",
            ),
            (
                "The two whose centroids are the least squared distance apart.",
                "That is UPGMC. Ward's cost also grows with the sizes.",
                "size-factor-dropped",
            ),
            (
                "The two that lead to the least squared error at the final cut.",
                "Ward looks one merge ahead and is never told where the cut will be.",
                "steps-undone",
            ),
        ],
        hint="Think of two wide clusters with the same centroid. What does merging them cost?",
    )


@lesson.add("ward-scales-quiz", "From SciPy's height to J", SCALES)
def _(dice: Dice) -> Concept:
    height = 2 * dice.integer(3, 12)
    return Concept(
        dice,
        f"SciPy's Ward linkage reports a merge at height {height}. By how much did that merge "
        "raise the sum of squared errors J?",
        right=(str(height**2 // 2), f"SciPy reports √(2ΔJ), so ΔJ = {height}²/2."),
        wrong=[
            (
                str(height),
                "SciPy's height is a distance, and J is in squared units.",
                "ward-scales",
            ),
            (str(height**2), "That is 2ΔJ, the number that the update keeps.", "ward-scales"),
            (str(height // 2), "The height must be squared before it is halved.", "not-squared"),
        ],
        hint=f"For two single points SciPy reports their distance. Take points at 0 and {height}.",
    )


@lesson.add("scipy-input-quiz", "A matrix handed to SciPy", SCALES)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "D is a square matrix of plain Euclidean distances, and squareform turns such a matrix "
        "into a vector of its pairs. Which call gives Ward's tree of these objects?",
        right=(
            'linkage(squareform(D), "ward")',
            "A vector is read as plain distances, and SciPy squares them itself.",
        ),
        wrong=[
            (
                'linkage(np.asarray(D), "ward")',
                "A two-dimensional array is read as points, one in each row, so this clusters the "
                "rows of D.",
                "square-matrix-to-scipy",
            ),
            (
                'linkage(squareform(D**2), "ward")',
                "SciPy squares what it is given, so these would be squared twice.",
                "squared-twice",
            ),
            (
                'linkage(pdist(D), "ward")',
                "pdist reads the rows of D as points, and finds distances between those.",
                "square-matrix-to-scipy",
            ),
        ],
        hint="SciPy tells points from distances by the number of dimensions of the array alone.",
    )
