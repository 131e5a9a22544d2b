"""Lesson 10: time, memory and the nearest-neighbour chain."""

from itertools import combinations, pairwise

import numpy as np

from hcteach.data.dataset import Dataset
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds import samples
from hcteach.exercises.kinds.authored import Lesson
from hcteach.exercises.kinds.coding import Coding
from hcteach.exercises.kinds.concept import Concept
from hcteach.exercises.kinds.construct import Construct, Finding
from hcteach.exercises.kinds.derive import Derive
from hcteach.exercises.kinds.goals import counterexample, told
from hcteach.exercises.kinds.samples import EXAMPLE, Rows
from hcteach.exercises.kinds.written import Written
from hcteach.exercises.plain import Plain
from hcteach.exercises.tie_breaks import every_run

lesson = Lesson(10)
register = lesson.register

GROWTH = "Predict how time and memory grow"
CHAIN = "Use the nearest-neighbour chain, and know when it is valid"


@lesson.add("textbook-cost-derive", "What the textbook loop costs", GROWTH)
def _() -> Derive:
    return Derive(
        "The textbook loop stores each pair of N objects once. Before every merge it reads each "
        "pair of the current clusters once. How many entries are stored at the start, and how "
        "many are read in the whole run?",
        variables={"N": range(2, 31)},
        answer={"stored": "N * (N - 1) / 2", "read": "(N + 1) * N * (N - 1) / 6"},
        mistakes={
            "pairs-counted-twice": {"stored": "N * (N - 1)", "read": "(N + 1) * N * (N - 1) / 3"},
            "level-miscounted": {"read": "N * (N - 1) * (N - 2) / 6"},
            "matrix-never-shrinks": {"read": "N * (N - 1)^2 / 2"},
        },
        hints=[
            "With m clusters there are m(m - 1)/2 pairs.",
            "Add that up for m = N, N - 1, and so on down to 2.",
            "Each term is a difference: m(m - 1)/2 = ((m + 1)m(m - 1) - m(m - 1)(m - 2))/6.",
        ],
        solution="With m clusters the search reads m(m - 1)/2 entries, which is f(m) - f(m - 1) "
        "for f(m) = (m + 1)m(m - 1)/6. The sum from m = 2 to N telescopes to f(N). So memory is "
        "O(N²) and time O(N³).",
    )


@lesson.add("growth-derive", "Read an exponent, and predict", GROWTH)
def _(dice: Dice) -> Derive:
    power, factor, then = dice.integer(2, 3), dice.integer(2, 4), dice.choice([5, 10, 20])
    n, seconds = 100 * dice.integer(2, 9), dice.integer(2, 6)
    slower = seconds * factor**power
    return Derive(
        f"A program's time follows t = c·N^b. It takes {seconds} s for {n:,} objects and {slower} "
        f"s for {n * factor:,}. Give the exponent b, and the seconds that it needs for "
        f"{n * then:,}.",
        answer={"exponent": str(power), "seconds": str(seconds * then**power)},
        mistakes={"growth-misjudged": {"seconds": str(seconds * then)}},
        hints=[
            "Take the ratio of the two times, so that c cancels.",
            "The exponent is the slope on a log-log plot: log(t2/t1) over log(N2/N1).",
            f"The last size is {then} times the first. Raise that to the power b.",
        ],
        solution=f"{factor} times the objects take {factor**power} = {factor}^{power} times as "
        f"long. So {then} times the objects take {seconds}·{then}^{power} = "
        f"{seconds * then**power:,} s.",
    )


def _nearest(D: Rows, a: int) -> list[int]:
    others = [b for b in range(len(D)) if b != a]
    return [b for b in others if D[a][b] == min(D[a][c] for c in others)]


@lesson.add("reciprocal-code", "Reciprocal nearest neighbours", CHAIN)
def _(dice: Dice) -> Coding:
    return Coding(
        "Two objects are reciprocal neighbours if no third object is strictly nearer to either of "
        "them than they are to each other. Find all such pairs. Objects are numbered from 0.",
        model='''
        from itertools import combinations


        def reciprocal_pairs(D):
            """Each pair (i, j) of reciprocal neighbours once, in any order."""
            objects = range(len(D))
            least = [min(D[i, j] for j in objects if j != i) for i in objects]
            return [(i, j) for i, j in combinations(objects, 2) if least[i] == D[i, j] == least[j]]
        ''',
        inputs=[{"D": D} for D in (EXAMPLE, *samples.matrices(dice))],
        tidy=samples.index_sets,
        bugs={
            "one-way-neighbours": {
                "least[i] == D[i, j] == least[j]": "D[i, j] in (least[i], least[j])"
            },
            "diagonal-included": {" if j != i": ""},
            "pairs-counted-twice": {"import combinations": "import permutations as combinations"},
            "one-nearest-only": {
                "min(D[i, j] for": "min((D[i, j], j) for",
                "if j != i)": "if j != i)[1]",
                "least[i] == D[i, j] == least[j]": "(least[i], least[j]) == (j, i)",
            },
        },
        hints=[
            "First find, for each object, the distance to its nearest other object.",
            "A pair qualifies if its distance is that least distance for both of its ends.",
            "Compare distances and not object numbers: an object can have two nearest neighbours.",
        ],
        solution="The closest pair of all always qualifies. For a reducible linkage every such "
        "pair can merge, without a search for the closest one.",
    )


