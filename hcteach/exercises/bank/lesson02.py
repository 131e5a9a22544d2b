"""Lesson 02: UPGMA and WPGMA."""

from fractions import Fraction

from hcteach.core.arithmetic import show
from hcteach.data.dataset import Dataset
from hcteach.data.scale import Scale
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct, Finding
from hcteach.exercises.kinds.derive import SIZES, Derive
from hcteach.exercises.kinds.goals import counterexample, disagree, two_clusters
from hcteach.exercises.kinds.samples import EXAMPLE, Rows
from hcteach.exercises.kinds.written import Written
from hcteach.exercises.plain import Plain
from hcteach.steps import hierarchy_from_joins
from hcteach.views.document import Drawing

lesson = Lesson(2)
register = lesson.register

UPDATE = "Derive and code the group average"
WEIGHTS = "Explain how UPGMA and WPGMA weigh objects"

_DISTANCES = (1, 4, 9)


@lesson.add("upgma-update-derive", "The UPGMA update", UPDATE, slide=13)
def _() -> Derive:
    return Derive(
        "UPGMA's distance between two clusters is the mean distance over all pairs with one object "
        "in each. Clusters j and k, of Nj and Nk objects, merge. Express d(i, j∪k) by the old "
        "distances dij = d(i,j) and dik = d(i,k), and the sizes.",
        variables={"Ni": (1, 3), "Nj": SIZES, "Nk": SIZES, "dij": _DISTANCES, "dik": (2, 7, 9)},
        answer="(Nj * dij + Nk * dik) / (Nj + Nk)",
        mistakes={
            "wpgma-for-upgma": "(dij + dik) / 2",
            "divided-by-size-sum": "(dij + dik) / (Nj + Nk)",
            "weights-swapped": "(Nk * dij + Nj * dik) / (Nj + Nk)",
            "total-for-average": "Nj * dij + Nk * dik",
        },
        hints=[
            "Turn each mean back into a sum.",
            "The distances between i and j add up to Ni·Nj·dij.",
            "Add the two sums, and divide by the number of pairs between i and j∪k.",
        ],
        solution="The pairs between i and j∪k are those between i and j, which sum to Ni·Nj·dij, "
        "and those between i and k, which sum to Ni·Nk·dik. There are Ni·(Nj + Nk) of them. "
        "Divide, and Ni cancels.",
    )


@lesson.add("group-average-code", "The group average, from its definition", UPDATE)
def _(dice: Dice) -> Coding:
    def case(D: Rows) -> dict[str, Plain]:
        one, other = samples.groups(dice, len(D))
        return {"D": D, "one": one, "other": other}

    return Coding(
        "Two clusters are given as lists of object numbers, counted from 0.",
        model='''
        def group_average(D, one, other):
            """The group-average distance between the clusters one and other of the matrix D."""
            between = [D[a, b] for a in one for b in other]
            return sum(between) / len(between)
        ''',
        inputs=[{"D": EXAMPLE, "one": [0, 1], "other": [2, 3]}, *map(case, samples.matrices(dice))],
        bugs={
            "divided-by-size-sum": {"len(between)": "(len(one) + len(other))"},
            "total-for-average": {" / len(between)": ""},
            "pairs-in-step": [
                {"[D[a, b] for a in one for b in other]": "D[one, other]"},
                {"for a in one for b in other": "for a, b in zip(one, other)"},
            ],
        },
        hints=[
            "Every pair with one object in each cluster counts once.",
            "Add up D[a, b] in two nested loops.",
            "Divide by the number of terms that you added.",
        ],
        solution="Collect the distance of every pair across the two clusters, and take the mean.",
    )


@lesson.add("upgma-update-code", "The UPGMA update, in code", UPDATE)
def _(dice: Dice) -> Coding:
    sizes = [(1, 1), (1, 2), (2, 1), (3, 3), *(dice.sample(range(1, 30), 2) for _ in range(12))]
    distances = [dice.sample(range(20), 2) for _ in sizes]
    cases = [(4, 8, 1, 3), *((*d, *n) for d, n in zip(distances, sizes, strict=True))]
    return Coding(
        "Clusters j and k, of nj and nk objects, merge. Find UPGMA's distance from another cluster "
        "i to their union, without going back to the objects.",
        model='''
        def upgma_update(d_ij, d_ik, nj, nk):
            """The distance from i to the union of j and k."""
            return (nj * d_ij + nk * d_ik) / (nj + nk)
        ''',
        inputs=[dict(zip(("d_ij", "d_ik", "nj", "nk"), case, strict=True)) for case in cases],
        bugs={
            "wpgma-for-upgma": {"(nj * d_ij + nk * d_ik) / (nj + nk)": "(d_ij + d_ik) / 2"},
            "divided-by-size-sum": {"nj * d_ij + nk * d_ik": "d_ij + d_ik"},
            "weights-swapped": {"nj * d_ij + nk * d_ik": "nk * d_ij + nj * d_ik"},
        },
        hints=[
            "Each object of the union must count equally.",
            "d_ij stands for nj objects, and d_ik for nk.",
            "Take a weighted mean of the two distances, with weights that add up to 1.",
        ],
        solution="Each old distance is a mean over its own part, so it counts by that part's size.",
    )


