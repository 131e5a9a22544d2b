"""Ward's general procedure: make the merge that raises an objective function least."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from numbers import Real
from typing import Any, Literal

import numpy as np

from hcteach.core.arithmetic import Number, Numbers, as_exact, show, show_with_decimal, tied
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.matrices import to_square
from hcteach.data.scale import Scale
from hcteach.methods.agglomeration import Merge, agglomerate, merged, with_new_row
from hcteach.steps import Board, Choose, Method, Overlay, Quantity, Step, Working

MAX_PARTITION_OBJECTS = 50


def ward_procedure(
    objective: Callable[[Any], Number],
    *,
    on: Literal["points", "distances"] = "points",
    whole_partition: bool = False,
    name: str = "objective",
) -> Method:
    """The greedy method for any objective function. A height is the rise that its merge causes.

    Parameters
    ----------
    objective
        The cost of one cluster. The partition costs the sum over its clusters.
    on
        What describes a cluster to ``objective``: the array of its points, or the square matrix
        of its distances.
    whole_partition
        Give ``objective`` the list of all clusters instead, for a cost that is not a sum. Each
        step then calls it once per pair of clusters.

    Examples
    --------
    The squared error gives Ward's method, with ΔJ for heights.

    >>> import hcteach as hc
    >>> squared_error = ward_procedure(lambda X: ((X - X.mean(axis=0)) ** 2).sum())
    >>> hc.cluster([0, 10, 18, 19], squared_error).heights.round(4).tolist()
    [0.5, 48.1667, 184.0833]
    """
    if on not in ("points", "distances"):
        raise ValueError(f"on must be 'points' or 'distances', not {on!r}.")

    def generate(data: Dataset, choose: Choose) -> Iterator[Step]:
        if on == "points" and data.points is None:
            raise ValueError("This data is only a matrix. Write the objective for on='distances'.")
        if whole_partition and len(data) > MAX_PARTITION_OBJECTS:
            raise ValueError(
                f"An objective on the whole partition takes about N³ calls, so the limit is "
                f"{MAX_PARTITION_OBJECTS} objects. Use a sample, or a cost for each cluster."
            )
        source = data.distances() if data.points is None or on == "distances" else data.points
        costs = _Costs(objective, source, on == "points", whole_partition, data.exact)
        singletons = tuple((i,) for i in range(len(data)))
        for merge in agglomerate(costs.matrix(singletons), costs.update, choose):
            yield merge.step(merge.score, partial(_board, data, costs, merge))

    return Method(
        name,
        "Ward's procedure" if name == "objective" else name,
        "Make the merge that raises the objective function least.",
        generate,
        scale=lambda data: Scale("rise in the objective"),
        needs_points=on == "points",
    )


@dataclass(frozen=True, eq=False)
class _Costs:
    """A user's objective, applied to clusters given by their object numbers."""

    objective: Callable[[Any], Number]
    source: Numbers
    on_points: bool
    whole_partition: bool
    exact: bool
    known: dict[Cluster, Number] = field(default_factory=dict)

    def of(self, clusters: tuple[Cluster, ...]) -> Number:
        if self.whole_partition:
            return self._call([self._describe(cluster) for cluster in clusters])
        for cluster in clusters:
            if cluster not in self.known:
                self.known[cluster] = self._call(self._describe(cluster))
        return sum(self.known[cluster] for cluster in clusters)

    def before_and_after(
        self, clusters: tuple[Cluster, ...], j: int, k: int
    ) -> tuple[Number, Number]:
        """The part of the objective that merging j and k touches."""
        if not self.whole_partition:
            clusters, j, k = (clusters[j], clusters[k]), 0, 1
        return self.of(clusters), self.of(merged(clusters, j, k))

    def rise(self, clusters: tuple[Cluster, ...], j: int, k: int) -> Number:
        before, after = self.before_and_after(clusters, j, k)
        return 0.0 if tied(float(before), float(after)) else after - before

    def matrix(self, clusters: tuple[Cluster, ...]) -> Numbers:
        rises = [self.rise(clusters, *pair) for pair in combinations(range(len(clusters)), 2)]
        return to_square(np.array(rises, dtype=object if self.exact else float))

    def update(self, matrix: Numbers, clusters: tuple[Cluster, ...], j: int, k: int) -> Numbers:
        after = merged(clusters, j, k)
        if self.whole_partition:
            return self.matrix(after)
        row = [self.rise(after, min(i, j), max(i, j)) for i in range(len(after)) if i != j]
        return with_new_row(matrix, j, k, np.array(row, dtype=matrix.dtype))

    def _describe(self, cluster: Cluster) -> Numbers:
        rows = self.source[list(cluster)]
        return rows if self.on_points else rows[:, list(cluster)]

    def _call(self, argument: Any) -> Number:
        cost: Any = self.objective(argument)
        if not isinstance(cost, Real) or not math.isfinite(cost):
            raise ValueError(f"The objective must return one finite number, but gave {cost!r}.")
        return as_exact(cost) if self.exact else float(cost)  # type: ignore[arg-type]


def _board(data: Dataset, costs: _Costs, merge: Merge) -> Board:
    left, right = (data.name(merge.clusters[row]) for row in (merge.j, merge.k))
    after = merged(merge.clusters, merge.j, merge.k)
    workings = []
    for i, rise in merge.new_row().items():
        other = merge.clusters[i]
        apart, together = costs.before_and_after(after, *sorted((after.index(other), merge.j)))
        name = f"rise({data.name(other)}, {data.name(merge.union)})"
        expression = (Quantity(together), " together - ", Quantity(apart), " apart")
        workings.append(Working(name, expression, rise, tuple(sorted((other, merge.union)))))
    total = costs.of(after)
    return Board(
        merge.table(data, "Rise in the objective", all_changed=costs.whole_partition),
        f"Merge {left} and {right}. The objective rises by {show_with_decimal(merge.score)}, "
        f"to {show(total)}.",
        tuple(workings),
        Overlay(readouts={"objective": total}),
    )