def _is_chain(chain: list[int], D: Rows, start: int) -> bool:
    links = [*pairwise(chain), (chain[-1], chain[-2])]
    is_simple = chain[0] == start and len(set(chain)) == len(chain)
    return is_simple and all(b in _nearest(D, a) for a, b in links)


@lesson.add("chain-code", "Follow the chain", CHAIN)
def _(dice: Dice) -> Coding:
    def on_a_line(count: int) -> dict[str, Plain]:
        places = dice.shuffled(np.cumsum(sorted(dice.sample(range(1, 20), count))).tolist())
        return {
            "D": [[abs(a - b) for b in places] for a in places],
            "start": places.index(max(places)),
        }

    return Coding(
        "From the object start, go to its nearest neighbour, then to that one's, and so on. Stop "
        "when the last two are nearest to each other. No object may appear twice, and apart from "
        "that any way of breaking ties is right. Objects are numbered from 0.",
        model='''
        def neighbour_chain(D, start):
            """The objects of the chain in order, ending with two reciprocal neighbours."""
            chain = [start]
            while True:
                tip = chain[-1]
                nearest = min((j for j in range(len(D)) if j != tip), key=lambda j: D[tip, j])
                if len(chain) > 1 and D[tip, chain[-2]] <= D[tip, nearest]:
                    return chain
                chain.append(nearest)
        ''',
        inputs=[
            {"D": EXAMPLE, "start": 3},
            *map(on_a_line, range(3, 8)),
            *({"D": D, "start": dice.integer(0, len(D) - 1)} for D in samples.matrices(dice)),
            {"D": [[0, 1, 1, 3], [1, 0, 1, 3], [1, 1, 0, 2], [3, 3, 2, 0]], "start": 3},
            {"D": [[0, 1, 5], [1, 0, 1], [5, 1, 0]], "start": 2},
        ],
        tidy=samples.indices,
        accepts=_is_chain,
        bugs={
            "one-way-neighbours": {" and D[tip, chain[-2]] <= D[tip, nearest]": ""},
            "diagonal-included": {
                " if j != tip": "",
                "D[tip, chain[-2]] <= D[tip, nearest]": "nearest == chain[-2]",
            },
        },
        hints=[
            "Keep the chain in a list, and look at its last object.",
            "Stop when the object before the last is as near to the last as any other is.",
            "Compare distances, not object numbers: in a tie, going back must win.",
        ],
        solution="Going back wins every tie, so each link is strictly shorter than the one before. "
        "The chain therefore cannot return to an earlier object, and must end.",
    )


def _parts_reciprocal_neighbours(data: Dataset) -> Finding:
    D = data.distances().tolist()
    pairs = [
        (a, b)
        for a, b in combinations(range(len(D)), 2)
        if _nearest(D, a) + _nearest(D, b) == [b, a]
    ]
    formed = {step.join.members for run in every_run("centroid", data) for step in run if step.join}
    figures = told("centroid", data)
    if parted := [pair for pair in pairs if pair not in formed]:
        text = f"{data.name(parted[0])} are reciprocal neighbours, yet never a cluster."
        return Finding(1, text, None, figures)
    return Finding(0, "Every pair of reciprocal neighbours can become a cluster.", None, figures)


@lesson.add("reducibility-construct", "Where the chain goes wrong", CHAIN)
def _(dice: Dice) -> Construct:
    return counterexample(
        dice,
        "Place four points in the plane so that two of them are strictly each other's nearest "
        "neighbours, and yet UPGMC never makes those two a cluster. The chain would merge them.",
        goal=_parts_reciprocal_neighbours,
        points=[(0, 0), (10, 0), (5, 10), (5, 21)],
        hints=[
            "The other two points must merge first.",
            "Their centroid can be nearer to a third point than either of them was.",
            "Put the third point facing their midpoint, and the fourth beyond it, at a distance "
            "between the third's distance to the midpoint and its distance to each of the two.",
        ],
        solution="The third and fourth points are reciprocal neighbours. But the first two merge "
        "before them, and their centroid is nearer to the third than the fourth is.",
    )