@lesson.add("wpgma-weights-derive", "WPGMA as a weighted mean", WEIGHTS, slide=16)
def _() -> Derive:
    return Derive(
        "WPGMA's distance between two clusters is a weighted mean of the distances d(x, y), with x "
        "in one and y in the other. Object x has been through a merges inside its cluster, and y "
        "through b. What is the weight of d(x, y)?",
        variables={"a": range(7), "b": range(7)},
        answer="2^-(a + b)",
        mistakes={"depth-miscounted": "2^-(a + b + 1)"},
        hints=[
            "Expand d({x,z}, y), and then d({{x,z},w}, y), into distances between objects.",
            "Each use of the update multiplies a distance by the same factor.",
            "The factor is applied once for each merge on x's side, and once for each on y's.",
        ],
        solution="Undoing a merge replaces a distance by half of one plus half of another. To "
        "reach d(x, y) takes a such steps on one side and b on the other. So objects that joined "
        "early count for little, and the last to join can count as much as all the rest together.",
    )


@lesson.add("wpgma-tree-derive", "The weights in your own tree", WEIGHTS, slide=16)
def _(dice: Dice) -> Derive:
    labels = "ABCDEF"
    joins = samples.random_joins(dice, range(1, len(labels)))
    data = Dataset.from_distances(samples.triangle(joins), labels)
    depths = {label: sum(i in j.members for j in joins) for i, label in enumerate(labels)}
    return Derive(
        [
            f"WPGMA formed {', then '.join(data.name(j.members) for j in joins)}. Its distance "
            "from this last cluster to another object Z is a weighted mean of the distances from Z "
            "to the six objects. Give each object's weight.",
            Drawing(hierarchy_from_joins(data, joins, Scale("order of merging"), "")),
        ],
        answer={label: f"1/{2**depth}" for label, depth in depths.items()},
        mistakes={
            "depth-ignored": dict.fromkeys(labels, f"1/{len(labels)}"),
            "depth-miscounted": {label: f"1/{2 ** (depth - 1)}" for label, depth in depths.items()},
        },
        hints=[
            "Start at the top, with a weight of 1 for the whole cluster.",
            "Each merge gives half of its weight to each of its two parts, whatever their sizes.",
            f"A has {depths['A']} of the merges above it. Check that your weights add up to 1.",
        ],
        solution="A weight is halved at each merge above the object. The numbers of merges are "
        f"{', '.join(f'{depth} for {label}' for label, depth in depths.items())}. UPGMA would give "
        f"every object 1/{len(labels)}.",
    )


@lesson.add("wpgma-weights-proof", "Why WPGMA is called weighted", WEIGHTS, slide=16)
def _() -> Written:
    return Written(
        "WPGMA's update is d(i, j∪k) = (d(i,j) + d(i,k))/2. Show that its distance between any two "
        "clusters is a weighted mean of the distances between their objects, and interpret the "
        "weights.",
        model=[
            "Give an object x of a cluster P the weight wP(x) = 2^-a, where a is the number of "
            "merges that x has been through in P. The claim is that d(P,Q) = Σ wP(x)·wQ(y)·d(x,y), "
            "over x in P and y in Q, and that each cluster's weights add up to 1.",
            "At the start every cluster is one object of weight 1, and the claim holds.",
            "Suppose that it holds when j and k merge. Then d(i, j∪k) = d(i,j)/2 + d(i,k)/2 is the "
            "sum of wi(x)·(wj(y)/2)·d(x,y) over y in j, and of wi(x)·(wk(y)/2)·d(x,y) over y in k. "
            "Every y has been through one more merge, so these halved weights are its weights in "
            "j∪k, and they add up to 1/2 + 1/2 = 1. No other distance changes, so the claim holds "
            "after the merge.",
            "The products wP(x)·wQ(y) are positive and add up to 1, so this is a weighted mean. "
            "The two parts of a merge count equally whatever their sizes, so objects count "
            "unequally: one that joined late counts for more. Under UPGMA all count equally, hence "
            "unweighted.",
        ],
        rubric=[
            (1, "States the weights as 2^-depth, multiplied for a pair."),
            (2, "Proves the formula by induction on the merges, with its base case."),
            (1, "Shows that the weights add up to 1."),
            (1, "Interprets: parts count equally, so objects that joined late count for more."),
        ],
        hints=[
            "Work out d({{A,B},C}, Z) in terms of distances between objects, and guess the rule.",
            "Prove the guess by induction on the merges.",
            "In the step, put the claimed sums for d(i,j) and d(i,k) into the update.",
        ],
    )


