"""DIANA's first split of a cluster, right and wrong. A mistake is another way to pick its moves."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.data.dataset import Cluster, Dataset
from hcteach.exercises.tie_breaks import under_ties
from hcteach.methods.diana import DIANA, splinter_means
from hcteach.steps import Choose, Decision, Option, Step, as_option

type Habit = Callable[[Floats], Choose]
"""Makes a chooser for one run on this matrix."""


def splinter_halves(data: Dataset, cluster: Cluster, habit: Habit | None = None) -> set[Option]:
    """Every split of ``cluster`` that some way of breaking ties gives, or the one by ``habit``."""
    if len(cluster) == 2:
        return {(cluster[:1], cluster[1:])}
    block = data.proximities()[np.ix_(cluster, cluster)]
    part = replace(
        data, pairs=block[np.triu_indices(len(cluster), 1)], points=None, given_labels=None
    )
    run = partial(_until_split, part)
    splits = [steps[-1].choice for steps in ([run(habit(block))] if habit else under_ties(run))]
    return {as_option(*([cluster[i] for i in half] for half in split)) for split in splits}


def _until_split(data: Dataset, choose: Choose) -> list[Step]:
    steps = []
    for step in DIANA.steps(data, choose):
        steps.append(step)
        if step.join:
            break
    return steps


def _parts(decision: Decision) -> tuple[list[Option], Option | None]:
    """The moves on offer, and the split that ends them, which the first move has none of."""
    moves: list[Option] = [option for option in decision.options if len(option) == 1]
    return moves, next((option for option in decision.options if len(option) == 2), None)


def stops_at_once(matrix: Floats) -> Choose:
    """Split off the first object alone."""
    return lambda decision: _parts(decision)[1] or decision.best[0]


def moves_all_positive(matrix: Floats) -> Choose:
    """Move every object that gains in the first table, and work no other table."""
    gaining: list[Option] | None = None

    def choose(decision: Decision) -> Option:
        nonlocal gaining
        moves, stop = _parts(decision)
        if stop is None:
            return decision.best[0]
        if gaining is None:
            gaining = [move for move in moves if decision.options[move] > 1e-9]
        return next((move for move in gaining if move in moves), stop)

    return choose


def counts_itself(matrix: Floats) -> Choose:
    """Divide DB by the size of B."""

    def choose(decision: Decision) -> Option:
        moves, stop = _parts(decision)
        if stop is None or not moves:
            return decision.best[0]
        rest = tuple(move[0][0] for move in moves)
        to_splinter, to_rest = splinter_means(matrix, stop[stop[0] == rest], rest)
        gains = to_rest * (len(rest) - 1) / len(rest) - to_splinter
        return moves[gains.argmax()] if gains.max() > 1e-9 else stop

    return choose
