"""Concept questions: choose one option. Each wrong one is a mistake with its own explanation."""

import re
from collections.abc import Iterable, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from hcteach.exercises.answers import MalformedError, quoted
from hcteach.exercises.dice import Dice
from hcteach.exercises.kinds.authored import Text, paragraphs
from hcteach.exercises.mistakes import MISTAKES
from hcteach.exercises.plain import Plain
from hcteach.exercises.problem import Problem
from hcteach.exercises.result import Result
from hcteach.views.document import Block, Paragraph

_LETTER = re.compile(r"(?:option )?\(?([a-z])[.)]?")


class Choice(NamedTuple):
    """An option, why it is right or wrong, and the id of the mistake behind a wrong one."""

    text: str
    why: str
    mistake: str | None = None


class Concept(Problem):
    """A question with one right option, in an order of the student's own.

    Parameters
    ----------
    right, wrong
        The right option and at least two others, each a `Choice` or a tuple of its fields.
    hint
        The first hint. The second and third each rule out a wrong option.
    """

    def __init__(
        self,
        dice: Dice,
        question: Text,
        *,
        right: Sequence[str],
        wrong: Sequence[Sequence[str]],
        hint: str = "Try each option on an example of three or four objects.",
    ) -> None:
        self._question, self._hint, self._right = paragraphs(question), hint, Choice(*right)
        self._wrong = [Choice(*option) for option in wrong]
        choices = [self._right, *self._wrong]
        if len({_loosely(choice.text) for choice in choices}) < max(len(choices), 3):
            raise ValueError("A concept question needs at least three options, all different.")
        self.options = dict(zip(ascii_lowercase, dice.shuffled(choices), strict=False))
        self._letters = {choice: letter for letter, choice in self.options.items()}

    def question(self) -> Iterable[Block | str]:
        yield from self._question
        yield from (f"({letter}) {choice.text}" for letter, choice in self.options.items())

    def hints(self) -> tuple[str, str, str]:
        second, third = (f"Rule out ({self._letters[c]}). {c.why}" for c in self._wrong[:-3:-1])
        return self._hint, second, third

    def working(self) -> Iterable[Block | str]:
        yield f"({self.model_answer()}) is right. {self._right.why}"
        for letter, choice in self.options.items():
            if choice != self._right:
                yield f"({letter}) is wrong. {choice.why}"

    def example(self) -> str:
        return '"a"'

    def _shape(self) -> list[Block | str]:
        return [f"Answer with one letter from a to {max(self.options)}, between quotes."]

    def template(self, name: str = "answer") -> str:
        return f"{name} = ...  # one letter from a to {max(self.options)}, between quotes"

    def model_answer(self) -> str:
        return self._letters[self._right]

    def wrong_answers(self) -> Mapping[str, str]:
        return {c.mistake: self._letters[c] for c in self._wrong if c.mistake}

    def read(self, plain: Plain) -> Choice:
        if isinstance(plain, list) and len(plain) == 1:
            (plain,) = plain
        typed = _loosely(str(plain))
        if (letter := _LETTER.fullmatch(typed)) and letter[1] in self.options:
            return self.options[letter[1]]
        for key, choice in self.options.items():
            if typed.removeprefix(f"({key}) ") == _loosely(choice.text):
                return choice
        raise MalformedError(f"{quoted(plain)} is not one of the options.")

    def judge(self, answer: Choice) -> Result:
        if answer == self._right:
            return Result.marked(1, answer.why)
        named = [answer.mistake] if answer.mistake else []
        causes = (Paragraph(f"Likely cause: {MISTAKES.find(id).name}.", True) for id in named)
        return Result.marked(0, answer.why, *causes, mistakes=named)


def _loosely(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")
