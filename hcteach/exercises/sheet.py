"""What all problems share whose answer is a few named numbers."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar, TypeAlias

from hcteach.core.arithmetic import Number, show_with_decimal
from hcteach.data.dataset import Dataset
from hcteach.exercises.answers import MalformedError, agrees, read_list, read_number_or_blank
from hcteach.exercises.marking import best_explanations
from hcteach.exercises.mistakes import MISTAKES
from hcteach.exercises.plain import FRAME, UNREADABLE, Plain
from hcteach.exercises.problem import Problem
from hcteach.exercises.result import Result
from hcteach.exercises.source import as_source
from hcteach.exercises.wording import NO_KNOWN_CAUSE, as_typed, listed, sentences
from hcteach.views.document import Block

Place: TypeAlias = tuple[str, str]
"""The key of a row of the answer, and the name of a number in that row."""

Note: TypeAlias = Callable[[str, str, Number, str], Number]
"""``note(row, name, value, how)`` writes a number down, and returns the one to go on from."""


@dataclass(eq=False, repr=False)
class Sheet(Problem):
    """A calculation written once, and run as it should go, with each mistake, and from the
    student's own numbers, which gives follow-through."""

    data: Dataset

    slips: ClassVar[Mapping[str, str]]
    """By a mistake's id, what the student did, to follow "That comes from"."""

    @abstractmethod
    def calculate(self, note: Note, mistake: str) -> None:
        """Work out every number in order, making ``mistake`` unless it is empty."""

    @abstractmethod
    def advice(self, place: Place) -> str:
        """How to put one number right, to follow "Next:"."""

    def lines(
        self, mistake: str = "", typed: Mapping[Place, Number | None] | None = None
    ) -> dict[Place, tuple[Number, str]]:
        lines = {}

        def note(row: str, name: str, value: Number, how: str) -> Number:
            lines[row, name] = value, how
            # A zero is not followed: it would make every later zero right.
            return (typed or {}).get((row, name)) or value

        self.calculate(note, mistake)
        return lines

    @cached_property
    def _values(self) -> dict[str, dict[Place, Number]]:
        """The numbers under each mistake, and the right ones under none."""
        runs = {mistake: self.lines(mistake) for mistake in ("", *self.slips)}
        return {m: {place: line[0] for place, line in run.items()} for m, run in runs.items()}

    @cached_property
    def _rows(self) -> dict[str, list[Place]]:
        rows: dict[str, list[Place]] = {}
        for place in self._values[""]:
            rows.setdefault(place[0], []).append(place)
        return rows

    def is_fair(self, margin: float) -> bool:
        """Whether the method and all the mistakes end ``margin`` apart."""
        return all(
            any(abs(float(one[place] - other[place])) > margin for place in one)
            for one, other in combinations(self._values.values(), 2)
        )

    def _written(self, values: Mapping[Place, object]) -> dict[str, Any]:
        rows = {row: tuple(values[place] for place in places) for row, places in self._rows.items()}
        return {row: cells if len(cells) > 1 else cells[0] for row, cells in rows.items()}

    def model_answer(self) -> Any:
        return self._written(self._values[""])

    def wrong_answers(self) -> Mapping[str, Any]:
        return {mistake: self._written(self._values[mistake]) for mistake in self.slips}

    def example(self) -> str:
        return as_source(self._written(dict.fromkeys(self._values[""], 0.01)))

    def template(self, name: str = "answer") -> str:
        blanks = self._written(dict.fromkeys(self._values[""], ...))
        lines = [
            f"    {as_source(row)}: {as_source(blanks[row])},  # {', '.join(n for _, n in places)}"
            for row, places in self._rows.items()
        ]
        return "\n".join([f"{name} = {{", *lines, "}"])

    def working(self) -> Iterator[Block | str]:
        for (_, name), (value, how) in self.lines().items():
            yield " = ".join(
                dict.fromkeys(part for part in (name, how, show_with_decimal(value)) if part)
            )

    def read(self, plain: Plain) -> dict[Place, Number | None]:
        rows = self._by_row(plain)
        typed: dict[Place, Number | None] = {}
        for row, places in self._rows.items():
            cells = rows.get(row)
            cells = [None] * len(places) if cells is None else cells
            cells = cells if isinstance(cells, list) else [cells]
            if len(cells) != len(places):
                raise MalformedError(f"{row!r} takes {listed([name for _, name in places])}.")
            try:
                typed.update(zip(places, map(read_number_or_blank, cells), strict=True))
            except MalformedError as error:
                raise MalformedError(f"Under {row!r}: {error}") from None
        return typed

    def _by_row(self, plain: Plain) -> dict[str, Plain]:
        known = {_key(row): row for row in self._rows}
        if isinstance(plain, dict) and FRAME in plain:
            rows, index = read_list(plain, "rows"), plain.get("index")
            is_labelled = isinstance(index, list) and set(map(_key, index)) == set(known)
            plain = dict(zip(map(str, index), rows, strict=False)) if is_labelled else rows  # type: ignore[arg-type]
        if isinstance(plain, dict) and UNREADABLE not in plain:
            if stray := [key for key in plain if _key(key) not in known]:
                raise MalformedError(
                    f"{stray[0][:40]!r} is not one of {listed(list(map(repr, self._rows)))}."
                )
            return {known[_key(key)]: value for key, value in plain.items()}
        rows = read_list(plain, "values")
        if len(rows) != len(known):
            raise MalformedError(f"Expected {len(known)} entries, but found {len(rows)}.")
        return dict(zip(self._rows, rows, strict=True))

    def judge(self, answer: Any) -> Result:
        truth = self._values[""]

        def fits(values: Mapping[Place, Number], rivals: Sequence[str] = ()) -> list[bool]:
            return [
                answer[place] is not None
                and agrees(answer[place], value, (self._values[m][place] for m in rivals))
                for place, value in values.items()
            ]

        outright = fits(truth, list(self.slips))
        if all(outright):
            return Result.marked(1, "Every number is right.")
        following = fits({p: line[0] for p, line in self.lines(typed=answer).items()})
        wrong: list[Place] = []
        carried: list[Place] = []
        for place, is_right, follows in zip(truth, outright, following, strict=True):
            if not is_right:
                (carried if follows and wrong and any(outright) else wrong).append(place)

        written = sum(value is not None for value in answer.values())
        by_mistake = {mistake: fits(self._values[mistake]) for mistake in self.slips}
        first = list(truth).index(wrong[0])
        causes = [
            m for m in best_explanations(by_mistake, sum(outright), written) if by_mistake[m][first]
        ]
        why = NO_KNOWN_CAUSE
        if causes:
            why = f"That comes from {self.slips[causes[0]]}. {MISTAKES[causes[0]].explanation}"
        typed, name = answer[wrong[0]], wrong[0][1]
        return Result.marked(
            1 - len(wrong) / len(truth),
            sentences(
                f"You have {sum(outright)} of the {len(truth)} numbers right." * any(outright),
                f"You have left {name} open."
                if typed is None
                else f"For {name} you have {as_typed(typed)}"
                f"{'.' if causes else ', which is wrong.'} {why}",
            ),
            sentences(
                _also(wrong[1:], "Also not right"),
                _also(carried, "Right given your earlier numbers, so no more is lost"),
            ),
            f"Next: {self.advice(wrong[0])}",
            mistakes=causes[:1],
        )


def _also(places: Sequence[Place], state: str) -> str:
    return f"{state}: {'; '.join(name for _, name in places)}." if places else ""


def _key(text: object) -> str:
    return "".join(c for c in str(text).casefold() if c.isalnum())
