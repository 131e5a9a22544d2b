"""Lesson 05: deriving the coefficients of the Lance-Williams recurrence."""

from collections.abc import Sequence
from fractions import Fraction

from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.derive import SIZES, Derive

lesson = Lesson(5)
register = lesson.register

DERIVE = "Derive a linkage's coefficients"

_RECURRENCE = "d(i, j∪k) = αj·d(i,j) + αk·d(i,k) + β·d(j,k) + γ·|d(i,j) - d(i,k)|"
_NAMES = ("alpha_j", "alpha_k", "beta", "gamma")
_BY_SIZE = ("Nj / (Nj + Nk)", "Nk / (Nj + Nk)")
_TOTAL = "(Ni + Nj + Nk)"
_ROWS = {
    "single": ("1/2", "1/2", "0", "-1/2"),
    "complete": ("1/2", "1/2", "0", "1/2"),
    "upgma": (*_BY_SIZE, "0", "0"),
    "wpgma": ("1/2", "1/2", "0", "0"),
    "upgmc": (*_BY_SIZE, "-Nj * Nk / (Nj + Nk)^2", "0"),
    "wpgmc": ("1/2", "1/2", "-1/4", "0"),
    "ward": (f"(Ni + Nj) / {_TOTAL}", f"(Ni + Nk) / {_TOTAL}", f"-Ni / {_TOTAL}", "0"),
}
_EXTREME_HINTS = [
    "Mark d(i,j) and d(i,k) on a number line, with their midpoint.",
    "Each of the two lies half of their gap away from the midpoint.",
    "Write the midpoint with the α terms, and the step from it with the γ term.",
]
_CENTRE_HINTS = [
    "Write the new centre as a·cj + b·ck, with a + b = 1.",
    "With u = cj - ci and v = ck - ci, expand ‖a·u + b·v‖².",
    "Replace the dot product by means of 2(u·v) = d(i,j) + d(i,k) - d(j,k).",
]
_SWAPPED_WITHOUT_SIZES = (
    "αj and αk swapped. The nearer the new cluster lies to one of its parts, the more that part's "
    "distance counts."
)
_CENTRE_RULE = (
    "For a centre a·cj + b·ck with a + b = 1, expanding the square gives "
    "a·d(i,j) + b·d(i,k) - a·b·d(j,k)."
)


def _coefficients(
    definition: str,
    row: Sequence[str],
    wrong: dict[str, Sequence[str]],
    hints: Sequence[str],
    solution: str,
) -> Derive:
    alpha_j, alpha_k, beta, gamma = row
    if beta != "0":
        wrong["beta-dropped"] = alpha_j, alpha_k, "0", gamma
        wrong["beta-sign"] = alpha_j, alpha_k, f"-({beta})", gamma
    if gamma != "0":
        wrong["gamma-dropped"] = alpha_j, alpha_k, beta, "0"
    if alpha_j != alpha_k:
        wrong["weights-swapped"] = alpha_k, alpha_j, beta, gamma
    return Derive(
        [definition, f"Find the coefficients for which {_RECURRENCE}."],
        variables=dict.fromkeys(("Ni", "Nj", "Nk"), SIZES),
        answer=dict(zip(_NAMES, row, strict=True)),
        mistakes={id: dict(zip(_NAMES, other, strict=True)) for id, other in wrong.items()},
        causes={} if "N" in alpha_j else {"weights-swapped": _SWAPPED_WITHOUT_SIZES},
        hints=hints,
        solution=solution,
    )


@lesson.add("single-coefficients-derive", "The coefficients of single linkage", DERIVE, slide=28)
def _() -> Derive:
    return _coefficients(
        "Single linkage measures two clusters by their closest pair of objects.",
        _ROWS["single"],
        {"single-complete-confused": _ROWS["complete"]},
        _EXTREME_HINTS,
        "The closest pair ends in j or in k, so the new distance is the smaller of the old two. "
        "And min(x, y) = (x + y)/2 - |x - y|/2.",
    )


