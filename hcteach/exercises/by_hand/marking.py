"""Follow a student's steps through a procedure, mark each, and find the mistake that fits."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple

from hcteach.core.arithmetic import Number, tied
from hcteach.exercises.answers import agrees
from hcteach.exercises.by_hand.procedures import Merging, Misconception, Move, Procedure, union
from hcteach.steps import Decision, Option

type Form = Literal["merge", "split", "edge"]
type Fault = Literal["", "missing", "impossible", "choice", "no value", "value"]


class Claim(NamedTuple):
    """A line of an answer. A merge names only the new cluster. A part left open is empty."""

    clusters: Option = ()
    value: Number | None = None


@dataclass(frozen=True)
class Mark:
    """A claim beside what the procedure does after the student's own earlier steps.

    Attributes
    ----------
    choice, value
        The option that the claim was taken for, and its true number.
    follows
        The claim is right only because an earlier slip has been carried through.
    """

    claim: Claim
    fault: Fault
    decision: Decision | None = None
    choice: Option = ()
    value: Number = 0.0
    follows: bool = False


class _OutOfClaimsError(Exception):
    pass


def as_claims(moves: Iterable[Move], form: Form) -> list[Claim]:
    """The answer of someone who makes these moves."""
    return [Claim(_as_claimed(move.choice, form), move.value) for move in moves]


def _as_claimed(option: Option, form: Form) -> Option:
    return (union(option),) if form == "merge" else option


def replay(procedure: Procedure, claims: Sequence[Claim], form: Form, steps: int) -> list[Mark]:
    """A mark for each step. The procedure goes on from the student's choices, right or wrong."""
    marks: list[Mark] = []
    pending, overlooked = deque(claims), set[Option]()

    def choose(decision: Decision) -> Option:
        options = {_as_claimed(option, form): option for option in decision.options}
        while pending and len(marks) < steps:
            claim = pending.popleft()
            if choice := options.get(claim.clusters):
                allowed = choice in decision.best
                excused = (
                    not allowed and form != "split" and _next_best(decision, choice, overlooked)
                )
                fault: Fault = "" if allowed or excused else "choice"
                overlooked.update(decision.best if fault else ())
                marks.append(Mark(claim, fault, decision, choice, follows=excused))
                return choice
            if claim.clusters and form == "edge":
                marks.append(Mark(claim, "impossible", decision))
                continue
            choice = _nearest(decision, claim, form)
            is_short = len(marks) + len(pending) + 1 < steps
            if is_short and set(union(choice)) < set(union(claim.clusters)):
                pending.appendleft(claim)  # the line holds this step and the next
            marks.append(
                Mark(claim, "impossible" if claim.clusters else "missing", decision, choice)
            )
            return choice
        raise _OutOfClaimsError

    with suppress(_OutOfClaimsError):
        for move in procedure(choose):
            mark, typed = marks[-1], marks[-1].claim.value
            fault: Fault = (
                "no value" if typed is None else "" if agrees(typed, move.value) else "value"
            )
            marks[-1] = replace(mark, value=move.value, fault=mark.fault or fault)
    return marks + [Mark(Claim(), "missing")] * (steps - len(marks))


def _next_best(decision: Decision, choice: Option, overlooked: set[Option]) -> bool:
    """Whether only options that were overlooked before, and paid for, are better."""
    if not overlooked.issuperset(decision.best):
        return False
    scores = {o: float(score) for o, score in decision.options.items() if o not in overlooked}
    top = float(decision.options[decision.best[0]])
    runner_up = min(scores.values(), key=lambda score: abs(score - top))
    return bool(tied(float(decision.options[choice]), runner_up))


def is_worst(decision: Decision, choice: Option) -> bool:
    """Whether a choice is the very opposite of the best, among three options or more."""
    top = decision.options[decision.best[0]]
    gaps = {option: abs(float(score - top)) for option, score in decision.options.items()}
    return len(gaps) > 2 and gaps[choice] == max(gaps.values())


def _nearest(decision: Decision, claim: Claim, form: Form) -> Option:
    """The option to go on from when a claim is none, as when a member has been left out."""
    if not claim.clusters:
        return decision.best[0]

    def misfit(option: Option) -> tuple[int, bool]:
        parts = zip(_as_claimed(option, form), claim.clusters, strict=True)
        return sum(len(set(a) ^ set(b)) for a, b in parts), option not in decision.best

    inside = [
        o for o in decision.best if form == "merge" and set(union(o)) < set(claim.clusters[0])
    ]
    return inside[0] if inside else min(decision.options, key=misfit)


class Marking(NamedTuple):
    """The marks, and the misconceptions that explain the work best, if any does."""

    marks: list[Mark]
    causes: list[Misconception]
    explained: list[bool]


def mark_claims(
    right: Procedure,
    misconceptions: Iterable[Misconception],
    claims: Sequence[Claim],
    form: Form,
    steps: int,
) -> Marking:
    """Mark a run with follow-through, and try each misconception on it."""
    marks = replay(right, claims, form, steps)
    if not any(mark.fault or not tied(mark.claim.value, mark.value) for mark in marks):
        return Marking(marks, [], [])

    rivals = {wrong: replay(wrong.procedure, claims, form, steps) for wrong in misconceptions}
    for step, mark in enumerate(marks):
        values = [r[step].value for r in rivals.values() if r[step].choice == mark.choice]
        if not mark.fault and not agrees(mark.claim.value or 0.0, mark.value, values):
            marks[step] = replace(mark, fault="value")

    lenient = _with_heights_carried(right, claims, marks) if isinstance(right, Merging) else marks
    written = sum(bool(claim.clusters) for claim in claims)
    fits = {wrong: [_is_plain(mark) for mark in run] for wrong, run in rivals.items()}
    causes = best_explanations(fits, sum(not mark.fault for mark in lenient), written)
    if not causes or not any(mark.fault for mark in marks):
        return Marking(lenient, [], [])
    explained = fits[causes[0]]
    marks = [  # a habit is no slip, so what it explains is not excused
        replace(mark, fault="choice") if mark.follows and not mark.fault and fit else mark
        for mark, fit in zip(marks, explained, strict=True)
    ]
    return Marking(marks, causes, explained)


def best_explanations[T](fits: Mapping[T, Sequence[bool]], right: int, written: int) -> list[T]:
    """The mistakes that fit most of the ``written`` steps, unless that could be chance.

    A mistake must fit more steps than the ``right`` ones, and all but one of them.
    """
    most = max(map(sum, fits.values()), default=0)
    is_convincing = most > right and most >= written - (written > 2)
    return [mistake for mistake, steps in fits.items() if is_convincing and sum(steps) == most]


def _is_plain(mark: Mark) -> bool:
    return not mark.fault and not mark.follows


def _with_heights_carried(right: Merging, claims: Sequence[Claim], marks: list[Mark]) -> list[Mark]:
    """Where β is not 0 a wrong height spoils later entries, which are not charged again."""
    slips = {m.choice: float(m.claim.value or 0) for m in marks if m.fault in ("value", "choice")}
    carried = list(marks)
    for count in range(1, len(slips) + 1):
        kept = {m.choice: slips[m.choice] for m in carried if m.fault and m.choice in slips}
        going_on = replace(right, carried=dict(islice(kept.items(), count)))
        for step, again in enumerate(replay(going_on, claims, "merge", len(marks))):
            if carried[step].fault and not again.fault:
                carried[step] = replace(again, follows=True)
    return carried
