"""Judge a method's run one pick and one number at a time, as the student performs it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from hcteach.core.arithmetic import show_with_decimal, tied
from hcteach.data.dataset import Dataset
from hcteach.exercises.answers import MalformedError, agrees, read_number
from hcteach.exercises.by_hand.marking import Claim, is_worst, replay
from hcteach.exercises.by_hand.procedures import union
from hcteach.exercises.by_hand.wrong_edges import wrong_edges
from hcteach.exercises.plain import is_blank, to_plain
from hcteach.exercises.result import Result, as_blocks
from hcteach.exercises.rows import Finding, line_hints, wrong_values
from hcteach.exercises.source import as_source
from hcteach.exercises.wording import NO_KNOWN_CAUSE, as_typed, sentences
from hcteach.methods.diana import DIANA
from hcteach.methods.spanning_tree import KRUSKAL, PRIM
from hcteach.steps import Method, Option, Step, Working, follow
from hcteach.views.solution import option_name


@dataclass(frozen=True, eq=False)
class Coach:
    """A run after some picks.

    Examples
    --------
    >>> import hcteach as hc
    >>> coach = Coach(hc.load("lecture5"), hc.METHODS["upgma"])
    >>> coach.judge_pick(((0,), (3,))).mistakes
    ('farthest-pair-merged',)
    >>> coach = coach.after(((0,), (1,)))
    >>> coach.workings[0].name, coach.judge_value(0, "5,5").score
    ('d(3, {1,2})', 1.0)
    """

    data: Dataset
    method: Method
    picks: tuple[Option, ...] = ()

    @cached_property
    def _run(self) -> list[Step]:
        return list(islice(self.method.steps(self.data, follow(self.picks)), len(self.picks) + 1))

    @property
    def steps(self) -> list[Step]:
        """The steps taken so far."""
        return self._run[: len(self.picks)]

    @property
    def upcoming(self) -> Step | None:
        """The next step as the method would take it, or None when the run is over."""
        return self._run[-1] if len(self._run) > len(self.picks) else None

    @property
    def workings(self) -> tuple[Working, ...]:
        """The arithmetic that follows from the last pick."""
        return self.steps[-1].board.workings if self.picks else ()

    def after(self, pick: Option) -> Coach:
        """The run one pick further on."""
        return replace(self, picks=(*self.picks, pick))

    def judge_pick(self, pick: Option) -> Result:
        """Whether the method allows this pick next. Any of several tied options is right."""
        step = self._next()
        if pick in step.decision.best:
            tie = "It ties with another, and either is right." if step.is_tie else ""
            return Result.marked(1, sentences(self.after(pick).steps[-1].board.says, tie))
        if finding := next(self._pick_findings(step, pick), None):
            return Result.marked(0, finding.text, f"Next: {self._look(step)}", mistakes=finding[:1])
        if pick not in step.options:
            return Result.marked(0, f"That is no option here. {self._barred()}")
        score = show_with_decimal(step.options[pick])
        text = f"{option_name(self.data, pick)} scores {score}, and another option does better."
        return Result.marked(0, f"Your pick of {text}", f"Next: {self._look(step)}")

    def pick_hints(self) -> tuple[str, str, str]:
        """Three hints for the next pick, of which only the last gives it away."""
        step = self._next()
        clue = f"Look at the options that involve {self.data.name(step.choice[0])}."
        if len(step.choice) == 1 or step.kind == "split":
            clue = f"The best option scores {show_with_decimal(step.score)}."
        return f"{step.decision.question} To find out, {self._look(step)}", clue, step.board.says

    def judge_value(self, index: int, typed: object) -> Result:
        """Whether ``typed`` is the value of ``workings[index]``."""
        working, plain = self.workings[index], to_plain(typed)
        if is_blank(plain):
            return Result("not attempted", 0.0)
        try:
            value = read_number(plain)
        except MalformedError as error:
            return Result("malformed", 0.0, as_blocks([str(error)]))
        rivals = list(wrong_values(self.data, self.method, self.steps[-1], working))
        if agrees(value, working.value, [number for number, _ in rivals]):
            return Result.marked(1, f"{working}.")
        opening = f"You have {as_typed(value)}"
        if fitting := [rival for rival in rivals if agrees(value, rival[0], [working.value])]:
            _, (mistake, text) = min(
                fitting, key=lambda rival: round(abs(float(rival[0] - value)), 6)
            )
            return Result.marked(0, f"{opening}. That comes from {text}", mistakes=[mistake])
        advice = "Check each number that you read from the table, then the arithmetic."
        return Result.marked(
            0, f"{opening}, but that is not {working.name}. {NO_KNOWN_CAUSE}", advice
        )

    def value_hints(self, index: int) -> tuple[str, str, str]:
        """Three hints for ``workings[index]``. The last leaves only the arithmetic."""
        return line_hints(self.data, self.method, self.workings[index])

    def answer_source(self) -> str:
        """The steps so far, as the Python to paste into this method's answer cell."""
        lines: list[tuple[object, ...]] = []
        for step in self.steps:
            if self._grows_tree(step):
                lines.append((*self._labels(union(step.choice)), step.score))
            elif step.kind == "merge" and step.join:
                lines.append((self._labels(step.join.members), step.join.height))
            elif step.join and self.method.generate is not PRIM.generate:
                lines.append((*map(self._labels, step.join[:2]), step.join.height))
        return as_source(lines)

    def _grows_tree(self, step: Step) -> bool:
        return step.kind == "edge" and self.method.generate in (PRIM.generate, KRUSKAL.generate)

    def _labels(self, members: Sequence[int]) -> list[str]:
        return [self.data.labels[member] for member in members]

    def _next(self) -> Step:
        if self.upcoming is None:
            raise ValueError("The run is over, so there is nothing left to pick.")
        return self.upcoming

    def _look(self, step: Step) -> str:
        if step.kind == "split" and self.method.generate is DIANA.generate:
            return "see whether any object still gains by moving."
        if self._grows_tree(step):
            is_prim = self.method.generate is PRIM.generate
            allowed = "lead out of the tree" if is_prim else "close no cycle"
            best = "largest" if self.data.scale.is_similarity else "smallest"
            return f"compare the edges that {allowed}, and take the {best}."
        scores = [float(score) for score in step.options.values()]
        wanted = "smallest" if tied(float(step.score), min(scores)) else "largest"
        return f"compare every option in the table, and take the {wanted}."

    def _barred(self) -> str:
        if self.method.generate is PRIM.generate and self._next().kind == "edge":
            return "The next edge must have one end in the tree and the other outside it."
        if self.method.generate is KRUSKAL.generate:
            return "Its ends are connected already."
        return self._next().decision.question

    def _pick_findings(self, step: Step, pick: Option) -> Iterator[Finding]:
        if self._grows_tree(step):
            claims = [Claim(option) for option in (*self.picks, pick)]
            for wrong in wrong_edges(self.method, self.data.in_floats()):
                mark = replay(wrong.procedure, claims, "edge", len(claims))[-1]
                if mark.decision and pick in mark.decision.best:
                    yield Finding.explained(wrong.mistake, f"That pick comes from {wrong.doing}.")
        if pick not in step.options:
            return
        if step.kind == "merge" and is_worst(step.decision, pick):
            if self.data.scale.is_similarity:
                yield Finding.explained(
                    "similarity-as-distance", "That is the smallest similarity."
                )
            else:
                yield Finding.explained("farthest-pair-merged", "That is the largest entry.")
        if step.kind == "select" and all(
            len(c) < len(*pick) for (c,) in step.options if (c,) != pick
        ):
            yield Finding.explained("largest-cluster-split", "That cluster has the most objects.")
        if self.method.generate is DIANA.generate and step.kind == "move" and len(pick) == 2:
            yield Finding.explained("splinter-stops-early", "It is too early to split.")
