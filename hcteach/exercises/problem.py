"""An exercise, and the problem that it sets one student."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from hcteach.core.arithmetic import whole_number
from hcteach.data.dataset import Dataset
from hcteach.exercises.answers import MalformedError
from hcteach.exercises.dice import Dice, student_key
from hcteach.exercises.plain import Plain, is_blank, to_plain
from hcteach.exercises.result import Document, Result, as_blocks
from hcteach.exercises.source import as_source
from hcteach.views.document import Block, Code, Title

type Kind = Literal["by hand", "derive", "construct", "code", "concept", "written"]

LATEST: dict[tuple[str, str], tuple[Exercise, Result]] = {}
"""The last result of `Problem.check` in this program, by student and exercise id."""


@dataclass(frozen=True)
class Exercise:
    """An entry of the bank.

    Attributes
    ----------
    lesson, objective
        The lesson's number, and the skill that is practised. Progress is shown by objective.
    make
        Makes a student's problem, taking every random choice from the dice.
    personal
        Whether students get different problems.
    slide
        The slide of the lecture that sets it, if one does.
    """

    id: str
    lesson: int
    objective: str
    kind: Kind
    make: Callable[[Dice], Problem]
    title: str = ""
    personal: bool = True
    slide: int | None = None

    def __post_init__(self) -> None:
        if self.kind not in (kinds := get_args(Kind.__value__)):
            raise ValueError(f"kind must be one of {', '.join(kinds)}, not {self.kind!r}.")
        whole_number(self.lesson, "lesson", 0)


class Problem(ABC):
    """One student's version of an exercise. A notebook shows its statement.

    A kind of exercise is a subclass that fills in the abstract methods. An answer goes through
    `to_json`, which alone may run a student's code, then `read`, then `judge`.

    Attributes
    ----------
    exercise, student
        Set by `hc.problem`. The student's id is as they typed it, or empty.
    data
        The objects that the problem is about, if there are any.
    """

    exercise: Exercise
    student: str = ""
    data: Dataset | None = None
    _hints_given = 0

    @abstractmethod
    def question(self) -> Iterable[Block | str]:
        """The task, without its title or the shape of the answer."""

    @abstractmethod
    def hints(self) -> tuple[str, str, str]:
        """A nudge, the method, and a first step."""

    @abstractmethod
    def working(self) -> Iterable[Block | str]:
        """The worked solution, without the model answer."""

    @abstractmethod
    def example(self) -> str:
        """Python for an answer of the right shape, which gives nothing away."""

    @abstractmethod
    def model_answer(self) -> Any:
        """An answer that earns full marks."""

    @abstractmethod
    def read(self, plain: Plain) -> Any:
        """What `judge` needs, or a `MalformedError`. It must not depend on what is right."""

    @abstractmethod
    def judge(self, answer: Any) -> Result:
        """Score what `read` returned."""

    def to_json(self, answer: object) -> Plain:
        """The answer as plain JSON. A code problem runs the function and returns its outputs."""
        return to_plain(answer)

    def is_blank(self, plain: Plain) -> bool:
        """Whether the answer has not been attempted."""
        return is_blank(plain)

    def wrong_answers(self) -> Mapping[str, Any]:
        """What a student would answer with each mistake that the problem targets, by its id."""
        return {}

    def template(self, name: str = "answer") -> str:
        """The Python of a blank answer cell, which defines ``name``."""
        return f"{name} = ..."

    def model_source(self, name: str = "answer") -> str:
        """The Python of an answer cell that defines ``name`` and earns full marks."""
        return f"{name} = {as_source(self.model_answer())}"

    def check(self, answer: object = ...) -> Result:
        """Mark an answer, and explain the first thing that is wrong with it."""
        result = self.check_json(self.to_json(answer))
        key = student_key(self.student), self.exercise.id
        LATEST.pop(key, None)  # so that the newest is last
        LATEST[key] = self.exercise, result
        return result

    def check_json(self, plain: Plain) -> Result:
        """`check` for what `to_json` returned, perhaps in another process."""
        return self._respond(plain, self.judge)

    def check_form(self, answer: object = ...) -> Result:
        """Say only whether an answer is there and can be read."""
        return self._respond(self.to_json(answer), lambda _: Result("well-formed", None))

    def _respond(self, plain: Plain, judge: Callable[[Any], Result]) -> Result:
        if self.is_blank(plain):
            return Result("not attempted", 0.0)
        try:
            answer = self.read(plain)
        except MalformedError as error:
            return Result("malformed", 0.0, as_blocks([str(error), *self._shape()]))
        return judge(answer)

    def hint(self, level: int | None = None) -> Document:
        """Hint 1, 2 or 3. By default the next one, so asking again tells you more."""
        level = min(self._hints_given + 1, 3) if level is None else level
        self._hints_given = whole_number(level, "The hint's level", 1, 3)
        return Document.of([f"Hint {level} of 3. {self.hints()[level - 1]}"])

    def solution(self) -> Document:
        """The worked solution, ending with the model answer."""
        return Document.of([*self.working(), Title("The answer"), Code(self.model_source())])

    def statement(self, on_paper: bool = False) -> Document:
        """The title and the task, and how to type the answer unless it is ``on_paper``."""
        title = self.exercise.title or self.exercise.id
        if self.student and self.exercise.personal and not on_paper:
            title += f" (for {self.student})"
        return Document.of(
            [Title(title, 1), *self.question(), *([] if on_paper else self._shape())]
        )

    def _shape(self) -> list[Block | str]:
        return ["An answer has this shape (the values are made up):", Code(self.example())]

    def __repr__(self) -> str:
        return str(self.statement())

    def _repr_html_(self) -> str:
        return self.statement()._repr_html_()