@lesson.add("complete-coefficients-derive", "The coefficients of complete linkage", DERIVE, 28)
def _() -> Derive:
    return _coefficients(
        "Complete linkage measures two clusters by their farthest pair of objects.",
        _ROWS["complete"],
        {"single-complete-confused": _ROWS["single"]},
        _EXTREME_HINTS,
        "The farthest pair ends in j or in k, so the new distance is the larger of the old two. "
        "And max(x, y) = (x + y)/2 + |x - y|/2.",
    )


@lesson.add("upgma-coefficients-derive", "The coefficients of UPGMA", DERIVE, slide=28)
def _() -> Derive:
    return _coefficients(
        "UPGMA measures two clusters by the mean distance over all pairs with one object in each.",
        _ROWS["upgma"],
        {
            "wpgma-for-upgma": _ROWS["wpgma"],
            "divided-by-size-sum": ("1 / (Nj + Nk)", "1 / (Nj + Nk)", "0", "0"),
            "average-centroid-confused": _ROWS["upgmc"],
        },
        [
            "Split the pairs between i and j∪k into those that end in j and those that end in k.",
            "The first lot add up to Ni·Nj·d(i,j).",
            "Divide the two sums by Ni·(Nj + Nk). Does any pair between j and k take part?",
        ],
        "The distances add up to Ni·Nj·d(i,j) + Ni·Nk·d(i,k), over Ni·(Nj + Nk) pairs. Ni cancels, "
        "and no other term appears.",
    )


@lesson.add("wpgma-coefficients-derive", "The coefficients of WPGMA", DERIVE, slide=28)
def _() -> Derive:
    return _coefficients(
        "WPGMA takes a weighted mean over all pairs with one object in each cluster. An object's "
        "weight starts at 1, and is halved whenever its cluster merges.",
        _ROWS["wpgma"],
        {"upgma-for-wpgma": _ROWS["upgma"], "average-centroid-confused": _ROWS["wpgmc"]},
        [
            "Split the weighted sum into the pairs that end in j and those that end in k.",
            "Before the merge, the first lot added up to d(i,j).",
            "What does the merge do to the weight of every one of those pairs?",
        ],
        "The merge halves every weight in j and in k, so it halves both of the old weighted sums.",
    )


@lesson.add("upgmc-coefficients-derive", "The coefficients of UPGMC", DERIVE)
def _() -> Derive:
    return _coefficients(
        "In UPGMC, d is the squared Euclidean distance between the means of two clusters.",
        _ROWS["upgmc"],
        {"centroid-median-confused": _ROWS["wpgmc"]},
        _CENTRE_HINTS,
        f"{_CENTRE_RULE} The mean has a = Nj/(Nj + Nk) and b = Nk/(Nj + Nk).",
    )


@lesson.add("wpgmc-coefficients-derive", "The coefficients of WPGMC", DERIVE, slide=28)
def _() -> Derive:
    return _coefficients(
        "In WPGMC, d is the squared Euclidean distance between centres, and a merge puts the new "
        "centre midway between the old two.",
        _ROWS["wpgmc"],
        {"centroid-median-confused": _ROWS["upgmc"]},
        _CENTRE_HINTS,
        f"{_CENTRE_RULE} The midpoint has a = b = 1/2.",
    )


_WARD_STEPS = (
    "Let T = Ni + Nj + Nk, and write s for a squared distance between centroids, so that "
    "d(p,q) = 2NpNq/(Np + Nq)·s(p,q). UPGMC's update gives s(i, j∪k) = (Nj·s(i,j) + Nk·s(i,k))/"
    "(Nj + Nk) - NjNk/(Nj + Nk)²·s(j,k). Multiply it by 2Ni(Nj + Nk)/T: d(i, j∪k) = (2NiNj·s(i,j) "
    "+ 2NiNk·s(i,k) - Ni·2NjNk/(Nj + Nk)·s(j,k))/T. Now 2NiNj·s(i,j) = (Ni + Nj)·d(i,j), likewise "
    "for k, and the last product is Ni·d(j,k)."
)


