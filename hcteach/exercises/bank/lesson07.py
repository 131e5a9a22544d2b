"""Lesson 07: divisive clustering by DIANA."""

from fractions import Fraction

from hcteach.core.arithmetic import show
from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct
from hcteach.exercises.kinds.derive import Derive
from hcteach.exercises.kinds.goals import counterexample, disagree
from hcteach.exercises.kinds.samples import EXAMPLE, Rows
from hcteach.exercises.plain import Plain
from hcteach.exercises.tie_breaks import every_run
from hcteach.steps import as_option

lesson = Lesson(7)
register = lesson.register

COUNT = "Explain why splitting needs a heuristic"
SPLINTER = "Grow a splinter group"


@lesson.add("splits-derive", "How many first steps?", COUNT)
def _() -> Derive:
    return Derive(
        "Count the options for the first step on N objects. Under 'merges', give the number of "
        "ways to merge two of them. Under 'splits', give the number of ways to split them all "
        "into two clusters.",
        variables={"N": range(2, 21)},
        answer={"merges": "N * (N - 1) / 2", "splits": "2^(N - 1) - 1"},
        mistakes={
            "splits-counted-twice": {"splits": "2^N - 2"},
            "empty-half": {"splits": "2^(N - 1)"},
            "pairs-counted-twice": {"merges": "N * (N - 1)"},
        },
        hints=[
            "List them all for N = 3 and N = 4.",
            "Fix the first object. Each of the others is either with it or not.",
            "One of those choices leaves the other cluster empty.",
        ],
        solution="A merge is a pair. For a split, each of the other N - 1 objects is either with "
        "the first or not, and putting all of them with it is no split. At N = 50 that is "
        f"{50 * 49 // 2:,} merges against {2**49 - 1:,} splits.",
    )


_MEANS = """
def gain(D, i, splinter, rest):
    others = [j for j in rest if j != i]
    DA = sum(D[i, j] for j in splinter) / len(splinter)
    DB = sum(D[i, j] for j in others) / len(others)
    return DB - DA

"""
_MEAN_BUGS = {
    "db-counts-itself": {"/ len(others)": "/ len(rest)"},
    "total-for-average": {" / len(others)": "", " / len(splinter)": ""},
}


@lesson.add("splinter-step-code", "One table of DB - DA", SPLINTER)
def _(dice: Dice) -> Coding:
    def case(D: Rows) -> dict[str, Plain]:
        splinter, rest = sorted(samples.groups(dice, len(D)), key=len)
        return {"D": D, "splinter": splinter, "rest": rest}

    return Coding(
        "A cluster has been divided into a splinter group and the rest, which holds at least two "
        "objects. For an object of the rest, DA is its mean distance to the splinter group and DB "
        "its mean distance to the others in the rest. Objects are numbered from 0.",
        model=_MEANS
        + '''
def splinter_gains(D, splinter, rest):
    """DB - DA for each object of rest, in the order of rest."""
    return [gain(D, i, splinter, rest) for i in rest]
''',
        inputs=[
            {"D": EXAMPLE, "splinter": [3], "rest": [0, 1, 2]},
            *map(case, samples.matrices(dice, smallest=3)),
        ],
        bugs=_MEAN_BUGS | {"difference-reversed": {"return DB - DA": "return DA - DB"}},
        hints=[
            "Work out DA and DB for one object first, then loop.",
            "Both are means, over different lists of objects.",
            "For DB, leave the object itself out of the count as well as out of the sum.",
        ],
        solution="D[i, i] is 0, so including the object leaves the sum as it is but spoils the "
        "divisor. A positive result says that the object is nearer to the splinter group.",
    )


# On most matrices the usual bugs leave the split as it is. On these, each gives its own.
_TELLING = (
    [[4], [8, 4], [3, 8, 8]],
    [[5], [6, 9], [9, 5, 2]],
    [[7], [6, 5], [6, 2, 3]],
    [[2], [8, 3], [4, 8, 5]],
    [[2], [7, 3], [3, 9, 4]],
    [[5], [8, 3], [5, 1, 9]],
    [[9], [1, 1], [8, 7, 1], [3, 9, 2, 6]],
)


def _is_first_split(halves: list[list[int]], D: Rows) -> bool:
    runs = every_run("diana", Dataset.from_distances(D).in_floats(), joins=1)
    return any(run[-1].choice == as_option(*halves) for run in runs)


