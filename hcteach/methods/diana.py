"""DIANA: split the widest cluster by letting a splinter group grow (MacNaughton-Smith, 1964)."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from hcteach.core.arithmetic import TOLERANCE, Number, Numbers, show, show_with_decimal
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.hierarchy import Hierarchy, UndefinedError
from hcteach.data.scale import Scale
from hcteach.methods.division import divided, select, split_heading, splittable
from hcteach.steps import (
    Board,
    Choose,
    Decision,
    Heading,
    Join,
    Method,
    Option,
    Overlay,
    Step,
    Table,
    Working,
    as_option,
)
from hcteach.steps.board import MOST_TERMS, added_up


def diana(data: Dataset, choose: Choose) -> Iterator[Step]:
    """The steps of DIANA: one for each cluster selected, each object moved and each split."""
    run = _Run(data, data.working_matrix(), choose)
    clusters: tuple[Cluster, ...] = (tuple(range(len(data))),)
    diameters: dict[Cluster, Number] = {}
    while candidates := splittable(clusters):
        diameters = {c: diameters[c] if c in diameters else run.diameter(c) for c in candidates}
        widest = candidates[0]
        if len(candidates) > 1:
            step = select(data, clusters, diameters, run.width, choose, largest=run.sign > 0)
            (widest,) = step.choice
            yield step
        clusters = yield from run.split(clusters, widest, diameters[widest])


def splinter_means(matrix: Numbers, splinter: Cluster, rest: Cluster) -> tuple[Numbers, Numbers]:
    """DA and DB: each remaining object's mean distance to the splinter group, and to the rest."""
    to_splinter = matrix[np.ix_(rest, splinter)].sum(axis=1) / len(splinter)
    return to_splinter, _mean_to_others(matrix, rest)


def _mean_to_others(matrix: Numbers, cluster: Cluster) -> Numbers:
    block = matrix[np.ix_(cluster, cluster)]
    return np.asarray((block.sum(axis=1) - block.diagonal()) / (len(cluster) - 1))


