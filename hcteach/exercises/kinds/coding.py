"""Write a function. It is run on fresh inputs beside the student, and its outputs judged apart."""

import inspect
import json
import math
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from hcteach.core.signatures import signature_of
from hcteach.exercises.answers import MalformedError, quoted, read_number
from hcteach.exercises.kinds.authored import Authored, Text, diagnosis
from hcteach.exercises.kinds.running import (
    Inputs,
    Outcome,
    is_array,
    read_outcomes,
    recorded,
    run_on,
    solver_used,
)
from hcteach.exercises.plain import UNREADABLE, Plain, is_blank, to_plain
from hcteach.exercises.result import Result
from hcteach.exercises.wording import listed
from hcteach.views.document import Block, Code, Paragraph

type Edits = Mapping[str, str]
"""The pieces of the model's source to replace, and what replaces each."""

_RELATIVE_ERROR = 1e-6
_BEST_IF_FLAWED = 0.5
_AGREEMENT = 0.6  # less than 1, because the student and the bug may break ties differently
_SHOWN = 400  # characters of a wrong output


class Coding(Authored):
    """Ask for a function. One that fails on some inputs earns half of the share that it passes.

    Parameters
    ----------
    model
        The source of a right function, after any helpers. The student sees its signature and its
        docstring, which should name what is returned.
    inputs
        The arguments of each call by name, as plain JSON. The first is shown as an example.
    tidy
        Puts an output in a standard form, for instance by sorting what may come in any order.
    accepts
        ``accepts(output, **inputs)`` judges a tidied output where several can be right.
        Without it, an output must equal the model's.
    bugs
        By a mistake's id, the edits that put this mistake into the model, or a list of ways.
    causes
        By a mistake's id, what to say of it here, where its usual explanation would not fit.
    """

    def __init__(
        self,
        question: Text,
        *,
        model: str,
        inputs: Iterable[Inputs],
        tidy: Callable[[Plain], Any] = lambda output: output,
        accepts: Callable[..., bool] | None = None,
        bugs: Mapping[str, Edits | list[Edits]] | None = None,
        causes: Mapping[str, str] | None = None,
        hints: Sequence[str] = (),
        solution: Text = (),
    ) -> None:
        super().__init__(question, hints, solution)
        self._source = textwrap.dedent(model).strip()
        function = _defined(self._source)
        self._name, self._result = function.__name__, inspect.getdoc(function)
        self._header = f"{self._name}{signature_of(function)}"
        self._tidy, self._accepts, self._causes = tidy, accepts, causes
        self._bugs = [
            (id, _edited(self._source, edits))
            for id, ways in (bugs or {}).items()
            for edits in (ways if isinstance(ways, list) else [ways])
        ]
        self._example, *others = json.loads(json.dumps(list(inputs), allow_nan=False))
        self.inputs: list[Inputs] = sorted([self._example, *others], key=_size)

    def question(self) -> Iterable[Block | str]:
        yield from super().question()
        if result := self._result:
            opening = result[0].lower() if result[1:2].islower() else result[0]
            yield f"Your function returns {opening}{result[1:]} For example:"
        (outcome,) = run_on(self.model_answer(), [self._example])
        yield Code(f"{self._call(self._example)}\n# returns {_written(outcome['returned'])}")
        if arrays := [name for name, value in self._example.items() if is_array(name, value)]:
            kind = "NumPy arrays" if len(arrays) > 1 else "a NumPy array"
            tools = "NumPy and pdist" if "X" in arrays else "NumPy"
            yield f"You get {listed(arrays)} as {kind} of floats, and may use {tools}."

    def example(self) -> str:
        described = f'    """{self._result}"""\n' if self._result else ""
        return f"def {self._header}:\n{described}    ..."

    def _shape(self) -> list[Block | str]:
        return [
            f"Write {self._header} with def, without hcteach or any clustering library. "
            f"Your answer is the function itself: {self._name}, with no brackets after it."
        ]

    def template(self, name: str = "answer") -> str:
        return self._cell(self.example(), name)

    def model_source(self, name: str = "answer") -> str:
        return self._cell(self._source, name)

    def model_answer(self) -> Callable[..., Any]:
        return _defined(self._source)

    def wrong_answers(self) -> Mapping[str, Callable[..., Any]]:
        return {id: _defined(source) for id, source in self._bugs}

    def to_json(self, answer: object) -> Plain:
        if callable(answer):
            return recorded(answer, self.inputs)
        return None if is_blank(to_plain(answer)) else {UNREADABLE: f"a {type(answer).__name__}"}

    def read(self, plain: Plain) -> list[Outcome]:
        if outcomes := read_outcomes(plain, len(self.inputs)):
            return outcomes
        raise MalformedError(
            f"Expected a function itself, not called with brackets, but found {quoted(plain)}."
        )

    def check_form(self, answer: object = ...) -> Result:
        """Also tell of a function that returns on no input, or calls a solver."""

        def runs(outcomes: list[Outcome]) -> Result:
            if _returns_nothing(outcomes):
                return Result("malformed", 0.0, (diagnosis("nothing-returned"),))
            if any("returned" in outcome for outcome in outcomes) and not solver_used(outcomes):
                return Result("well-formed", None)
            said = f"calls {solver}" if (solver := solver_used(outcomes)) else outcomes[0]["failed"]
            return Result("malformed", 0.0, (Paragraph(f"Your function {said}."),))

        return self._respond(self.to_json(answer), runs)

    def judge(self, answer: list[Outcome]) -> Result:
        if solver := solver_used(answer):
            said = f"Your function calls {solver}, itself or through another function."
            return Result.marked(
                0, said, diagnosis("ready-made-solver"), mistakes=["ready-made-solver"]
            )
        failing, count = self._failing(answer), len(self.inputs)
        if not failing:
            return Result.marked(1, f"Your function is right on all {count} inputs.")
        first, mistake = failing[0], self._recognise(answer, failing)
        outcome = answer[first]
        if "returned" in outcome:
            ending = f"returned {_written(outcome['returned'])[:_SHOWN]}"
        else:
            ending = str(outcome["failed"])[:_SHOWN]
        return Result.marked(
            _BEST_IF_FLAWED * (1 - len(failing) / count),
            f"Your function is right on {count - len(failing)} of {count} inputs. "
            "This is the smallest on which it fails:",
            Code(
                f"{self._call(self.inputs[first])}\n# yours {ending}\n"
                f"# a right answer is {_written(self._expected[first])}"
            ),
            diagnosis(mistake, self._causes)
            if "returned" in outcome or mistake
            else "Run this call to see why.",
            mistakes=filter(None, [mistake]),
        )

    @cached_property
    def _expected(self) -> list[Plain]:
        outcomes = run_on(self.model_answer(), self.inputs)
        if broken := [outcome for outcome in outcomes if "returned" not in outcome]:
            raise ValueError(f"The exercise's own model does not run: {broken[0]}.")
        return [outcome["returned"] for outcome in outcomes]

    @cached_property
    def _bug_outcomes(self) -> list[tuple[str, list[Outcome]]]:
        return [(id, run_on(_defined(source), self.inputs)) for id, source in self._bugs]

    def _failing(self, outcomes: Sequence[Outcome]) -> list[int]:
        def is_right(output: Any, case: int) -> bool:
            if self._accepts:
                return self._accepts(output, **self.inputs[case])
            return close(output, self._tidy(expected[case]))

        expected = [] if self._accepts else self._expected
        return [c for c, outcome in enumerate(outcomes) if not self._holds(is_right, outcome, c)]

    def _recognise(self, outcomes: Sequence[Outcome], failing: Sequence[int]) -> str | None:
        """The bug that gives the same outputs or errors, where it or the student goes wrong."""

        def is_same(output: Any, other: Outcome) -> bool:
            return close(output, self._tidy(other["returned"]))

        if _returns_nothing(outcomes):
            return "nothing-returned"
        best, best_share = None, _AGREEMENT
        for id, theirs in self._bug_outcomes:
            same = sum(
                _error(outcomes[c]) == _error(theirs[c]) != ""
                or self._holds(is_same, outcomes[c], theirs[c])
                for c in failing
                if c < len(theirs)
            )
            if same >= _AGREEMENT * len(failing):
                share = same / len({*failing, *self._failing(theirs)})
                if share > best_share:
                    best, best_share = id, share
        return best

    def _holds(self, test: Callable[[Any, Any], bool], outcome: Outcome, other: Any) -> bool:
        try:
            return bool(test(self._tidy(outcome["returned"]), other))
        except TypeError, ValueError, LookupError:  # no output, or one of another shape
            return False

    def _call(self, case: Inputs) -> str:
        parts = [f"{key}={_argument(key, value)}" for key, value in case.items()]
        if len(line := f"{self._name}({', '.join(parts)})") <= 80:
            return line
        lines = (part.replace("], [", "],\n" + " " * (part.find("[") + 1) + "[") for part in parts)
        return f"{self._name}(\n" + textwrap.indent(",\n".join(lines), "    ") + ",\n)"

    def _cell(self, source: str, name: str) -> str:
        return source if name == self._name else f"{source}\n\n\n{name} = {self._name}"