@lesson.add("ward-coefficients-derive", "The coefficients of Ward", DERIVE)
def _() -> Derive:
    return _coefficients(
        "In Ward's method, d(p,q) is 2NpNq/(Np + Nq) times the squared distance between the "
        "centroids of p and q.",
        _ROWS["ward"],
        {"ward-size-dropped": _ROWS["upgmc"]},
        [
            "Start from UPGMC's update, which is about the squared distances between centroids.",
            "Multiply it by the size factor of i and j∪k.",
            "Replace each squared distance on the right by its d over its own size factor.",
        ],
        _WARD_STEPS,
    )


@lesson.add("blend-derive", "The coefficients of your own blend", DERIVE, slide=13)
def _(dice: Dice) -> Derive:
    parts = dice.choice([5, 8, 10, 12, 20])
    low, high = (Fraction(n, parts) for n in dice.sample(range(1, (parts + 1) // 2), 2))
    mean, each, gamma = 1 - low - high, (low + high) / 2, (high - low) / 2
    alphas = [f"{each} + {mean} * {alpha}" for alpha in _BY_SIZE]
    return _coefficients(
        f"A linkage blends three updates. Its new entry is {low} of single linkage's, "
        f"plus {high} of complete linkage's, plus {mean} of UPGMA's.",
        (*alphas, "0", str(gamma)),
        {
            "single-complete-confused": (*alphas, "0", str(-gamma)),
            "wpgma-for-upgma": ("1/2", "1/2", "0", str(gamma)),
        },
        [
            "Write each of the three updates in the form of the recurrence.",
            "min(x, y) = (x + y)/2 - |x - y|/2, and max has a plus sign.",
            "The recurrence is linear in its coefficients, so blend them in the same shares.",
        ],
        f"Coefficients blend as the updates do. The minimum and the maximum give each α "
        f"({low} + {high})/2 = {each}, and UPGMA adds {mean} of its own. They give "
        f"γ = ({high} - {low})/2 = {gamma}. None of the three has a β.",
    )


@lesson.add("leaning-centre-derive", "The coefficients of your own centre", DERIVE, slide=28)
def _(dice: Dice) -> Derive:
    b = dice.choice(
        sorted({Fraction(p, q) for q in range(3, 11) for p in range(1, q) if 2 * p != q})
    )
    a = 1 - b
    return _coefficients(
        "In a variant of WPGMC, d is the squared Euclidean distance between centres, and a merge "
        f"puts the new centre {b} of the way from the centre of j to that of k.",
        (str(a), str(b), str(-a * b), "0"),
        {},
        _CENTRE_HINTS,
        f"{_CENTRE_RULE} Here the centre is cj + {b}·(ck - cj), so a = {a} and b = {b}.",
    )


@lesson.add("recurrence-quiz", "Ward without the points", DERIVE)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "Ward's method is defined by centroids. You have only the matrix of squared Euclidean "
        "distances between the objects. Can you still build its exact tree?",
        right=(
            "Yes: the recurrence needs only that matrix and the current sizes.",
            "The recurrence is an identity, so it gives the same costs as the centroids would.",
        ),
        wrong=[
            (
                "No: the centroids cannot be found without the coordinates.",
                "The centroids are never needed, only the costs, and those can be updated.",
                "coordinates-needed",
            ),
            (
                "Yes: the recurrence needs that matrix, squared entry by entry.",
                "The entries are squared distances already.",
                "squared-twice",
            ),
            (
                "Yes: the recurrence needs the roots of that matrix, and the sizes.",
                "Ward's recurrence is true of squared distances only.",
                "not-squared",
            ),
        ],
        hint="Look at what the right-hand side of the recurrence contains.",
    )
