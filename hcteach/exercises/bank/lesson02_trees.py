"""Lesson 02: a tree and its distances."""

from collections.abc import Sequence

from hcteach.data.dataset import Cluster, Dataset
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct
from hcteach.exercises.kinds.goals import gives_tree
from hcteach.steps import Join
from hcteach.views.document import Code

lesson = Lesson(2)
register = lesson.register

TREES = "Relate a tree to its distances"


def _boxes(labels: Sequence[str], joins: Sequence[Join]) -> str:
    """Each cluster as a box round its two parts, in characters that any font and LaTeX have."""
    drawn: dict[Cluster, list[str]] = {(i,): [label] for i, label in enumerate(labels)}
    for join in joins:
        parts = drawn[join.left], drawn[join.right]
        margins = ([" " * len(p[0])] * ((max(map(len, parts)) - len(p)) // 2) for p in parts)
        left, right = ([*margin, *p, *margin] for margin, p in zip(margins, parts, strict=True))
        rows = [f"| {a}  {b} |" for a, b in zip(left, right, strict=True)]
        edge = f"+{'-' * (len(rows[0]) - 2)}+"
        drawn[join.members] = [edge, *rows, edge]
    return "\n".join(drawn[joins[-1].members])


def _nested(labels: Sequence[str], joins: Sequence[Join]) -> Construct:
    data = Dataset.from_distances(model := samples.triangle(joins), labels)
    return Construct(
        [
            "Invent distances on which UPGMA builds these nested clusters, with no tie that offers "
            "another merge.",
            Code(_boxes(labels, joins)),
            f"They form in the order {', '.join(data.name(join.members) for join in joins)}.",
        ],
        labels=labels,
        goal=gives_tree("average", joins),
        model=model,
        mistakes={"similarity-as-distance": [[len(labels) - d for d in row] for row in model]},
        hints=[
            "Choose a rising height for each merge first.",
            "A merge's height is the mean distance over the pairs with one object on each side.",
            "A mean is easiest to control when all its terms are equal.",
        ],
        solution="Choose rising heights, and give every pair the height of the merge at which it "
        "first shares a cluster. Each mean is then a mean of equal numbers. This is the tree's "
        "cophenetic matrix; small changes to it keep the merges.",
    )


@lesson.add("nested-lecture-construct", "Distances for nested clusters", TREES, slide=9)
def _() -> Construct:
    parts = [((2,), (5,)), ((1,), (4,)), ((2, 5), (3,)), ((0,), (2, 3, 5)), ((0, 2, 3, 5), (1, 4))]
    return _nested("123456", [Join(*pair, height) for height, pair in enumerate(parts, start=1)])


@lesson.add("nested-construct", "Distances for your own nested clusters", TREES, slide=9)
def _(dice: Dice) -> Construct:
    return _nested("ABCDEF", samples.random_joins(dice, range(1, 6)))


@lesson.add("cophenetic-quiz", "What a height says", TREES)
def _(dice: Dice) -> Concept:
    height = dice.integer(5, 15)
    return Concept(
        dice,
        f"In a UPGMA tree, {{A,B}} and {{C,D,E}} merge at {height}. What follows about the "
        "original distances between an object of one and an object of the other?",
        right=(
            f"Their mean is {height}.",
            f"The cophenetic matrix has {height} for all six pairs, but only their mean is kept.",
        ),
        wrong=[
            (
                f"Each of them is {height}.",
                "That is true of the cophenetic matrix. The original distances may all differ.",
                "height-as-distance",
            ),
            (
                f"Their sum is {(2 + 3) * height}.",
                "That takes 2 + 3 terms, but there is a distance for each of 2·3 pairs.",
                "divided-by-size-sum",
            ),
            (
                f"Their sum is {height}.",
                "A total would grow with the sizes, and hold large clusters back.",
                "total-for-average",
            ),
        ],
        hint="Write down UPGMA's definition for these two clusters.",
    )