def close(one: Plain, other: Plain) -> bool:
    """Whether two outputs are the same but for rounding.

    >>> close([0.1 + 0.2, "1/2"], [0.3, 0.5]), close([1], [1, 2])
    (True, False)
    """
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(close, one, other, strict=True))
    try:
        a, b = (read_number(x) if isinstance(x, str) else x for x in (one, other))
        return math.isclose(a, b, rel_tol=_RELATIVE_ERROR, abs_tol=_RELATIVE_ERROR**1.5)
    except MalformedError, TypeError, OverflowError:
        return bool(one == other)


def _returns_nothing(outcomes: Sequence[Outcome]) -> bool:
    returned = [outcome["returned"] for outcome in outcomes if "returned" in outcome]
    return bool(returned) and all(value is None for value in returned)


def _error(outcome: Outcome) -> str:
    """The error that a call raised, without the place where it did."""
    return str(outcome.get("failed", "")).partition(": ")[2]


@cache
def _defined(source: str) -> Callable[..., Any]:
    """The last function in an author's source. No student's text ever comes here."""
    namespace: dict[str, Any] = {"__name__": "model"}
    exec(source, namespace)
    return [value for value in namespace.values() if inspect.isfunction(value)][-1]


def _edited(source: str, edits: Edits) -> str:
    for old, new in edits.items():
        if old not in source:
            raise ValueError(f"A bug replaces {old!r}, which is not in the model.")
        source = source.replace(old, new)
    return source


def _size(case: Inputs) -> tuple[int, int]:
    text = json.dumps(case)
    return text.count(","), len(text)


def _argument(name: str, value: Plain) -> str:
    return f"np.array({value}, dtype=float)" if is_array(name, value) else repr(value)


def _written(output: Plain) -> str:
    if isinstance(output, list):
        return f"[{', '.join(map(_written, output))}]"
    if isinstance(output, dict) and UNREADABLE in output:
        return quoted(output)
    return f"{output:.7g}" if isinstance(output, float) else repr(output)
