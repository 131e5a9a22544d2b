"""Lesson 01: single and complete linkage."""

from fractions import Fraction

from hcteach.core.arithmetic import show
from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct, Finding
from hcteach.exercises.kinds.goals import (
    counterexample,
    disagree,
    partition_name,
    told,
    two_clusters,
)
from hcteach.exercises.kinds.samples import EXAMPLE, Rows
from hcteach.exercises.kinds.written import Written
from hcteach.exercises.plain import Plain

lesson = Lesson(1)
register = lesson.register

RUN = "Measure the distance between two clusters"
COMPARE = "Predict where single and complete linkage differ"


@lesson.add("single-complete-code", "Two distances between clusters", RUN)
def _(dice: Dice) -> Coding:
    def case(D: Rows) -> dict[str, Plain]:
        one, other, *_ = samples.groups(dice, len(D), 2 + (len(D) > 5))
        return {"D": D, "one": one, "other": other}

    return Coding(
        "Two clusters are given as lists of object numbers, counted from 0. Measure the distance "
        "between them by single linkage and by complete linkage.",
        model='''
        def single_and_complete(D, one, other):
            """The pair (single, complete) for the clusters one and other of the matrix D."""
            between = [D[a, b] for a in one for b in other]
            return min(between), max(between)
        ''',
        inputs=[{"D": EXAMPLE, "one": [0, 1], "other": [2, 3]}, *map(case, samples.matrices(dice))],
        bugs={
            "single-complete-confused": {
                "min(between), max(between)": "max(between), min(between)"
            },
            "pairs-in-step": [
                {"[D[a, b] for a in one for b in other]": "D[one, other]"},
                {"for a in one for b in other": "for a, b in zip(one, other)"},
            ],
            "diagonal-included": {"in one for b in other": "in one + other for b in one + other"},
        },
        hints=[
            "Both linkages look at the same distances.",
            "Collect D[a, b] for every a of one cluster and every b of the other.",
            "Two nested loops give all those pairs. Then take the two extremes.",
        ],
        solution="Only pairs with one object on each side count. With NumPy, D[np.ix_(one, other)] "
        "is the same block of the matrix.",
    )


@lesson.add("single-complete-construct", "Make single and complete disagree", COMPARE)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "Place four points on a line so that single and complete linkage, cut into two clusters, "
        "give different clusters, however ties are broken.",
        goal=disagree("single", "complete"),
        points=[0, 2, 5, 9],
        hints=[
            "Both start with the same merge. They can first differ at the second.",
            "Single linkage measures from the near end of a cluster, complete from the far end.",
            "Let the gaps grow slowly from left to right.",
        ],
        solution="Take gaps that grow, with the third smaller than the first two together. Single "
        "linkage takes the gaps in order, and chains. Complete linkage sees the third point as the "
        "first two gaps away from the first cluster, and pairs it with the fourth instead.",
    )


def _depends_on_a_tie(data: Dataset) -> Finding:
    names = [partition_name(data, cut) for cut in two_clusters("complete", data)]
    if len(names) > 1:
        return Finding(1, f"One tie-break gives {names[0]}, and another {names[1]}.")
    return Finding(0, f"Every valid run gives {names[0]}.", None, told("complete", data))


@lesson.add("tie-construct", "Let a tie decide the clusters", COMPARE)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "Place four points on a line so that complete linkage has two right answers for the cut "
        "into two clusters.",
        goal=_depends_on_a_tie,
        points=[0, 2, 4, 7],
        hints=[
            "A tie between two pairs with no object in common only changes the order of merges.",
            "Make one point equally close to two others.",
            "Space three points evenly, and put the fourth a little more than a gap beyond them.",
        ],
        solution="The middle one of three evenly spaced points can go either way. If it goes left, "
        "the third point is free to pair with the fourth. If it goes right, the fourth is left "
        "out.",
    )


