"""The nearest-neighbour chain: follow nearest neighbours until two are each other's, and merge.

It makes the textbook's merges in another order if the linkage is reducible, which means that a
union is never nearer to a third cluster than both of its parts were.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from hcteach.core import formulas
from hcteach.core.arithmetic import Numbers, best_of, show_with_decimal
from hcteach.core.linkage import Linkage
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.methods.agglomeration import Merge
from hcteach.methods.lance_williams import check_suits, updated_matrix
from hcteach.steps import (
    Board,
    Choose,
    Decision,
    Join,
    Method,
    Option,
    Overlay,
    Step,
    as_option,
    find_method,
    hierarchy_from_joins,
)

REDUCIBLE = (formulas.single, formulas.complete, formulas.average, formulas.weighted, formulas.ward)
"""The rules for which the chain is known to give the textbook's tree."""


def nn_chain(data: Dataset, choose: Choose, *, linkage: str | Method = "ward") -> Iterator[Step]:
    """A step for each link that the chain grows, and one for each merge."""
    method, rule = linkage_of(linkage)
    check_suits(rule, method.title, data)
    picks: list[Option] = []
    textbook = method.steps(data, lambda _: picks.pop())  # it makes whichever merge it is told to
    matrix, previous_j = data.working_matrix(rule.squared), None
    clusters: tuple[Cluster, ...] = tuple((i,) for i in range(len(data)))
    chain: tuple[Cluster, ...] = ()
    while len(clusters) > 1:
        chain = chain or clusters[:1]
        decision = _nearest_to_end(data, chain, clusters, matrix)
        choice = choose(decision)
        j, k = map(clusters.index, choice)
        turn = Merge(decision, clusters, matrix, j, k, matrix, previous_j)
        if choice == as_option(*chain[-2:]):
            picks.append(choice)
            step, chain = next(textbook), chain[:-2]
            explain = partial(_merge_board, data, rule, turn, chain, step)
            yield replace(step, decision=decision, explain=explain)
            matrix = updated_matrix(rule, data.scale, matrix, clusters, j, k)
            clusters, previous_j = step.clusters, j
        else:
            (nearest,) = set(choice) - {chain[-1]}
            looped = nearest in chain
            chain = (*(chain[-1:] if looped else chain), nearest)
            explain = partial(_link_board, data, rule, turn, chain, looped)
            yield Step("edge", decision, choice, clusters, explain)


def linkage_of(linkage: str | Method) -> tuple[Method, Linkage]:
    """The method that the option ``linkage`` names, and its rule."""
    method = find_method(linkage)
    if method.linkage is None:
        raise ValueError(
            f"The chain needs a Lance-Williams linkage, such as ward or average, and "
            f"{method.title} is not one."
        )
    return method, method.linkage


def _nearest_to_end(
    data: Dataset, chain: tuple[Cluster, ...], clusters: tuple[Cluster, ...], matrix: Numbers
) -> Decision:
    is_end = np.arange(len(clusters)) == clusters.index(chain[-1])
    question = f"The chain ends at {data.name(chain[-1])}. Which cluster is nearest to it?"
    largest = data.scale.is_similarity
    decision = Decision.among_pairs(question, clusters, matrix, is_end[:, None] | is_end, largest)
    back = as_option(*chain[-2:])  # it wins a tie, or the chain could go round for ever
    return replace(decision, best=(back,)) if back in decision.best else decision


def _link_board(
    data: Dataset, rule: Linkage, turn: Merge, chain: tuple[Cluster, ...], looped: bool
) -> Board:
    end, nearest = map(data.name, chain[-2:])
    says = f"The nearest neighbour of {end} is {nearest}, at {show_with_decimal(turn.score)}."
    if looped:
        says += " It is in the chain already, so the chain starts again from here."
    says += f" The chain is {_written(data, chain)}."
    return Board(turn.table(data, _caption(data, rule)), says, (), _drawn(data, chain, Overlay()))


def _merge_board(
    data: Dataset, rule: Linkage, turn: Merge, chain: tuple[Cluster, ...], step: Step
) -> Board:
    left, right = map(data.name, step.choice)
    says = f"{left} and {right} are each other's nearest neighbours. {step.board.says}"
    if len(step.clusters) > 1:
        says += f" The chain keeps {_written(data, chain)}." if chain else " The chain is empty."
    overlay = _drawn(data, chain, step.board.overlay)
    return Board(turn.table(data, _caption(data, rule)), says, step.board.workings, overlay)


def _caption(data: Dataset, rule: Linkage) -> str:
    if rule.rule is formulas.ward:
        return "Merge costs d² = 2ΔJ"
    plain = "Similarities" if data.scale.is_similarity else "Distances"
    return "Squared distances" if rule.squared else plain


def _written(data: Dataset, chain: tuple[Cluster, ...]) -> str:
    return " → ".join(map(data.name, chain))


def _drawn(data: Dataset, chain: tuple[Cluster, ...], overlay: Overlay) -> Overlay:
    """The chain as a marked group, with links between the most central objects of its clusters."""
    if not chain:
        return overlay
    distances = data.distances()
    medoids = [c[best_of(distances[np.ix_(c, c)].sum(axis=1))[0]] for c in chain]
    members = tuple(sorted(member for cluster in chain for member in cluster))
    return replace(overlay, groups={"in the chain": members}, edges=tuple(pairwise(medoids)))


class _ChainMethod(Method):
    """Its scale and preface are its linkage's, and its tree lists the merges lowest first."""

    def with_options(self, **options: Any) -> Method:
        chosen = super().with_options(**options)
        return replace(chosen, **_described(options["linkage"])) if options else chosen

    def hierarchy(self, data: Dataset, steps: Iterable[Step]) -> Hierarchy:
        waiting = sorted(step.join for step in steps if step.join)
        formed: set[Cluster] = {(i,) for i in range(len(data))}
        joins: list[Join] = []
        while ready := [join for join in waiting if {join.left, join.right} <= formed]:
            heights = np.array([join.height for join in ready])
            joins.append(ready[best_of(heights, data.scale.is_similarity)[0]])
            waiting.remove(joins[-1])
            formed.add(joins[-1].members)
        return hierarchy_from_joins(data, joins, self.scale(data), self.title)


def _described(linkage: str | Method) -> dict[str, Any]:
    def preface(data: Dataset) -> Iterator[str]:
        method, rule = linkage_of(linkage)
        yield (
            f"The linkage is {method.title}. An empty chain starts at the first cluster, and in a "
            "tie the chain turns back."
        )
        if rule.rule not in REDUCIBLE:
            yield "With this linkage, the tree may differ from that of the textbook loop."
        yield from method.preface(data)

    return {"scale": lambda data: find_method(linkage).scale(data), "preface": preface}


NN_CHAIN = _ChainMethod(
    "nn_chain",
    "Nearest-neighbour chain",
    "Follow nearest neighbours until two clusters are each other's nearest, and merge those.",
    nn_chain,
    **_described("ward"),
)
