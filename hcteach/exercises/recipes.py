"""Make a by-hand exercise for any linkage in one call."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from hcteach.core import formulas
from hcteach.core.linkage import Linkage
from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.exercises.by_hand import variants
from hcteach.exercises.by_hand.cophenetic import Cophenetic
from hcteach.exercises.by_hand.cuts import Cut
from hcteach.exercises.by_hand.matrices import Matrices
from hcteach.exercises.by_hand.merges import Merges
from hcteach.exercises.dice import Dice
from hcteach.exercises.problem import Exercise, Problem
from hcteach.steps import Method, find_method

MAX_OBJECTS = 8
"""The most objects that anyone is asked to cluster by hand."""

FRIENDLY = 16
"""The largest denominator of a height in the variants of the classic linkages."""

TASKS: dict[str, tuple[type[Merges], str]] = {
    "merges": (Merges, "the merges"),
    "matrices": (Matrices, "the updated matrices"),
    "cophenetic": (Cophenetic, "the cophenetic matrix"),
    "cut": (Cut, "a cut"),
}
"""What can be asked about a linkage, and the words for it in a title."""

_TARGETS: dict[formulas.Rule, tuple[str, ...]] = {
    formulas.single: ("single-complete-confused",),
    formulas.complete: ("single-complete-confused",),
    formulas.average: ("wpgma-for-upgma", "divided-by-size-sum"),
    formulas.weighted: ("upgma-for-wpgma",),
    formulas.centroid: ("centroid-median-confused", "beta-dropped", "beta-sign"),
    formulas.median: ("centroid-median-confused", "beta-dropped", "median-of-distances"),
    formulas.ward: ("stale-sizes", "beta-dropped", "smallest-variance"),
}


def by_hand(
    id: str,
    method: str | Method,
    task: str = "merges",
    *,
    lesson: int = 5,
    objective: str = "Run any linkage from its coefficients",
    title: str = "",
    data: Any = None,
    targets: Sequence[str] | None = None,
    slide: int | None = None,
    **options: Any,
) -> Exercise:
    """An exercise in which the student runs a linkage.

    Parameters
    ----------
    method
        A Lance-Williams method, or its name.
    task
        ``"merges"``, ``"matrices"``, ``"cophenetic"`` or ``"cut"``.
    data
        A `Dataset` or its name, for one problem that all students share, or a function that draws
        one from `Dice`. By default each student gets a matrix of five objects.
    targets
        The ids of the mistakes that every variant must expose. By default, the method's usual.
    **options
        ``given``, the number of merges that are filled in; for a cut, ``k`` and ``by_height``.
    """
    chosen = find_method(method)
    if chosen.linkage is None:
        raise ValueError(f"{chosen.title} has no Lance-Williams rule to work by hand.")
    if task not in TASKS:
        raise ValueError(f"task must be one of {', '.join(TASKS)}, not {task!r}.")
    kind, words = TASKS[task]
    if data is None:
        data = variants.squared_distances if chosen.linkage.squared else variants.distances
        options.setdefault("denominator", FRIENDLY if chosen.linkage.rule in _TARGETS else 0)
    if targets is None:
        targets = _usual_targets(chosen.linkage, task, "given" in options) if callable(data) else ()
    pose = partial(kind, targets=tuple(targets), method=chosen, **options)
    title = title or f"{chosen.title} by hand: {words}"
    return posed(id, lesson, objective, title, pose, data, slide)


def posed(
    id: str,
    lesson: int,
    objective: str,
    title: str,
    pose: Callable[[Dataset], Any],
    data: Any,
    slide: int | None = None,
) -> Exercise:
    """A by-hand exercise on fixed data, or on a fair draw if ``data`` is a function."""

    def make(dice: Dice) -> Problem:
        return variants.fair_variant(dice, data, pose) if callable(data) else pose(data)

    if not callable(data):
        data = as_dataset(data)
        if not 3 <= len(data) <= MAX_OBJECTS:
            raise ValueError(f"Work by hand needs 3 to {MAX_OBJECTS} objects, not {len(data)}.")
    return Exercise(id, lesson, objective, "by hand", make, title, callable(data), slide)


def _usual_targets(linkage: Linkage, task: str, is_begun: bool) -> tuple[str, ...]:
    if task == "cut":
        return ()
    has_beta = bool(linkage.coefficients(2, 1, 2)[2])
    targets = _TARGETS.get(linkage.rule, ("beta-dropped", "beta-sign") * has_beta)
    if task != "merges" or is_begun:  # the others show in the first height
        return targets
    if linkage.rule is formulas.ward:
        return (*targets, "ward-scales", "squared-twice")
    if linkage.rule is formulas.complete:
        return (*targets, "farthest-pair-merged")
    return (*targets, "squared-twice" if linkage.squared else "heights-halved")