@dataclass(frozen=True, eq=False)
class _Run:
    """DIANA on one matrix. For similarities every comparison turns round."""

    data: Dataset
    matrix: Numbers
    choose: Choose

    @property
    def sign(self) -> int:
        return -1 if self.data.scale.is_similarity else 1

    @property
    def width(self) -> str:
        return "diameter" if self.sign > 0 else "least similarity"

    def diameter(self, cluster: Cluster) -> Number:
        block = self.matrix[np.ix_(cluster, cluster)]
        return block.item((self.sign * block.astype(float)).argmax())

    def split(
        self, clusters: tuple[Cluster, ...], cluster: Cluster, diameter: Number
    ) -> Generator[Step, None, tuple[Cluster, ...]]:
        """Move objects from B to the splinter group A while one is nearer to A, then split."""
        splinter, rest = ((), cluster) if len(cluster) > 2 else (cluster[:1], cluster[1:])
        while True:
            decision = self._next_move(splinter, rest) if splinter else self._first_move(rest)
            choice = self.choose(decision)
            explain = partial(self._board, splinter, rest, choice, diameter)
            if len(choice) == 2:
                after = divided(clusters, choice)
                yield Step(
                    "split", decision, choice, after, explain, Join(choice[0], choice[1], diameter)
                )
                return after
            yield Step("move", decision, choice, clusters, explain)
            splinter, rest = _moved(splinter, rest, choice)

    def _first_move(self, cluster: Cluster) -> Decision:
        means = _mean_to_others(self.matrix, cluster).tolist()
        options: dict[Option, Number] = {((i,),): m for i, m in zip(cluster, means, strict=True)}
        return Decision.among("Which object starts the splinter group?", options, self.sign > 0)

    def _next_move(self, splinter: Cluster, rest: Cluster) -> Decision:
        question = "Which object moves to the splinter group, or is it time to split?"
        stop: dict[Option, Number] = {as_option(splinter, rest): 0 * self.matrix.item(0, 0)}
        if len(rest) == 1:
            return Decision.among(question, stop)
        to_splinter, to_rest = splinter_means(self.matrix, splinter, rest)
        gains = (self.sign * (to_rest - to_splinter)).tolist()
        moves: dict[Option, Number] = {((i,),): gain for i, gain in zip(rest, gains, strict=True)}
        magnitude = float(max(np.abs(to_splinter).max(), np.abs(to_rest).max()))
        # An object that is as near to one group as to the other stays where it is.
        allowed = moves if max(gains) > TOLERANCE * magnitude else stop
        return Decision(question, moves | stop, Decision.among("", allowed, True, magnitude).best)

    def _board(self, splinter: Cluster, rest: Cluster, choice: Option, diameter: Number) -> Board:
        name, table = self.data.name, self._table(splinter, rest)
        if len(choice) == 2:
            why = "No object gains by moving" if len(rest) > 1 else "No object is left to move"
            if len(splinter) == len(rest) == 1:
                why = "Two objects can part in one way only"
            says = (
                f"{why}, so split {name(choice[0])} from {name(choice[1])}. The height is the "
                f"{self.width} before the split, {show_with_decimal(diameter)}."
            )
            return Board(table, says, overlay=Overlay(groups={"splinter group": splinter}))

        (mover,), (splinter_after, rest_after) = choice, _moved(splinter, rest, choice)
        row = rest.index(mover[0])
        score = show_with_decimal(table.cells[row, -1])
        to_rest = self._mean(
            f"{self._letter}B({name(mover)})",
            mover,
            rest_after,
            table.cells[row, -1 - bool(splinter)],
        )
        overlay = Overlay(groups={"splinter group": splinter_after})
        if not splinter:
            says = f"Object {name(mover)} starts the splinter group A, with a mean of {score}."
            return Board(table, says, (to_rest,), overlay)
        gain = table.columns[-1].text
        says = f"Object {name(mover)} joins the splinter group, since {gain} = {score}."
        to_splinter = self._mean(
            f"{self._letter}A({name(mover)})", mover, splinter, table.cells[row, 0]
        )
        return Board(table, says, (to_splinter, to_rest), overlay)

    @property
    def _letter(self) -> str:
        return "D" if self.sign > 0 else "S"

    def _table(self, splinter: Cluster, rest: Cluster) -> Table:
        name = self.data.name
        headings = [Heading.of(self.data, (i,)) for i in rest]
        if not splinter:
            means = _mean_to_others(self.matrix, rest)[:, None].tolist()
            caption = f"Mean {self.data.scale.name} to the other objects of B = {name(rest)}"
            return Table.listing(
                caption, [f"{self._letter}B"], list(zip(headings, means, strict=True))
            )
        rows: list[tuple[Heading, list[Number | None]]] = []
        if len(rest) > 1:
            for heading, a, b in zip(
                headings, *splinter_means(self.matrix, splinter, rest), strict=True
            ):
                rows.append((heading, [a, b, self.sign * (b - a)]))
        stop = split_heading(self.data, as_option(splinter, rest))._replace(text="none: split")
        columns = ["DA", "DB", "DB - DA"] if self.sign > 0 else ["SA", "SB", "SA - SB"]
        group = name(splinter) if len(splinter) > 1 else f"{{{name(splinter)}}}"
        caption = f"Who moves to A = {group}?"
        return Table.listing(caption, columns, [*rows, (stop, [None, None, 0.0])])

    def _mean(self, name: str, mover: Cluster, group: Cluster, mean: Number) -> Working:
        terms = self.matrix[mover[0], list(group)].tolist()
        total = added_up(terms if len(terms) <= MOST_TERMS else [sum(terms)])
        expression = ("(", *total, f")/{len(terms)}") if len(terms) > 1 else ()
        return Working(name, expression, mean, (mover, group))


def _moved(splinter: Cluster, rest: Cluster, choice: Option) -> tuple[Cluster, Cluster]:
    return tuple(sorted(splinter + choice[0])), tuple(i for i in rest if i not in choice[0])


def _scale(data: Dataset) -> Scale:
    return (
        data.scale
        if data.scale.is_similarity
        else Scale(f"diameter ({data.scale.name})", is_squared=data.scale.is_squared)
    )


def _preface(data: Dataset) -> Iterator[str]:
    a, b = ("SA", "SB") if data.scale.is_similarity else ("DA", "DB")
    yield (
        f"A is the splinter group and B is the rest of the cluster. For an object of B, {a} is its "
        f"mean {data.scale.name} to A, and {b} its mean {data.scale.name} to the others in B."
    )


def _epilogue(tree: Hierarchy) -> Iterator[str]:
    try:
        yield f"The divisive coefficient is {show(tree.coefficient())}."
    except UndefinedError as undefined:
        yield str(undefined)


DIANA = Method(
    "diana",
    "DIANA",
    "Split the widest cluster: its most remote object leaves, and others follow one at a time.",
    diana,
    _scale,
    preface=_preface,
    epilogue=_epilogue,
)
