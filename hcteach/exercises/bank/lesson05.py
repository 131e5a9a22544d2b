"""Lesson 05: the Lance-Williams recurrence."""

from collections.abc import Sequence
from fractions import Fraction

from hcteach.core import formulas
from hcteach.core.arithmetic import Number, show
from hcteach.data.dataset import Cluster, Dataset
from hcteach.exercises import samples
from hcteach.exercises.authored import Lesson
from hcteach.exercises.coding import Coding, close
from hcteach.exercises.concept import Concept
from hcteach.exercises.construct import Construct
from hcteach.exercises.derive import SIZES, Derive
from hcteach.exercises.dice import Dice
from hcteach.exercises.goals import counterexample, disagree
from hcteach.exercises.plain import Plain
from hcteach.exercises.samples import EXAMPLE, Rows
from hcteach.exercises.tie_breaks import valid_run
from hcteach.methods.custom import flexible
from hcteach.steps import as_option

lesson = Lesson(5)
register = lesson.register

DERIVE = "Derive a linkage's coefficients"
UNIFY = "Run any linkage from its coefficients"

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
    "With u = ci - cj and v = ci - ck, expand ‖a·u + b·v‖².",
    "Replace the inner product by means of 2(u·v) = d(i,j) + d(i,k) - d(j,k).",
]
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
        f"A linkage gives the new cluster {low} of the distance that single linkage's update "
        f"would, plus {high} of complete linkage's, plus {mean} of UPGMA's.",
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


@lesson.add("lance-williams-code", "One update for every linkage", UNIFY)
def _(dice: Dice) -> Coding:
    def case(rule: formulas.Rule) -> tuple[float, ...]:
        d_jk, *others = sorted(dice.sample(range(1, 30), 3))
        return (*dice.shuffled(others), d_jk, *rule(*dice.sample((1, 2, 3, 5, 7), 3)))

    rules = formulas.single, formulas.complete, formulas.average, formulas.median, formulas.ward
    cases = [
        *((a, b, 2, 0.5, 0.5, -0.25, 0.25) for a, b in ((6, 10), (10, 6), (6, 6))),
        *(case(rule) for rule in rules * 4),
    ]
    return Coding(
        "Write the Lance-Williams recurrence: the distance from i to the union of j and k.",
        model='''
        def lance_williams(d_ij, d_ik, d_jk, alpha_j, alpha_k, beta, gamma):
            """The distance from i to the union of j and k, for these coefficients."""
            return alpha_j * d_ij + alpha_k * d_ik + beta * d_jk + gamma * abs(d_ij - d_ik)
        ''',
        inputs=[dict(zip(("d_ij", "d_ik", "d_jk", *_NAMES), c, strict=True)) for c in cases],
        bugs={
            "beta-dropped": {" + beta * d_jk": ""},
            "beta-sign": {"+ beta": "- beta"},
            "gamma-dropped": {" + gamma * abs(d_ij - d_ik)": ""},
            "gap-keeps-sign": {"abs(": "("},
        },
        hints=[
            "There is one term for each of the four coefficients.",
            "Every term is added. The signs are in the coefficients themselves.",
            "γ multiplies the gap between d_ij and d_ik, whichever of them is the larger.",
        ],
        solution="The first three terms are linear. The absolute value in the fourth is what lets "
        "the same formula take a minimum or a maximum.",
    )


def _is_valid_run(merges: list[tuple[list[int], Plain]], D: Rows, method: str) -> bool:
    clusters: list[Cluster] = [(i,) for i in range(len(D))]
    picks = []
    for members, _height in merges:
        left, right = (c for c in clusters if c[0] in members)
        if sorted(left + right) != members:
            return False
        picks.append(as_option(left, right))
        clusters = [c for c in clusters if c not in (left, right)] + [tuple(members)]
    steps = valid_run(method, Dataset.from_distances(D, squared=True).in_floats(), picks) or []
    return len(steps) == len(D) - 1 and close([m[1] for m in merges], [s.score for s in steps])


