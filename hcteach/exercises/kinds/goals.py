"""Goals for constructed data. A goal counts as reached only if no tie-break can spoil it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from string import ascii_uppercase

import numpy as np

from hcteach.core.arithmetic import Number, show
from hcteach.data.dataset import Cluster, Dataset
from hcteach.exercises.answers import agrees
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds.authored import Text, paragraphs
from hcteach.exercises.kinds.construct import Construct, Finding, Goal
from hcteach.exercises.tie_breaks import every_run, valid_run
from hcteach.exercises.wording import listed
from hcteach.methods.lloyd import squared_error
from hcteach.steps import Decision, Join, Method, Option, Step, as_option, find_method, follow
from hcteach.views.document import Block, Drawing, Paragraph


def gives_tree(method: str, joins: Sequence[Join], with_heights: bool = False) -> Goal:
    """A bottom-up method must make these merges in this order. Each right one earns a share."""
    picks = [as_option(join.left, join.right) for join in joins]

    def flaw(data: Dataset, step: Step, join: Join) -> str:
        wanted = f"{data.name(join.left)} and {data.name(join.right)} are {show(step.score)} apart"
        if rivals := [option for option in step.decision.best if option != step.choice]:
            pair, score = " and ".join(map(data.name, rivals[0])), step.options[rivals[0]]
            how = (
                "tie with them" if step.choice in step.decision.best else f"are {show(score)} apart"
            )
            return f"{wanted}, but {pair} {how}, so those could merge first."
        if with_heights and not agrees(step.score, join.height):
            return f"{wanted}, and should be {show(join.height)}."
        return ""

    def goal(data: Dataset) -> Finding:
        steps = list(find_method(method).steps(data, follow(picks)))
        for done, (step, join) in enumerate(zip(steps, joins, strict=True)):
            if text := flaw(data, step, join):
                mistake = _misreading(method, data, picks, joins if with_heights else ())
                return Finding(done / len(joins), f"Merge {done + 1} goes wrong: {text}", mistake)
        return Finding(1, "The tree is the one asked for.", None, told(method, data, steps))

    return goal


def _misreading(
    method: str, data: Dataset, picks: Sequence[Option], heights: Sequence[Join]
) -> str | None:
    """The misreading under which the data would have been right."""
    pairs = data.condensed()
    as_similar = replace(data, points=None, pairs=pairs.max() - pairs)
    if (steps := valid_run(method, as_similar, picks)) and not any(s.is_tie for s in steps):
        return "similarity-as-distance"
    steps = valid_run(method, data, picks)
    if steps and heights:
        doubled = (agrees(s.score, 2 * j.height) for s, j in zip(steps, heights, strict=True))
        return "heights-halved" if all(doubled) else None
    return None


def told(method: str | Method, data: Dataset, steps: Sequence[Step] = ()) -> tuple[Block, ...]:
    """A run in one sentence, and its dendrogram."""
    method = find_method(method)
    steps = steps or list(method.steps(data))
    joins = (f"{data.name(s.join.members)} at {show(s.join.height)}" for s in steps if s.join)
    return Paragraph(f"{method.title}: {', '.join(joins)}."), Drawing(method.hierarchy(data, steps))


def two_clusters(method: str | Method, data: Dataset) -> list[Option]:
    """Every cut into two clusters that some way of breaking the ties gives."""
    joins = (step.join for run in every_run(method, data) for step in run if step.join)
    return sorted({as_option(*join[:2]) for join in joins if len(join.members) == len(data)})


def best_partitions(data: Dataset, k: int) -> Decision:
    """The squared error of every partition of a few points into k clusters, and the least."""
    points = data.euclidean_points("The squared error")
    error = cache(lambda cluster: squared_error(points[list(cluster)]))
    partitions = {
        as_option(*([i for i, n in enumerate(numbers) if n == group] for group in range(k)))
        for numbers in product(range(k), repeat=len(data))
        if len(set(numbers)) == k
    }
    return Decision.among("Which is best?", {p: sum(map(error, p)) for p in sorted(partitions)})


def partition_name(data: Dataset, clusters: Collection[Cluster]) -> str:
    """Clusters as written on the board, such as ``{A,B} | C``."""
    return " | ".join(map(data.name, clusters))


def disagree(one: str | Method, other: str | Method) -> Goal:
    """Two methods must give different cuts into two clusters."""

    def goal(data: Dataset) -> Finding:
        cuts = two_clusters(one, data), two_clusters(other, data)
        figures = told(one, data) + told(other, data)
        if shared := [cut for cut in cuts[0] if cut in cuts[1]]:
            how = "give" if len(cuts[0]) == len(cuts[1]) == 1 else "can, by some tie-break, give"
            return Finding(0, f"Both {how} {partition_name(data, shared[0])}.", None, figures)
        first, second = (partition_name(data, options[0]) for options in cuts)
        titles = find_method(one).title, find_method(other).title
        return Finding(1, f"{titles[0]} gives {first}. {titles[1]} gives {second}.", None, figures)

    return goal


def inverts(method: str | Method) -> Goal:
    """Some merge must lie below one inside it."""

    def goal(data: Dataset) -> Finding:
        for steps in every_run(method, data):
            if not find_method(method).hierarchy(data, steps).inversions:
                return Finding(0, "The heights never fall.", None, told(method, data, steps))
        return Finding(1, "The heights fall: an inversion.", None, told(method, data))

    return goal


def counterexample(
    dice: Dice,
    question: Text,
    *,
    goal: Goal,
    points: Sequence[int] | Sequence[tuple[int, ...]],
    hints: Sequence[str] = (),
    solution: Text = (),
) -> Construct:
    """Ask for points like ``points``, made personal by who is closest and how far apart they are.

    The goal must not depend on the scale or the names. Reaching it without the personal condition
    earns half. The closest two of ``points`` should be a whole number apart.
    """
    labels = ascii_uppercase[: len(points)]
    order = dice.shuffled(range(len(points)))
    placed = np.array(points)[order] * dice.integer(2, 9)
    apart = Dataset.from_points(placed, allow_square=True).distances()
    gap = apart[apart > 0].min()
    i, j = np.argwhere(apart == gap)[0]
    condition = f"{labels[i]} and {labels[j]} must be {show(gap)} apart, and no pair closer"

    def personal_goal(data: Dataset) -> Finding:
        found = Finding(*goal(data))
        lengths: list[Number] = [data.distances()[i, j], data.condensed().min()]
        if found.score == 1 and not all(agrees(length, gap) for length in lengths):
            return found._replace(score=0.5, text=f"{found.text} But {condition}.")
        return found

    return Construct(
        [*paragraphs(question), f"In your version, {condition}."],
        labels=labels,
        dimensions=placed.shape[1] if placed.ndim == 2 else 1,
        goal=personal_goal,
        model={
            label: tuple(place) if placed.ndim == 2 else place
            for label, place in zip(labels, placed.tolist(), strict=True)
        },
        hints=hints,
        solution=[
            *paragraphs(solution),
            "Below, the points from first to last are "
            f"{listed([labels[i] for i in np.argsort(order)])}.",
        ],
    )