def _upgma_leaves_one_alone(data: Dataset) -> Finding:
    found = Finding(*disagree("average", "weighted")(data))
    if found.score and any(min(map(len, cut)) > 1 for cut in two_clusters("average", data)):
        return found._replace(score=0.5, text=f"{found.text} But UPGMA must leave one point alone.")
    return found


@lesson.add("upgma-wpgma-construct", "Make UPGMA and WPGMA disagree", WEIGHTS)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "Place five points on a line so that UPGMA and WPGMA, cut into two clusters, give "
        "different clusters, however ties are broken. UPGMA must leave one point alone.",
        goal=_upgma_leaves_one_alone,
        points=[0, 3, 4, 9, 16],
        hints=[
            "The two updates agree until clusters of different sizes merge.",
            "Build a cluster of a pair and one more point. On which side of it is a fourth point "
            "nearer for UPGMA than for WPGMA?",
            "Make the gap from the fourth point to the fifth fall between its two distances.",
        ],
        solution="A pair forms, and a third point joins it on the side away from the fourth. WPGMA "
        "gives that far point half of the weight and UPGMA a third, so the fourth point is nearer "
        "to this cluster for UPGMA. With the last gap between the two values, UPGMA adds the "
        "fourth point to the cluster and WPGMA pairs it with the fifth.",
    )


@lesson.add("unweighted-quiz", "What unweighted means", WEIGHTS)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "The U of UPGMA stands for unweighted, and the W of WPGMA for weighted. Which is true?",
        right=(
            "UPGMA's update uses the sizes, so that all objects count equally.",
            "The names describe the objects. To weigh them equally, the update must use the sizes.",
        ),
        wrong=[
            (
                "WPGMA's update uses the sizes, so that large clusters count more.",
                "WPGMA's update is a plain mean of two rows. It is the objects that end up "
                "weighted.",
                "upgma-for-wpgma",
            ),
            (
                "UPGMA's update takes the plain mean of the two rows that merge.",
                "A plain mean of rows gives each object of the smaller cluster more weight.",
                "wpgma-for-upgma",
            ),
            (
                "UPGMA's update finds the distance between the plain cluster means.",
                "That is centroid linkage. UPGMA averages distances, and needs no coordinates.",
                "average-centroid-confused",
            ),
        ],
        hint="Ask what is, or is not, weighted: the two clusters, or the objects in them?",
    )


@lesson.add("average-quiz", "One entry of the new row", UPDATE)
def _(dice: Dice) -> Concept:
    nj, nk = dice.choice([(1, 3), (1, 4), (2, 3)])
    near = dice.integer(3, 9)
    far = near + (nj + nk) * dice.integer(1, 2)
    total = nj * near + nk * far
    return Concept(
        dice,
        f"Clusters of sizes {nj} and {nk} merge. UPGMA's distances from object Z to them are "
        f"{near} and {far}. What is its distance to their union?",
        right=(
            show(Fraction(total, nj + nk)),
            f"It is ({nj}·{near} + {nk}·{far})/{nj + nk}, the mean over the objects.",
        ),
        wrong=[
            (
                show(Fraction(near + far, 2)),
                "That is the plain mean of the two, which is WPGMA. The clusters differ in size.",
                "wpgma-for-upgma",
            ),
            (
                show(Fraction(near + far, nj + nk)),
                "That divides two means by the number of objects, as if they were sums.",
                "divided-by-size-sum",
            ),
            (
                show(Fraction(nk * near + nj * far, nj + nk)),
                "That weighs each distance by the size of the other cluster.",
                "weights-swapped",
            ),
        ],
        hint="How many objects does each of the two distances stand for?",
    )
