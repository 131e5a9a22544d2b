"""What the kinds share whose question, hints and solution are written by an author."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from hcteach.core.signatures import signature_of
from hcteach.exercises.catalogue import register_exercise
from hcteach.exercises.dice import Dice
from hcteach.exercises.mistakes import MISTAKES
from hcteach.exercises.problem import Exercise, Kind, Problem
from hcteach.exercises.wording import NO_KNOWN_CAUSE
from hcteach.views.document import Block, Paragraph

type Text = str | Sequence[Block | str]
"""A paragraph, or several with any tables and drawings among them."""

type Maker = Callable[..., Problem]

_KIND_BY_ENDING: dict[str, Kind] = {
    "derive": "derive",
    "construct": "construct",
    "code": "code",
    "quiz": "concept",
    "proof": "written",
}


def paragraphs(text: Text) -> list[Block | str]:
    """A text as the list of its parts."""
    return [text] if isinstance(text, str) else list(text)


def diagnosis(
    mistake: str | None, causes: Mapping[str, str] | None = None, where: str = ""
) -> Paragraph:
    """The likely cause of a wrong answer, or the admission that none was found.

    ``causes`` has an exercise's own words for mistakes, and ``where`` names a part of the answer.
    """
    if mistake is None:
        opening = f"In {where} none of the usual mistakes fits." if where else NO_KNOWN_CAUSE
        return Paragraph(f"{opening} For a nudge, ask for hint().")
    known = MISTAKES.find(mistake)
    cause = (causes or {}).get(mistake, f"{known.name}. {known.explanation}")
    return Paragraph(f"Likely cause{f' in {where}' if where else ''}: {cause}", is_remark=True)


class Authored(Problem):
    """A problem with a given question, up to three hints from gentle to strong, and a solution."""

    def __init__(self, question: Text, hints: Sequence[str] = (), solution: Text = ()) -> None:
        if isinstance(hints, str) or len(hints) > 3:
            raise ValueError("hints must be a list of up to three texts, the gentlest first.")
        self._question, self._solution = paragraphs(question), paragraphs(solution)
        self._hints = [*hints, *["There is no further hint. Ask for solution()."] * 3]

    def question(self) -> Iterable[Block | str]:
        return self._question

    def hints(self) -> tuple[str, str, str]:
        return self._hints[0], self._hints[1], self._hints[2]

    def working(self) -> Iterable[Block | str]:
        return self._solution


@dataclass
class Lesson:
    """Collects the exercises of one lesson of the bank."""

    number: int
    exercises: list[Exercise] = field(default_factory=list)

    def add(
        self, id: str, title: str, objective: str, slide: int | None = None
    ) -> Callable[[Maker], Maker]:
        """A decorator for the function that makes a problem.

        The id's last word gives the kind. A function that takes dice makes personal problems.
        """

        def collect(make: Maker) -> Maker:
            kind = _KIND_BY_ENDING[id.rpartition("-")[2]]
            personal = bool(signature_of(make).parameters)

            def with_dice(dice: Dice) -> Problem:
                return make(dice) if personal else make()

            self.exercises.append(
                Exercise(id, self.number, objective, kind, with_dice, title, personal, slide)
            )
            return make

        return collect

    def register(self) -> None:
        """Add the lesson's exercises to the registry."""
        for exercise in self.exercises:
            register_exercise(exercise)
