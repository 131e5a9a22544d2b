"""What all problems share whose answer is a few named numbers."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar

from hcteach.core.arithmetic import Number, show_with_decimal
from hcteach.data.dataset import Dataset
from hcteach.exercises.answers import MalformedError, agrees, read_list, read_number_or_blank
from hcteach.exercises.by_hand.marking import best_explanations
from hcteach.exercises.mistakes import MISTAKES
from hcteach.exercises.plain import FRAME, UNREADABLE, Plain
from hcteach.exercises.problem import Problem
from hcteach.exercises.result import Result
from hcteach.exercises.source import as_source, made_up
from hcteach.exercises.wording import NO_KNOWN_CAUSE, as_typed, listed, sentences
from hcteach.views.document import Block, Title

type Place = tuple[str, str]
"""The key of a row of the answer, and the name of a number in that row."""

type Note = Callable[[str, str, Number, str], Number]
"""``note(row, name, value, how)`` writes a number down, and returns the one to go on from."""


@dataclass(eq=False, repr=False)
class Sheet(Problem):
    """A calculation, written once.

    It is run as it should go, with each mistake, and from the student's own numbers, which gives
    follow-through.
    """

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
        """Each number, and the arithmetic that gives it."""
        lines = {}

        def note(row: str, name: str, value: Number, how: str) -> Number:
            lines[row, name] = value, how
            # A zero is not followed: it would make every later zero right.
            return (typed or {}).get((row, name)) or value

        self.calculate(note, mistake)
        return lines

    @cached_property
    def values(self) -> dict[str, dict[Place, Number]]:
        """The numbers under each mistake, and the right ones under none."""
        runs = {mistake: self.lines(mistake) for mistake in ("", *self.slips)}
        return {m: {place: line[0] for place, line in run.items()} for m, run in runs.items()}

    @cached_property
    def _rows(self) -> dict[str, list[Place]]:
        rows: dict[str, list[Place]] = {}
        for place in self.values[""]:
            rows.setdefault(place[0], []).append(place)
        return rows

    def is_fair(self, margin: float) -> bool:
        """Whether the method and all the mistakes end ``margin`` apart."""
        return all(
            any(abs(float(one[place] - other[place])) > margin for place in one)
            for one, other in combinations(self.values.values(), 2)
        )

    def _written(self, values: Mapping[Place, object]) -> dict[str, Any]:
        rows = {row: tuple(values[place] for place in places) for row, places in self._rows.items()}
        return {row: cells if len(cells) > 1 else cells[0] for row, cells in rows.items()}

    def model_answer(self) -> Any:
        return self._written(self.values[""])

    def wrong_answers(self) -> Mapping[str, Any]:
        return {mistake: self._written(self.values[mistake]) for mistake in self.slips}

    def example(self) -> str:
        return as_source(self._written(dict(zip(self.values[""], made_up(), strict=False))))

    def template(self, name: str = "answer") -> str:
        blanks = self._written(dict.fromkeys(self.values[""], ...))
        lines = [
            f"    {as_source(row)}: {as_source(blanks[row])},  # {', '.join(n for _, n in places)}"
            for row, places in self._rows.items()
        ]
        return "\n".join([f"{name} = {{", *lines, "}"])

    def working(self) -> Iterator[Block | str]:
        yield Title("Worked solution", level=1)
        yield self.hints()[1]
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
        truth = self.values[""]

        def fits(values: Mapping[Place, Number], rivals: Sequence[str] = ()) -> list[bool]:
            return [
                answer[place] is not None
                and agrees(answer[place], value, (self.values[m][place] for m in rivals))
                for place, value in values.items()
            ]

        outright = fits(truth, list(self.slips))
        if all(outright):
            return Result.marked(1, "Every number is right.")
        following = fits({p: line[0] for p, line in self.lines(typed=answer).items()})
        missed = [place for place, is_right in zip(truth, outright, strict=True) if not is_right]
        carried = [
            p for p, follows in zip(truth, following, strict=True) if follows and p in missed[1:]
        ]
        if not any(outright) and len(missed) - len(carried) > 1:
            carried = []  # nothing here starts from the data
        first, *wrong = (place for place in missed if place not in carried)

        written = sum(value is not None for value in answer.values())
        by_mistake = {mistake: fits(self.values[mistake]) for mistake in self.slips}
        causes = best_explanations(by_mistake, sum(outright), written)
        cause = next((m for m in causes if by_mistake[m][list(truth).index(first)]), "")
        filled = [place for place in wrong if answer[place] is not None]
        is_habit = cause and all(by_mistake[cause][list(truth).index(place)] for place in filled)
        if answer[first] is None:
            finding = f"You have left {first[1]} open."
        else:
            cause, doing = self.mix_up(first, answer[first]) or (cause, self.slips.get(cause, ""))
            why = f"That comes from {doing}. {MISTAKES[cause].explanation}" if cause else ""
            finding = f"For {first[1]} you have {as_typed(answer[first])}"
            finding += f". {why}" if cause else f", which is wrong. {NO_KNOWN_CAUSE}"
        return Result.marked(
            1 - (1 + len(wrong)) / len(truth),
            sentences(
                f"You have {sum(outright)} of the {len(truth)} numbers right." * any(outright),
                finding,
            ),
            sentences(
                _also(filled, "The same mistake spoils" if is_habit else "Check also"),
                _also([p for p in wrong if p not in filled], "You have yet to fill in"),
                _also(carried, "Going on from your own numbers, you lose nothing more on"),
            ),
            f"Next: {self.advice(first)}",
            mistakes=[cause] if cause else [],
        )

    def mix_up(self, place: Place, typed: Number) -> tuple[str, str] | None:
        """A mistake that shows in this one number, and what the student did."""
        return None


def _also(places: Sequence[Place], opening: str) -> str:
    names = [name for _, name in places] if len(places) <= 3 else [f"{len(places)} other numbers"]
    return f"{opening} {listed(names)}." if places else ""


def _key(text: object) -> str:
    return "".join(c for c in str(text).casefold() if c.isalnum())
