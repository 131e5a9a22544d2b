"""Derive a formula. It is compared with the right one on many values, so any form of it counts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import cycle, product
from typing import Any, NamedTuple

from hcteach.core.arithmetic import Number, show, tied
from hcteach.exercises.answers import MalformedError, agrees, quoted, read_number
from hcteach.exercises.kinds.authored import Authored, Text, diagnosis
from hcteach.exercises.kinds.expression import Expression, plain_name
from hcteach.exercises.kinds.running import Outcome, read_outcomes, recorded, solver_used
from hcteach.exercises.plain import Plain, is_blank, to_plain
from hcteach.exercises.result import Result
from hcteach.exercises.source import as_source
from hcteach.exercises.wording import listed, sentences
from hcteach.views.document import Block

SIZES = (1, 2, 3, 4, 7, 25)
"""Cluster sizes to try."""

MAX_CASES = 1000
"""The most combinations of values on which a formula is checked."""

type Formulas = str | Mapping[str, str]
"""One formula, or several by name."""

_ONLY = "The formula"
_MADE_UP_NUMBERS = ("7/10", "13", "-3/11", "0.45", "29/7")
_MADE_UP_FORMULAS = ("3 * {0} / ({1} + 10)", "7/10", "{0}^5 - 6", "({1} + 7) / 9", "5 - 8 * {0}")


class _Values(NamedTuple):
    """A formula's value in each case, or why it has none, and how its text was understood."""

    values: Sequence[Number | str]
    reading: str = ""
    solver: str | None = None


