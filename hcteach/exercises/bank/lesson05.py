"""Lesson 05: one algorithm for every linkage."""

from fractions import Fraction

from hcteach.core import formulas
from hcteach.core.arithmetic import Number, show
from hcteach.data.dataset import Cluster, Dataset
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding, close
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct
from hcteach.exercises.kinds.goals import counterexample, disagree
from hcteach.exercises.kinds.samples import EXAMPLE, Rows
from hcteach.exercises.plain import Plain
from hcteach.exercises.tie_breaks import valid_run
from hcteach.methods.custom import flexible
from hcteach.steps import as_option

lesson = Lesson(5)
register = lesson.register

UNIFY = "Run any linkage from its coefficients"

_ARGUMENTS = ("d_ij", "d_ik", "d_jk", "alpha_j", "alpha_k", "beta", "gamma")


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
        "Write the Lance-Williams recurrence. Clusters j and k have merged, and i is any other.",
        model='''
        def lance_williams(d_ij, d_ik, d_jk, alpha_j, alpha_k, beta, gamma):
            """The distance from i to the union of j and k, for these coefficients."""
            return alpha_j * d_ij + alpha_k * d_ik + beta * d_jk + gamma * abs(d_ij - d_ik)
        ''',
        inputs=[dict(zip(_ARGUMENTS, c, strict=True)) for c in cases],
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


@lesson.add("own-linkage-code", "A linkage of your own", UNIFY)
def _(dice: Dice) -> Coding:
    beta = Fraction(-1, dice.integer(2, 10))
    sizes = [(1, 1, 1), (1, 3, 1), (4, 1, 2), *(dice.sample(range(1, 12), 3) for _ in range(8))]
    return Coding(
        f"Write the rule of a linkage with β = {beta} and γ = 0. Its αj and αk are in the same "
        "ratio as UPGMA's, and αj + αk + β = 1.",
        model=f'''
        def flexible_upgma(ni, nj, nk):
            """The coefficients (alpha_j, alpha_k, beta, gamma) at these sizes."""
            beta = {beta.numerator} / {beta.denominator}
            share = (1 - beta) / (nj + nk)
            return nj * share, nk * share, beta, 0
        ''',
        inputs=[{"ni": ni, "nj": nj, "nk": nk} for ni, nj, nk in sizes],
        bugs={
            "wpgma-for-upgma": {"nj * share, nk * share": "(1 - beta) / 2, (1 - beta) / 2"},
            "weights-swapped": {"nj * share, nk * share": "nk * share, nj * share"},
            "beta-sign": {"(1 - beta)": "(1 + beta)"},
            "beta-dropped": {"(1 - beta)": "1"},
        },
        causes={
            "beta-dropped": "UPGMA's α used as they are. They add up to 1 by themselves, and here "
            "it is their sum with β that must be 1.",
            "beta-sign": "The α made to add up to 1 + β. As β is negative, they must add up to "
            "more than 1.",
        },
        hints=[
            "Return four numbers. One of the three sizes is not needed.",
            "What must the two α add up to?",
            "Share 1 - β between j and k in proportion to their sizes.",
        ],
        solution="Multiply both of UPGMA's α by 1 - β. That keeps their ratio, and makes the sum "
        "with β equal to 1.",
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