@lesson.add("reducibility-proof", "Why reciprocal neighbours may merge", CHAIN)
def _() -> Written:
    return Written(
        "A linkage is reducible if d(i, j∪k) ≥ min(d(i,j), d(i,k)) whenever d(j,k) is at most both "
        "of those. Show that Ward's linkage is reducible. Then show that, with a reducible linkage "
        "and no ties, the textbook loop sooner or later merges any two reciprocal neighbours.",
        model=[
            "Let m = min(d(i,j), d(i,k)) and T = Ni + Nj + Nk. Ward's update is ((Ni + Nj)·d(i,j) "
            "+ (Ni + Nk)·d(i,k) - Ni·d(j,k))/T. The first two distances are at least m and the "
            "third is at most m, so it is at least ((Ni + Nj) + (Ni + Nk) - Ni)·m/T = m.",
            "Let a and b be reciprocal neighbours at distance h, so that every other cluster is "
            "farther than h from both. The loop takes the closest pair. That cannot be a or b with "
            "some other cluster, since a and b are closer.",
            "So it merges either a and b, or two other clusters j and k. In that case d(j,k) is "
            "the smallest distance of all, and reducibility gives d(a, j∪k) ≥ min(d(a,j), d(a,k)) "
            "> h, and likewise for b. So a and b are still reciprocal neighbours.",
            "Each step leaves one cluster fewer, so in the end a and b merge with each other.",
        ],
        rubric=[
            (2, "Bounds all three terms of Ward's update, the negative one included."),
            (1, "Shows that neither a nor b can merge with a third cluster first."),
            (1, "Uses reducibility to show that other merges keep them reciprocal."),
            (1, "Concludes, since the number of steps is finite."),
        ],
        hints=[
            "In Ward's update, replace each distance by the minimum. Does each change lower it?",
            "What could stop two reciprocal neighbours from merging?",
            "Show that they are still reciprocal neighbours after any other merge.",
        ],
    )


@lesson.add("growth-quiz", "More objects", GROWTH)
def _(dice: Dice) -> Concept:
    f = dice.integer(2, 6)
    return Concept(
        dice,
        f"You give the textbook loop {f} times as many objects, and there were many already. By "
        "about what factors do its memory and its time grow?",
        right=(
            f"Memory by {f**2}, and time by {f**3}",
            "The matrix has about N²/2 entries, and it is searched at each of N - 1 merges.",
        ),
        wrong=[
            (
                f"Memory by {f**2}, and time by {f**2}",
                "That is the chain's growth. The textbook loop searches everything at every merge.",
                "growth-misjudged",
            ),
            (
                f"Memory by {f}, and time by {f**2}",
                "That is Ward on centroids alone. The textbook loop keeps the whole matrix.",
                "growth-misjudged",
            ),
            (
                f"Memory by {f**3}, and time by {f**3}",
                "Each matrix replaces the one before, so only one is ever stored.",
                "growth-misjudged",
            ),
        ],
        hint="How large is the matrix, and how often is it searched?",
    )


@lesson.add("chain-quiz", "Where the chain is valid", CHAIN)
def _(dice: Dice) -> Concept:
    return Concept(
        dice,
        "The nearest-neighbour chain merges any two reciprocal neighbours, not the closest pair of "
        "all. With no ties, for which classic linkages does it build the textbook tree?",
        right=(
            "For all but UPGMC and WPGMC, which are not reducible",
            "For the other five, no merge brings a cluster nearer than both of its parts were.",
        ),
        wrong=[
            (
                "For all seven, since all of them use the same recurrence",
                "With some coefficients a merge elsewhere can come between two reciprocal "
                "neighbours.",
                "chain-for-any-linkage",
            ),
            (
                "For all but UPGMA and Ward, whose heights can fall",
                "Those two are reducible, and their heights never fall.",
                "monotone-thought-to-invert",
            ),
            (
                "For single linkage alone, as only it uses nearest objects",
                "The neighbours are clusters, measured by whichever linkage is being run.",
            ),
        ],
        hint="Two reciprocal neighbours must stay so while other clusters merge.",
    )


@lesson.add("memory-quiz", "Ward on 100,000 points", GROWTH)
def _(dice: Dice) -> Concept:
    n = 100_000
    return Concept(
        dice,
        f"The distances between {n:,} points would fill {8 * n * (n - 1) / 2e9:.0f} GB. How can "
        "Ward's exact tree be built on a laptop?",
        right=(
            "Keep each cluster's centroid and size, and work out costs as needed.",
            "ΔJ depends on the two centroids and sizes alone, so memory grows as N.",
        ),
        wrong=[
            (
                "Keep each cluster's centroid alone, and merge the two nearest ones.",
                "That builds UPGMC's tree. Ward's cost needs the sizes too.",
                "size-factor-dropped",
            ),
            (
                "Keep each cluster's variance and size, and merge the two tightest.",
                "The cost is the rise in error, which depends on where the clusters are.",
                "smallest-variance",
            ),
            (
                "It cannot be done: every exact method has to store all the pairs.",
                "A method that is given a matrix must read all of it. One given points need not.",
                "growth-misjudged",
            ),
        ],
        hint="What does the formula for ΔJ need to know about two clusters?",
    )
