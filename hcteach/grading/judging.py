"""Score answers with the checks that students use.

This too is a job, in a process that no student's code has entered, so that an answer built to
take for ever costs only itself.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from hcteach.assignments.spec import Spec
from hcteach.exercises.source import as_source
from hcteach.grading.collecting import portable
from hcteach.grading.isolation.runner import Runner
from hcteach.grading.records import Verdict
from hcteach.views.as_html import as_html
from hcteach.views.document import Paragraph

NOT_JUDGED = "could not be checked"

_LONGEST_ECHO = 2000
_SECONDS_TO_JUDGE = 30


def judge(runner: Runner, spec: Spec, student: str, answers: dict[str, Any]) -> dict[str, Verdict]:
    """A verdict on every exercise. One that defeats its check is left to a person."""
    verdicts: dict[str, Verdict] = {}
    while waiting := [name for name in spec.points if name not in verdicts]:
        own = {name: answers.get(name) for name in waiting}
        arguments = {"spec": portable(spec), "student": student, "answers": own}
        with runner.start(f"{__name__}:judge_answers", (), **arguments) as job:
            job.allow(_SECONDS_TO_JUDGE)
            for event in job:
                if "verdict" not in event:
                    break
                verdicts[waiting.pop(0)] = Verdict(**event["verdict"])
        if waiting:
            note = as_html([Paragraph("This answer could not be checked, so a person marks it.")])
            verdicts[waiting[0]] = Verdict(NOT_JUDGED, None, feedback=note)
    return verdicts


def judge_answers(
    report: Callable[..., None], spec: dict[str, Any], student: str, answers: dict[str, Any]
) -> None:
    """The job: report a verdict on each answer in turn."""
    for name, plain in answers.items():
        problem = Spec(**spec).problem(name, student)
        result = problem.check_json(plain)
        verdict = Verdict(
            result.status,
            result.score,
            list(result.mistakes),
            question=as_html(problem.statement(on_paper=True).blocks[1:]),
            answer=_echo(plain, problem.exercise.kind),
            feedback=as_html(result.feedback),
        )
        report(verdict=asdict(verdict))


def _echo(plain: Any, kind: str) -> str:
    """The answer as the student would recognise it. A function's outputs would mean little."""
    if plain is None or kind in ("code", "derive"):
        return ""
    if kind == "written":
        return plain if isinstance(plain, str) else as_source(plain)
    return as_source(plain)[:_LONGEST_ECHO]
