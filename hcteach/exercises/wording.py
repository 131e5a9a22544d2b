"""Phrases that all the by-hand feedback shares."""

from collections.abc import Iterable, Iterator, Sequence

from hcteach.core.arithmetic import Number, as_exact, show
from hcteach.data.dataset import Dataset
from hcteach.exercises.by_hand.procedures import Misconception
from hcteach.exercises.mistakes import MISTAKES
from hcteach.steps import Heading, Option, Table
from hcteach.views.document import Beside, Block, Drawing, MarkedTable
from hcteach.views.trace import Trace

NO_KNOWN_CAUSE = "This matches none of the usual mistakes."
ROUNDING = "Give fractions, or decimals to two places."


def listed(items: Sequence[object]) -> str:
    """Items as a list in a sentence.

    >>> listed("ABC"), listed([4])
    ('A, B and C', '4')
    """
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def are(noun: str, numbers: Sequence[int], state: str) -> str:
    """A sentence about some numbered steps, or nothing if there are none.

    >>> are("Step", [1, 2, 3], "right"), are("Step", [4], "missing")
    ('Steps 1 to 3 are right.', 'Step 4 is missing.')
    """
    if len(numbers) < 2:
        return f"{noun} {numbers[0]} is {state}." if numbers else ""
    is_run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    which = f"{numbers[0]} to {numbers[-1]}" if is_run else listed(numbers)
    plural = "Matrices" if noun == "Matrix" else f"{noun}s"
    return f"{plural} {which} are {state}."


def sentences(*parts: str) -> str:
    """The parts that are not empty, as one paragraph."""
    return " ".join(part for part in parts if part)


def as_typed(value: Number) -> str:
    """A student's number, much as they wrote it."""
    return show(as_exact(value))


def pair(data: Dataset, option: Option) -> str:
    """Two clusters by name."""
    return " and ".join(map(data.name, option))


def edge(data: Dataset, option: Option) -> str:
    """An edge by name."""
    return "–".join(map(data.name, option))


def lesson_of(cause: Misconception, data: Dataset, merged: Option = (), when: str = "") -> str:
    """What is true instead, with the sizes of the clusters ``merged`` if they are the point."""
    sizes = ""
    if cause.sizes and merged:
        subject = f"{when} merged {pair(data, merged)}, which" if when else pair(data, merged)
        sizes = f"{subject} hold {listed([len(part) for part in merged])} objects{cause.sizes}."
    return sentences(sizes, cause.instead or MISTAKES[cause.mistake].explanation)


def given(data: Dataset) -> Iterator[MarkedTable]:
    """The points or the matrix, as a problem states them."""
    objects = tuple(Heading.of(data, (i,)) for i in range(len(data)))
    if data.points is not None:
        features = tuple(map(Heading, data.features))
        yield MarkedTable(Table("The points", features, objects, data.points.T))
    else:
        caption = f"The {data.scale.name} of each pair"
        yield MarkedTable(Table(caption, objects, objects, data.working_matrix(), triangular=True))


def drawn(run: Trace) -> Iterator[Block]:
    """A tree as a problem states it: the dendrogram, and its merges for exact heights."""
    rows = [
        (Heading(pair(run.data, join[:2])), [join.height])
        for step in run.steps
        if (join := step.join)
    ]
    yield Beside(
        MarkedTable(Table.listing("The merges", ["height"], rows)), (Drawing(run.hierarchy),)
    )


def point(coordinates: Iterable[Number]) -> str:
    """A point, in fractions where they are simple."""
    return f"({', '.join(map(as_typed, coordinates))})"


def bracketed(value: Number, is_factor: bool = False) -> str:
    """A number inside a sum or, if it ``is_factor``, under a power or beside a stroke."""
    text = show(value)
    return f"({text})" if value < 0 or (is_factor and "/" in text) else text