@lesson.add("agglomerate-code", "The unified algorithm", UNIFY)
def _(dice: Dice) -> Coding:
    methods = ("single", "average", "ward", "complete") * 9
    matrices = [*samples.matrices(dice), *(D for D in samples.matrices(dice, 5) if len(D) == 6)]
    return Coding(
        'Write the bottom-up loop for the methods "single", "complete", "average" and "ward". Run '
        "the recurrence on the numbers as they are: for Ward they are squared already, and no root "
        "is taken. Objects are numbered from 0. Any way of breaking ties is right.",
        model='''
        from itertools import combinations


        def update(method, ni, nj, nk, d_ij, d_ik, d_jk):
            if method == "single":
                return min(d_ij, d_ik)
            if method == "complete":
                return max(d_ij, d_ik)
            if method == "average":
                return (nj * d_ij + nk * d_ik) / (nj + nk)
            return ((ni + nj) * d_ij + (ni + nk) * d_ik - ni * d_jk) / (ni + nj + nk)


        def agglomerate(D, method):
            """The merges in order, each as (the members of the new cluster, its height)."""
            clusters = [(i,) for i in range(len(D))]
            d = {(a, b): D[a[0], b[0]] for a in clusters for b in clusters}
            merges = []
            while len(clusters) > 1:
                j, k = min(combinations(clusters, 2), key=d.get)
                clusters = [i for i in clusters if i not in (j, k)]
                for i in clusters:
                    new = update(method, len(i), len(j), len(k), d[i, j], d[i, k], d[j, k])
                    d[i, j + k] = d[j + k, i] = new
                clusters.append(j + k)
                merges.append((sorted(j + k), d[j, k]))
            return merges
        ''',
        inputs=[
            {"D": D, "method": method}
            for D, method in [(EXAMPLE, "average"), *zip(matrices, methods, strict=False)]
        ],
        tidy=lambda merges: [(samples.index_set(members), height) for members, height in merges],
        accepts=_is_valid_run,
        bugs={
            "stale-sizes": {"len(i), len(j), len(k)": "1, 1, 1"},
            "wpgma-for-upgma": {"(nj * d_ij + nk * d_ik) / (nj + nk)": "(d_ij + d_ik) / 2"},
            "beta-dropped": {" - ni * d_jk": ""},
            "beta-sign": {"- ni * d_jk": "+ ni * d_jk"},
            "farthest-pair-merged": {"= min(": '= (max if method == "complete" else min)('},
        },
        hints=[
            "Keep a list of the clusters and a table of their distances. Only the update depends "
            "on the method.",
            "Repeat: find the closest two, record them, work out the new row, and replace the two.",
            "With clusters as tuples of objects, a dict keyed by pairs of clusters can be the "
            "table, len gives a size, and j + k is the union.",
        ],
        solution="The loop is the same for every method. Sizes are read from the clusters "
        "themselves, so they cannot go stale.",
    )


@lesson.add("flexible-construct", "See what β does", UNIFY)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "The flexible linkage has αj = αk = (1 - β)/2 and γ = 0, so β = 0 is WPGMA. Place four "
        "points on a line so that β = 0 and β = -1/2 give different cuts into two clusters, "
        "however ties are broken.",
        goal=disagree("weighted", flexible(Fraction(-1, 2))),
        points=[0, 1, 3, 6],
        hints=[
            "Work out both distances from a third point to the first pair. Which is larger?",
            "A negative β pushes a new cluster away from everything else.",
            "Make the gap from the third point to the fourth fall between those two distances.",
        ],
        solution="If m is the mean distance to a pair that merged at h, the update gives "
        "m - β·(m - h), which is more than m for a negative β. With the last gap between the two "
        "values, WPGMA adds the third point to the pair, and β = -1/2 starts a new cluster.",
    )


@lesson.add("beta-quiz", "One step of WPGMC", UNIFY)
def _(dice: Dice) -> Concept:
    d_jk = 4 * dice.integer(1, 3)
    d_ij = d_jk + dice.integer(1, 6)
    d_ik = d_ij + 2 * dice.integer(1, 3)

    def update(beta: Number, power: int = 1) -> str:
        half = Fraction(1, 2)
        return show(
            formulas.recurrence((half, half, beta, 0), d_ij**power, d_ik**power, d_jk**power)
        )

    return Concept(
        dice,
        f"The squared distances are d(i,j) = {d_ij}, d(i,k) = {d_ik} and d(j,k) = {d_jk}. WPGMC "
        "merges j and k. What is the new entry for i?",
        right=(update(Fraction(-1, 4)), f"It is {d_ij}/2 + {d_ik}/2 - {d_jk}/4."),
        wrong=[
            (update(0), "That leaves out the term in d(j,k), which gives WPGMA.", "beta-dropped"),
            (
                update(Fraction(1, 4)),
                "That adds the term in d(j,k). The midpoint is nearer than the mean suggests.",
                "beta-sign",
            ),
            (update(Fraction(-1, 4), 2), "The numbers were squared already.", "squared-twice"),
        ],
        hint="Three of WPGMC's four coefficients are not 0.",
    )


@lesson.add("sizes-quiz", "Which sizes?", UNIFY)
def _(dice: Dice) -> Concept:
    a, b = dice.sample(range(2, 6), 2)
    c = dice.choice([n for n in range(1, 5) if n != a])
    return Concept(
        dice,
        f"UPGMA has merged a cluster of {a} with one of {b}. The result, j, now merges with a "
        f"cluster k of {c}. What is αj?",
        right=(
            f"{Fraction(a + b, a + b + c)}",
            f"Cluster j now holds {a + b} of {a + b + c} objects.",
        ),
        wrong=[
            (
                f"{Fraction(a, a + c)}",
                "That gives j the size of one of its parts, as it was before they merged.",
                "stale-sizes",
            ),
            ("1/2", "Equal weights, whatever the sizes, make WPGMA.", "wpgma-for-upgma"),
            (
                f"{Fraction(1, a + b + c)}",
                "That is the weight of one object, but d(i,j) stands for all those of j.",
                "divided-by-size-sum",
            ),
        ],
        hint="How many objects does j hold at the moment of this merge?",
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
