"""What all problems share whose answer is a method's steps in order."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar

from hcteach.core.arithmetic import whole_number
from hcteach.data.dataset import Dataset
from hcteach.exercises.answers import MalformedError, quoted, read_list, read_number_or_blank
from hcteach.exercises.by_hand.marking import Claim, Form, Mark, Marking, as_claims, mark_claims
from hcteach.exercises.by_hand.procedures import Misconception, Move, Procedure, union
from hcteach.exercises.plain import Plain, is_blank
from hcteach.exercises.problem import Problem
from hcteach.exercises.result import Result
from hcteach.exercises.source import as_source
from hcteach.exercises.wording import NO_KNOWN_CAUSE, are, as_typed, lesson_of, sentences
from hcteach.steps import Decision, Option, lowest_numbers


@dataclass(eq=False, repr=False)
class Run(Problem):
    """Carry out a method by hand.

    Attributes
    ----------
    targets
        The ids of the mistakes that a fair variant exposes.
    given
        How many of the first steps the statement fills in.
    """

    data: Dataset
    targets: tuple[str, ...] = ()
    given: int = 0

    form: ClassVar[Form]
    quantity: ClassVar[str] = "height"

    def __post_init__(self) -> None:
        whole_number(self.given, "given", 0, self.steps - 1)

    @abstractmethod
    def procedure(self, data: Dataset) -> Procedure:
        """The right way to work on ``data``, which is this problem's in fractions or floats."""

    @abstractmethod
    def misconceptions(self) -> Iterable[Misconception]:
        """The known wrong ways."""

    @abstractmethod
    def read_clusters(self, parts: list[Plain]) -> Option:
        """What a line of the answer names before its number."""

    @abstractmethod
    def did(self, mark: Mark) -> str:
        """The student's choice in words, to follow "you"."""

    @abstractmethod
    def symptom(self, marks: Sequence[Mark], step: int) -> str:
        """What is wrong with a step whose cause is not known."""

    @abstractmethod
    def advice(self, marks: Sequence[Mark], step: int) -> str:
        """Where to look, to put a step right."""

    @property
    def steps(self) -> int:
        """The number of lines in a full answer."""
        return len(self.data) - 1

    @cached_property
    def floats(self) -> Dataset:
        """The data without fractions, which is all that marking needs."""
        return self.data.in_floats()

    @cached_property
    def right(self) -> Procedure:
        """The right procedure, in floats."""
        return self.procedure(self.floats)

    @cached_property
    def right_moves(self) -> list[Move]:
        """The right steps, in floats."""
        return self._moves(self.right)

    @cached_property
    def rivals(self) -> list[Misconception]:
        """The misconceptions, with the targeted ones first."""
        return sorted(self.misconceptions(), key=lambda wrong: wrong.mistake not in self.targets)

    @cached_property
    def model_claims(self) -> list[Claim]:
        """The right steps, in fractions."""
        return self.claims(self.procedure(self.data))

    def written(self, claims: Sequence[Claim]) -> Any:
        """Steps as a student would type them."""
        labels = self.data.labels
        return [(*([labels[i] for i in part] for part in parts), value) for parts, value in claims]

    def model_answer(self) -> Any:
        return self.written(self.model_claims)

    @cached_property
    def targeted(self) -> list[Misconception]:
        """The usual form of each targeted mistake."""
        first = {wrong.mistake: wrong for wrong in reversed(self.rivals)}
        if unknown := [target for target in self.targets if target not in first]:
            known = ", ".join(sorted(first))
            raise ValueError(f"{unknown[0]!r} is no mistake of this method. Choose from: {known}.")
        return [first[target] for target in self.targets]

    def claims(self, procedure: Procedure) -> list[Claim]:
        """The steps of someone who carries a procedure out, with the course's tie rule."""
        return as_claims(self._moves(procedure), self.form)

    def _moves(self, procedure: Procedure) -> list[Move]:
        return list(islice(procedure(lowest_numbers), self.steps))

    def wrong_answers(self) -> Mapping[str, Any]:
        return {w.mistake: self.written(self.claims(w.procedure)) for w in self.targeted}

    def decisions(self) -> Iterable[Decision]:
        """Every choice that the student has to make."""
        return (move.decision for move in self.right_moves)

    def is_fair(self, margin: float) -> bool:
        """Whether every choice is clear, and the method and all targets end ``margin`` apart."""
        if not all(is_clear(decision, margin) for decision in self.decisions()):
            return False
        outcomes = [as_claims(self.right_moves, self.form)]
        for wrong in self.targeted:
            moves = self._moves(wrong.procedure)
            if any(len(move.decision.best) > 1 for move in moves):
                return False  # a mistake with two outcomes could pass for another
            claims = as_claims(moves, self.form)
            if claims[: self.given] != outcomes[0][: self.given]:
                return False
            if not all(_differ(outcome, claims, margin) for outcome in outcomes):
                return False
            outcomes.append(claims)
        return True

    def template(self, name: str = "answer") -> str:
        if not self.given:
            return super().template(name)
        done = self.written(self.model_claims[: self.given])
        lines = [*map(as_source, done), *["..."] * (self.steps - self.given)]
        return "\n".join([f"{name} = [", *(f"    {line}," for line in lines), "]"])

    def is_blank(self, plain: Plain) -> bool:
        try:
            return is_blank(plain) or (
                bool(self.given) and all(c == Claim() for c in self.read(plain)[self.given :])
            )
        except MalformedError:
            return False

    def read(self, plain: Plain) -> list[Claim]:
        lines = read_list(plain, f"{self.form}s")
        if (
            self.steps == 1
            and lines
            and not is_blank(lines[-1])
            and not isinstance(lines[-1], list)
        ):
            lines = [lines]
        while lines and is_blank(lines[-1]):
            lines = lines[:-1]
        if len(lines) > self.steps:
            raise MalformedError(f"There are {len(lines)} lines, but the work has {self.steps}.")
        claims = [self._read_line(number, line) for number, line in enumerate(lines, start=1)]
        if self._is_upside_down(claims):
            claims.reverse()
        done = self.model_claims[: self.given] if self.given else []
        repeats = {claim.clusters for claim in claims} & {claim.clusters for claim in done}
        if len(claims) + self.given > self.steps or repeats:
            claims = claims[self.given :]
        return done + claims

    def _is_upside_down(self, claims: Sequence[Claim]) -> bool:
        """Whether merges are listed from the root down, or splits from the leaves up."""
        roots = [
            n for n, claim in enumerate(claims) if len(union(claim.clusters)) == len(self.data)
        ]
        return self.form != "edge" and roots == [0 if self.form == "merge" else len(claims) - 1]

    def _read_line(self, number: int, line: Plain) -> Claim:
        if is_blank(line):
            return Claim()
        try:
            if not isinstance(line, list) or len(line) < 2:
                raise MalformedError(
                    f"Expected the {self.form} and then its {self.quantity}, "
                    f"but found {quoted(line)}."
                )
            value = read_number_or_blank(line[-1])
            return Claim(() if is_blank(line[:-1]) else self.read_clusters(line[:-1]), value)
        except MalformedError as error:
            raise MalformedError(f"Line {number}: {error}") from None

    def judge(self, answer: Any) -> Result:
        return self.result(mark_claims(self.right, self.rivals, answer, self.form, self.steps))

    def result(self, marking: Marking) -> Result:
        """The score, the first wrong step, its cause, and what to do next."""
        marks, causes, explained = marking
        own = range(self.given, self.steps)
        wrong = [step for step in own if marks[step].fault]
        if not wrong:
            return Result.marked(1, self.praise(marks))
        score = 1 - len(wrong) / len(own)
        if all(marks[s].fault in ("value", "no value") for s in wrong) and self.choices_are_shown(
            marks
        ):
            score = max(score, 0.5)  # the right choices are half of the work

        first = wrong[0]
        named = next((step for step in wrong if causes and explained[step]), None)
        opening = are("Step", [step + 1 for step in range(self.given, first)], "right")
        paragraphs = [sentences(opening, self._unexplained(marks, first) if named != first else "")]
        remedy = self.advice(marks, first)
        if named is not None:
            cause = self._explained(marks, named, causes)
            paragraphs = [sentences(*paragraphs, cause)] if named == first else [*paragraphs, cause]
            remedy = self.remedy(marks, named, causes[0]) if named == first else remedy
        paragraphs += [self._later_steps(marking, first, named), f"Next: {_lower(remedy)}"]
        return Result.marked(
            score, *paragraphs, mistakes=[] if named is None else [causes[0].mistake]
        )

    def origin(self, marks: Sequence[Mark], step: int, cause: Misconception) -> int | None:
        """The earlier step at which a mistake was made, if it only shows at this one."""
        return None

    def remedy(self, marks: Sequence[Mark], step: int, cause: Misconception) -> str:
        """How to put right a step whose cause is known."""
        return cause.remedy or self.advice(marks, step)

    def choices_are_shown(self, marks: Sequence[Mark]) -> bool:
        """Whether the answer states its choices, so that they can earn marks by themselves."""
        return True

    def praise(self, marks: Sequence[Mark]) -> str:
        """What to say to a right answer."""
        ties = [n for n, m in enumerate(marks, 1) if m.decision and len(m.decision.best) > 1]
        return sentences(
            f"Every {self.form} and every {self.quantity} is right.",
            are("Step", ties, "tied, so another choice would have been as good"),
        )

    def _unexplained(self, marks: Sequence[Mark], step: int) -> str:
        mark = marks[step]
        if mark.fault == "missing":
            return f"Step {step + 1} is missing: the work has {self.steps} in all."
        if mark.fault == "no value":
            return f"Step {step + 1} has the right {self.form}, but no {self.quantity}."
        cause = NO_KNOWN_CAUSE if mark.fault != "impossible" else ""
        return sentences(self.symptom(marks, step), cause)

    def _explained(self, marks: Sequence[Mark], step: int, causes: Sequence[Misconception]) -> str:
        mark, cause = marks[step], causes[0]
        did = (
            f"have {as_typed(mark.claim.value or 0.0)}" if mark.fault == "value" else self.did(mark)
        )
        origin = self.origin(marks, step, cause)
        where = () if origin is None else (marks[origin].choice, f"Step {origin + 1}")
        others = [c.doing for c in causes if c.mistake not in (cause.mistake, "other-linkage")]
        return sentences(
            f"At step {step + 1} you {did}. That comes from {cause.doing}.",
            lesson_of(cause, self.data, *where),
            f"(The same numbers would also come from {others[0]}.)" if others else "",
        )

    def _later_steps(self, marking: Marking, first: int, named: int | None) -> str:
        marks, _, explained = marking
        groups: dict[str, list[int]] = {}
        astray = marks[first].fault in ("choice", "impossible")
        for step in range(first + 1, self.steps):
            if not marks[step].fault:
                follows = astray or marks[step].follows
                state = "right given your earlier work, so no more is lost" if follows else "right"
            elif named is not None and explained[step]:
                state = "wrong for the same reason"
            else:
                state = "missing" if marks[step].fault == "missing" else "wrong too"
            if step != named:
                groups.setdefault(state, []).append(step + 1)
        return sentences(*(are("Step", numbers, state) for state, numbers in groups.items()))


def is_clear(decision: Decision, margin: float) -> bool:
    """Whether the best option beats every other by more than ``margin``."""
    if len(decision.best) > 1:
        return False
    top = decision.options[decision.best[0]]
    return sum(abs(float(score - top)) <= margin for score in decision.options.values()) == 1


def _differ(one: Sequence[Claim], other: Sequence[Claim], margin: float) -> bool:
    return any(
        a != b or abs(float(x or 0) - float(y or 0)) > margin + 0.0101 * abs(float(x or 0))
        for (a, x), (b, y) in zip(one, other, strict=True)
    )


def _lower(sentence: str) -> str:
    is_ordinary = sentence[1:2].islower() and not sentence.startswith(("Ward", "Prim", "Kruskal"))
    return sentence[0].lower() + sentence[1:] if is_ordinary else sentence