class Derive(Authored):
    """Ask for formulas, given as text or as a function. Each right one earns an equal share.

    Parameters
    ----------
    variables
        The whole numbers to try for each variable. Every combination is checked.
    answer
        The right formula, or several by name.
    mistakes
        By a mistake's id, the formula that it leads to, or those that it changes.
    causes
        By a mistake's id, what to say of it here, where its usual explanation would not fit.
    """

    def __init__(
        self,
        question: Text,
        *,
        answer: Formulas,
        variables: Mapping[str, Sequence[int]] | None = None,
        mistakes: Mapping[str, Formulas] | None = None,
        causes: Mapping[str, str] | None = None,
        hints: Sequence[str] = (),
        solution: Text = (),
    ) -> None:
        super().__init__(question, hints, solution)
        self._variables, self._causes = dict(variables or {}), causes
        self._formulas = _by_name(answer)
        self._mistakes = {
            id: self._formulas | _by_name(changed) for id, changed in (mistakes or {}).items()
        }
        combinations = zip(range(MAX_CASES + 1), product(*self._variables.values()), strict=False)
        self.cases = [dict(zip(self._variables, c, strict=True)) for _, c in combinations]
        if not 0 < len(self.cases) <= MAX_CASES:
            raise ValueError(f"The variables must have from 1 to {MAX_CASES} combinations.")
        for text in self._formulas.values():
            Expression.read(text, self._variables)  # an author's slip fails here, not as a mark

    def _shape(self) -> list[Block | str]:
        if not self._variables:
            return super()._shape()
        which = "each" if len(self._formulas) > 1 else "the"
        return [
            f"Write {which} formula in quotes, using {listed(list(self._variables))} as needed. "
            "Any equivalent form counts, and so does a Python function.",
            *super()._shape(),
        ]

    def example(self) -> str:
        names = list(self._variables)
        made_up = [form.format(names[0], names[-1]) for form in _MADE_UP_FORMULAS if names]
        examples = zip(self._formulas, cycle(made_up or _MADE_UP_NUMBERS), strict=False)
        return as_source(_as_answer(dict(examples)))

    def model_answer(self) -> Formulas:
        return _as_answer(self._formulas)

    def wrong_answers(self) -> Mapping[str, Formulas]:
        return {id: _as_answer(formulas) for id, formulas in self._mistakes.items()}

    def to_json(self, answer: object) -> Plain:
        def convert(part: Any) -> Plain:
            return recorded(part, self.cases) if callable(part) else to_plain(part)

        if isinstance(answer, dict) and any(map(callable, answer.values())):
            return {str(name): convert(part) for name, part in answer.items()}
        if isinstance(answer, list | tuple) and any(map(callable, answer)):
            return [convert(part) for part in answer]
        return convert(answer)

    def read(self, plain: Plain) -> dict[str, _Values | None]:
        names = list(self._formulas)
        if outcomes := read_outcomes(plain, len(self.cases)):
            return {name: self._returned(outcomes, name) for name in names}
        return dict(zip(names, map(self._read_part, self._parts(plain)), strict=True))

    def judge(self, answer: dict[str, _Values | None]) -> Result:
        given = {name: part for name, part in answer.items() if part}
        if solver := next(filter(None, (part.solver for part in given.values())), None):
            refusal = f"Your function calls {solver}. Write the formula itself."
            return Result.marked(0, refusal, mistakes=["ready-made-solver"])
        misses = {name: self._first_miss(part, self._truth[name]) for name, part in given.items()}
        wrong = {name: miss for name, miss in misses.items() if miss is not None}
        right = [name for name in given if name not in wrong]
        if len(right) == len(answer):
            count = len(self.cases)
            return Result.marked(1, f"It holds in all {count} cases tried." * (count > 1))
        said: list[Block | str] = [_which(right, "right")]
        if wrong:
            first, *others = wrong
            complaint = self._complaint(first, given[first], wrong[first])
            said.append(sentences(complaint, _which(others, "wrong too")))
        said.append(_which([name for name in answer if name not in given], "left open"))
        found = self._recognise(given, wrong)
        for mistake, names in found.items():
            said.append(diagnosis(mistake, self._causes, listed(names) * (len(found) > 1)))
        return Result.marked(len(right) / len(answer), *said, mistakes=filter(None, found))

    @cached_property
    def _truth(self) -> dict[str, _Values]:
        return {name: self._evaluated(text) for name, text in self._formulas.items()}

    def _evaluated(self, text: str) -> _Values:
        expression = Expression.read(text, self._variables)
        values = expression.at_each(self.cases)
        return _Values(["has no value" if v is None else v for v in values], str(expression))

    def _parts(self, plain: Plain) -> list[Plain]:
        """One item for each formula asked for, in order."""
        names = list(self._formulas)
        if isinstance(plain, dict) and len(names) > 1:
            by_name = {plain_name(name): part for name, part in plain.items()}
            if len(by_name) == len(plain) and set(by_name) <= set(map(plain_name, names)):
                return [by_name.get(plain_name(name)) for name in names]
        elif isinstance(plain, str) and len(names) > 1:
            for separator in (";", "\n", ", ", ","):
                if len(pieces := plain.strip().split(separator)) == len(names):
                    named = [piece.split("=") for piece in pieces]
                    if all(len(sides) == 2 for sides in named):
                        return self._parts({name.strip(): text for name, text in named})
                    return list(pieces)
        elif len(parts := plain if isinstance(plain, list) else [plain]) == len(names):
            return parts
        wanted = ", ".join(names) if len(names) > 1 else "one formula"
        raise MalformedError(f"Expected {wanted}, but found {quoted(plain)}.")

    def _read_part(self, plain: Plain) -> _Values | None:
        if is_blank(plain):
            return None
        if outcomes := read_outcomes(plain, len(self.cases)):
            return self._returned(outcomes, None)
        if not isinstance(plain, str):
            return _Values([read_number(plain)] * len(self.cases))
        try:
            return self._evaluated(plain)
        except ValueError as error:
            raise MalformedError(str(error)) from None

    def _returned(self, outcomes: Sequence[Outcome], name: str | None) -> _Values:
        """What a function gave for the formula ``name``, or for the only one that it computes."""

        def values() -> Iterator[Number | str]:
            for outcome in outcomes:
                if "returned" not in outcome:
                    yield str(outcome.get("failed"))
                    continue
                if (value := outcome["returned"]) is None:
                    yield "returns nothing (a result needs return, not print)"
                    continue
                if name is not None:
                    value = self._parts(value)[list(self._formulas).index(name)]
                try:
                    yield read_number(value)
                except MalformedError:
                    yield "gives no number"

        return _Values(list(values()), solver=solver_used(outcomes))

    def _first_miss(self, given: _Values, truth: _Values) -> int | None:
        is_constant = all(value == truth.values[0] for value in truth.values)
        pairs = enumerate(zip(given.values, truth.values, strict=True))
        return next((case for case, pair in pairs if not _equal(*pair, is_constant)), None)

    def _complaint(self, name: str, given: _Values, case: int) -> str:
        value = given.values[case]
        shown = value if isinstance(value, str) else show(value, prefer_fraction=True)
        gives = value if isinstance(value, str) else f"gives {shown}"
        where = ", ".join(f"{variable} = {v}" for variable, v in self.cases[case].items())
        if not where:
            subject = "Your answer" if name == _ONLY else f"Your answer for {name}"
            return (
                f"{subject} {value if isinstance(value, str) else f'is {shown}, which is wrong'}."
            )
        reading = f", read as {given.reading}," if any(map(str.isalpha, given.reading)) else ""
        return f"{name} is not right: at {where} yours{reading} {gives}."

    def _recognise(
        self, given: Mapping[str, _Values], wrong: Iterable[str]
    ) -> dict[str | None, list[str]]:
        """The wrong formulas by the mistake that explains them, and the others under None.

        The mistake that explains most goes first, and of equals the one that fits most formulas.
        """
        fits = {
            id: {
                name
                for name, part in given.items()
                if self._first_miss(part, self._values_of(name, formulas[name])) is None
            }
            for id, formulas in self._mistakes.items()
        }
        found: dict[str | None, list[str]] = {}
        left = list(wrong)
        while left:
            ranks = {id: (len(same & {*left}), len(same)) for id, same in fits.items()}
            best = max((id for id in ranks if ranks[id][0]), key=ranks.__getitem__, default=None)
            found[best] = [name for name in left if best is None or name in fits[best]]
            left = [name for name in left if name not in found[best]]
        return found

    def _values_of(self, name: str, text: str) -> _Values:
        return self._truth[name] if text == self._formulas[name] else self._evaluated(text)


def _equal(value: Number | str, truth: Number | str, is_constant: bool) -> bool:
    if isinstance(truth, str):  # where the right formula has no value, nothing is asked
        return True
    if isinstance(value, str):
        return False
    if value == truth:
        return True
    if is_constant and (100 * truth) % 1:  # a number such as 1/3 may be rounded
        return agrees(value, truth)
    return bool(tied(float(value), float(truth), magnitude=1.0))  # a function works in floats


def _which(names: Sequence[str], state: str) -> str:
    return f"{listed(names)} {'are' if len(names) > 1 else 'is'} {state}." if names else ""


def _by_name(formulas: Formulas) -> dict[str, str]:
    named = formulas if isinstance(formulas, Mapping) else {_ONLY: formulas}
    return {name: str(text) for name, text in named.items()}


def _as_answer(formulas: dict[str, str]) -> Formulas:
    return formulas.get(_ONLY, dict(formulas))