@lesson.add("order-only-proof", "Only the order matters", COMPARE)
def _() -> Written:
    return Written(
        "Every distance d is replaced by f(d), where f is strictly increasing, as in squaring. "
        "Assuming no ties, show that single and complete linkage make the same merges in the same "
        "order as before. What happens to the heights?",
        model=[
            "Since f is strictly increasing, it keeps the order of any numbers. So the minimum of "
            "some values f(d) is f of their minimum, and likewise for the maximum.",
            "Hence, for any two clusters, the new single or complete distance is f of the old one.",
            "Use induction on the steps. Both runs start from single objects. If they hold the "
            "same clusters before a step, each new distance between clusters is f of the old one, "
            "so the same pair is closest, and they hold the same clusters after the step.",
            "Each height h becomes f(h). The drawing is stretched, but every cut into k clusters "
            "stays the same.",
        ],
        rubric=[
            (1, "Says that min and max commute with a strictly increasing f."),
            (1, "Concludes that each distance between clusters becomes f of the old one."),
            (2, "Argues step by step that the same pair is closest."),
            (1, "Says that a height h becomes f(h)."),
        ],
        hints=[
            "Which operations do these two linkages perform on distances?",
            "Compare min(f(a), f(b)) with f(min(a, b)).",
            "Suppose that the two runs agree up to some step, and show that they agree on it too.",
        ],
    )


@lesson.add("complete-merge-quiz", "The next merge of complete linkage", RUN)
def _(dice: Dice) -> Concept:
    low = sorted(dice.sample(range(2, 10), 3))
    high = sorted(dice.sample(range(10, 20), 3))
    near, right, far = dice.shuffled(["P and Q", "P and R", "Q and R"])
    spans = {near: (low[0], high[1]), right: (low[1], high[0]), far: (low[2], high[2])}
    listed = "; ".join(f"{pair}, from {a} to {b}" for pair, (a, b) in sorted(spans.items()))
    return Concept(
        dice,
        f"Three clusters are left. The distances between their objects run as follows: {listed}. "
        "What does complete linkage merge next?",
        right=(
            f"{right}, at {high[0]}",
            "Each two clusters are as far apart as their farthest objects, and the closest merge.",
        ),
        wrong=[
            (
                f"{far}, at {high[2]}",
                "The maximum only measures two clusters. Of those measures, the smallest wins.",
                "farthest-pair-merged",
            ),
            (
                f"{near}, at {low[0]}",
                "That uses the closest objects of the two clusters, which is single linkage.",
                "single-complete-confused",
            ),
            (
                f"{right}, at {show(Fraction(high[0], 2))}",
                "A height is the whole distance between the two clusters, not half of it.",
                "heights-halved",
            ),
        ],
        hint="There are two questions: how far apart two clusters are, and which two merge.",
    )


@lesson.add("ties-quiz", "Two programs, two trees", COMPARE)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "Two programs run complete linkage on one matrix of whole-number ratings from 1 to 5, and "
        "their cuts into three clusters differ. What is the likeliest reason?",
        right=(
            "They broke ties differently, and both trees are right.",
            "With five possible values, many pairs tie. Each choice is valid and changes later "
            "distances.",
        ),
        wrong=[
            (
                "One has a bug, since a matrix has only one such tree.",
                "The tree is unique only if no step has two closest pairs.",
                "unique-under-ties",
            ),
            (
                "They drew the leaves in another order, left to right.",
                "Leaf order is a choice of drawing. It changes no cluster and no cut.",
                "adjacent-leaves",
            ),
            (
                "One draws each branch at half of the merge distance.",
                "Halving every height keeps their order, so the cut into three stays the same.",
                "heights-halved",
            ),
        ],
        hint="How many different values can the entries of this matrix take?",
    )


@lesson.add("chaining-quiz", "A bridge of noise", COMPARE)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "Two round, well separated groups are linked by a thin line of closely spaced noise "
        "points. What do single and complete linkage make of it?",
        right=(
            "Single joins the groups at a low height; complete joins them high up.",
            "One short gap after another is enough for single linkage. Complete linkage must pay "
            "for the farthest pair.",
        ),
        wrong=[
            (
                "Complete joins the groups at a low height; single joins them high up.",
                "A bridge shortens the gap between the closest objects, not between the farthest.",
                "single-complete-confused",
            ),
            (
                "Complete starts by joining the two farthest points, one in each group.",
                "Complete linkage merges the closest clusters, like every linkage.",
                "farthest-pair-merged",
            ),
            (
                "Both join the groups early, and part them again once they have grown.",
                "A merge is never undone.",
                "steps-undone",
            ),
        ],
        hint="Which pair of objects decides each linkage's distance between the two halves?",
    )
