"""Help with one line of a step's arithmetic: its hints, and what each mistake makes of it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hcteach.core.arithmetic import Number
from hcteach.data.dataset import Dataset
from hcteach.exercises.by_hand.merges import update_in_words
from hcteach.exercises.by_hand.procedures import Merging, union, update_of
from hcteach.exercises.by_hand.wrong_merges import wrong_merges
from hcteach.exercises.mistakes import MISTAKES
from hcteach.exercises.wording import lesson_of, point
from hcteach.methods.bisecting import BISECTING
from hcteach.methods.diana import DIANA
from hcteach.methods.spanning_tree import PRIM
from hcteach.steps import Method, Quantity, Step, Working


class Finding(NamedTuple):
    """A mistake's id, and what to say."""

    mistake: str
    text: str

    @classmethod
    def explained(cls, mistake: str, text: str) -> Finding:
        """``text``, followed by the mistake's own explanation."""
        return cls(mistake, f"{text} {MISTAKES[mistake].explanation}")


def line_hints(data: Dataset, method: Method, line: Working) -> tuple[str, str, str]:
    """Three hints, of which the last leaves only the arithmetic."""
    rule = " ".join(method.preface(data)) or method.summary
    read = ", ".join(dict.fromkeys(map(str, _numbers_read(line))))
    between = " and ".join(map(data.name, line.clusters))
    clue = f"The numbers that you need are {read}." if read else f"It rests on {between} alone."
    if method.linkage:
        rule = update_in_words(method.linkage, data)
    if method.generate is BISECTING.generate:
        mean = data.working_points(method.title)[list(line.clusters[0])].mean(axis=0)
        clue = f"The mean of this cluster is {point(mean)}."
    expression = "".join(map(str, line.expression)) or f"the matrix's entry for {between}"
    return rule, clue, f"{line.name} = {expression}."


def wrong_values(
    data: Dataset, method: Method, step: Step, line: Working
) -> Iterator[tuple[Number, Finding]]:
    """What each misconception would make of this line, starting from the right table."""
    read = [quantity.value for quantity in _numbers_read(line)]
    if method.generate is DIANA.generate and (terms := len(line.clusters[-1])):
        if terms > 1:
            doing = "adding the entries without dividing."
            yield line.value * terms, Finding.explained("total-for-average", doing)
        if line.name[1] == "B":
            doing = "counting the object itself in the divisor."
            yield line.value * terms / (terms + 1), Finding.explained("db-counts-itself", doing)
            yield from _stale_means(data, step, line)
    elif method.generate is PRIM.generate:
        doing = "looking only at the edge to the object that joined last."
        yield read[-1], Finding.explained("prim-newest-vertex", doing)
        yield read[0], Finding.explained("prim-not-updated", "keeping the edge that it had before.")
    elif method.generate is BISECTING.generate:
        doing = "averaging the squared distances."
        yield line.value / len(read), Finding.explained("mean-for-sum", doing)
        doing = "adding up plain distances to the mean."
        yield float(np.sqrt(np.array(read, float)).sum()), Finding.explained("not-squared", doing)
    elif method.linkage:
        right = Merging.of(method.linkage, data.in_floats())
        clusters = tuple(heading.clusters[0] for heading in step.table.rows)
        j, k = map(clusters.index, step.choice)
        (other,) = set(line.clusters) - {union(step.choice)}
        for wrong in wrong_merges(method.linkage, data.in_floats(), right):
            if update := update_of(wrong, right):
                matrix = update(step.table.cells.astype(float), clusters, j, k)
                text = f"{wrong.doing}. {lesson_of(wrong, data, step.choice)}"
                yield matrix.item(j, step.clusters.index(other)), Finding(wrong.mistake, text)


def _stale_means(data: Dataset, step: Step, line: Working) -> Iterator[tuple[Number, Finding]]:
    """DB with one object of the splinter group still counted."""
    (mover,), rest = line.clusters
    finding = Finding.explained("db-not-updated", "counting an object that has left B.")
    for gone in set(step.board.overlay.groups["splinter group"]) - {mover}:
        yield float(data.proximities()[mover, [*rest, gone]].mean()), finding


def _numbers_read(line: Working) -> list[Quantity]:
    return [q for q in line.expression if not isinstance(q, str) and not q.is_coefficient]