@lesson.add("splinter-split-code", "A whole split", SPLINTER)
def _(dice: Dice) -> Coding:
    telling = (Dataset.from_distances(rows).distances().astype(int).tolist() for rows in _TELLING)
    return Coding(
        "Split all the objects in two as DIANA does. The object with the largest mean distance to "
        "the others starts the splinter group. Then the object with the largest DB - DA moves, for "
        "as long as that is above 0 and it is not the last of the rest. Any tie-break is right.",
        model=_MEANS
        + '''
def diana_split(D):
    """The two clusters, as lists of object numbers from 0, in either order."""
    rest = list(range(len(D)))
    splinter = [max(rest, key=lambda i: sum(D[i]))]
    rest.remove(splinter[0])
    while len(rest) > 1:
        gains = {i: gain(D, i, splinter, rest) for i in rest}
        best = max(rest, key=gains.get)
        if gains[best] <= 0:
            break
        splinter.append(best)
        rest.remove(best)
    return splinter, rest
''',
        inputs=[
            {"D": D}
            for D in (EXAMPLE, *samples.matrices(dice), *telling)
            if all(d % 1 == 0 for row in D for d in row)  # so that a gain of 0 is exactly 0
        ],
        tidy=samples.index_sets,
        accepts=_is_first_split,
        bugs=_MEAN_BUGS
        | {
            "all-positive-move": {
                "splinter.append(best)": "splinter += [i for i in rest if gains[i] > 0]",
                "rest.remove(best)": "rest = [i for i in rest if gains[i] <= 0]",
            },
            "splinter-stops-early": {"while len(rest) > 1": "for _ in rest[1:2]"},
            "boundary-case": {"<= 0:": "< 0:"},
        },
        hints=[
            "Reuse your function for one table of DB - DA.",
            "Move one object at a time, and work out the whole table again after each move.",
            "Stop when the best DB - DA is 0 or less, or when only one object is left in the rest.",
        ],
        solution="Each move changes both means for every other object, so the table is worked "
        "afresh inside the loop.",
    )


@lesson.add("diana-construct", "Top-down against bottom-up", COUNT)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "DIANA and UPGMA both rest on mean distances. Place five points on a line so that DIANA's "
        "first split is not UPGMA's last merge, however ties are broken.",
        goal=disagree("diana", "average"),
        points=[0, 1, 4, 7, 12],
        hints=[
            "UPGMA is bound by its early merges. DIANA looks at all the objects at once.",
            "Use gaps that do not shrink from left to right, so that UPGMA leaves the last point "
            "out.",
            "Make the fourth point nearer to the fifth than it is, on average, to the first three.",
        ],
        solution="The last point starts the splinter group, and the fourth follows it, being "
        "nearer to it than to the first three on average. UPGMA has joined the fourth point to the "
        "third by then, and cannot part them again.",
    )


@lesson.add("db-quiz", "One line of the table", SPLINTER)
def _(dice: Dice) -> Concept:
    db = 3 * dice.integer(3, 6)
    spread, da = dice.integer(1, 4), dice.integer(1, 5)
    return Concept(
        dice,
        f"The splinter group is {{P}} and the rest is {{Q,R,S}}. Q is {da} from P, {db - spread} "
        f"from R and {db + spread} from S. What is DB - DA for Q?",
        right=(str(db - da), f"DB = ({db - spread} + {db + spread})/2 = {db}, and DA = {da}."),
        wrong=[
            (
                str(2 * db // 3 - da),
                "That divides by 3, counting Q as one of its own neighbours.",
                "db-counts-itself",
            ),
            (
                str(da - db),
                "That is DA - DB. DA is the mean distance to the splinter group.",
                "difference-reversed",
            ),
            (str(2 * db - da), "That uses the total distance to R and S.", "total-for-average"),
        ],
        hint="DB is a mean. Over which objects?",
    )


@lesson.add("splinter-move-quiz", "Two objects want to move", SPLINTER)
def _(dice: Dice) -> Concept:
    low, high = sorted(dice.sample(range(1, 9), 2))
    p, q, r, s = dice.shuffled("PQRS")
    gains = {p: high, q: low, r: -dice.integer(1, 8), s: -dice.integer(9, 15)}
    return Concept(
        dice,
        f"In DIANA's table, DB - DA is {', '.join(f'{gains[x]} for {x}' for x in 'PQRS')}. "
        "What happens next?",
        right=(
            f"{p} moves, and the table is worked again.",
            f"The move changes DA and DB for all the others, so {q} may or may not follow.",
        ),
        wrong=[
            (
                f"{p} and {q} move, and the table is worked again.",
                "The first move changes the means on which the second was judged.",
                "all-positive-move",
            ),
            (
                f"{s} moves, and the table is worked again.",
                "A negative value says that the object is nearer to the rest, where it is now.",
                "difference-reversed",
            ),
            (
                f"{p} moves, and then the cluster is split.",
                "The group goes on growing until no value is positive.",
                "splinter-stops-early",
            ),
        ],
        hint="After one object has moved, are the other numbers in the table still true?",
    )


@lesson.add("diana-height-quiz", "Which cluster, and how high?", SPLINTER)
def _(dice: Dice) -> Concept:
    narrow = dice.integer(3, 9)
    wide = narrow + dice.integer(1, 9)
    return Concept(
        dice,
        f"DIANA has two clusters: six objects with diameter {narrow}, and three with diameter "
        f"{wide}. Which does it split next, and at what height is that split drawn?",
        right=(
            f"The three objects, at their diameter of {wide}",
            "The widest cluster goes first, and its diameter is the height, so heights never rise.",
        ),
        wrong=[
            (
                f"The six objects, at their diameter of {narrow}",
                "The number of objects plays no part in the choice.",
                "largest-cluster-split",
            ),
            (
                "The three objects, at the gap between the halves",
                "The height describes the cluster before it is split, not the two halves.",
                "height-not-diameter",
            ),
            (
                f"The three objects, at their radius of {show(Fraction(wide, 2))}",
                "The height is a whole distance, not half of one.",
                "heights-halved",
            ),
        ],
        hint="One measure of a cluster answers both questions.",
    )
