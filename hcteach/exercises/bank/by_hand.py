"""The exercises that are run by hand."""

from functools import partial

from hcteach.exercises import variants
from hcteach.exercises.catalogue import register_exercise
from hcteach.exercises.merges import Merges
from hcteach.exercises.problem import Exercise
from hcteach.steps import METHODS


def register() -> None:
    """Add the by-hand exercises to the registry."""
    targets = ("wpgma-for-upgma", "divided-by-size-sum", "heights-halved")
    pose = partial(Merges, targets=targets, method=METHODS["upgma"])
    make = partial(variants.fair_variant, draw=variants.distances, pose=pose)
    register_exercise(Exercise("upgma-merges", 2, "Run UPGMA and WPGMA by hand", "by hand", make))
