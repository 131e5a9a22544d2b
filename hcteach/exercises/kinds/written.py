"""Written proofs and arguments, which a person marks against a rubric."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hcteach.core.plurals import counted
from hcteach.exercises.answers import MalformedError, quoted
from hcteach.exercises.kinds.authored import Authored, Text
from hcteach.exercises.plain import Plain
from hcteach.exercises.result import Document, Result
from hcteach.views.as_text import as_text
from hcteach.views.document import Block, Paragraph, Title


class Criterion(NamedTuple):
    """A line of a rubric: its points, and what earns them."""

    points: float
    text: str


class Written(Authored):
    """A question that is answered in prose. Its result has no score until a person gives one.

    Parameters
    ----------
    model
        The paragraphs of a complete answer.
    rubric
        Pairs of points and what earns them. The points are relative to their sum.
    """

    def __init__(
        self,
        question: Text,
        *,
        model: Sequence[str] | str,
        rubric: Sequence[tuple[float, str]],
        hints: Sequence[str] = (),
    ) -> None:
        super().__init__(question, hints, model)
        self._model = [model] if isinstance(model, str) else model
        self.rubric = tuple(Criterion(*line) for line in rubric)
        if not self.rubric or min(line.points for line in self.rubric) <= 0:
            raise ValueError("A rubric needs at least one line, each worth more than 0 points.")

    def working(self) -> Iterable[Block | str]:
        yield from super().working()
        yield Title("Rubric")
        yield from (f"{counted(points, 'point')}: {text}" for points, text in self.rubric)

    def solution(self) -> Document:
        """The model answer and the rubric."""
        return Document.of(self.working())

    def example(self) -> str:
        return 'r"""\nYour argument, in sentences and formulas.\n"""'

    def _shape(self) -> list[Block | str]:
        return ["Answer in sentences and formulas, as text between triple quotes."]

    def template(self, name: str = "answer") -> str:
        return f'# Write between the quotes.\n{name} = r"""\n\n"""'

    def model_answer(self) -> str:
        return as_text(map(Paragraph, self._model))

    def model_source(self, name: str = "answer") -> str:
        text = self.model_answer().replace("\\", "\\\\").replace('"', '\\"')
        return f'{name} = """\n{text}\n"""'

    def read(self, plain: Plain) -> str:
        parts = plain if isinstance(plain, list) else [plain]
        if not all(isinstance(part, str) for part in parts):
            raise MalformedError(f"Expected text between quotes, but found {quoted(plain)}.")
        return "\n\n".join(parts).strip()

    def judge(self, answer: str) -> Result:
        return Result.awaiting_mark("To judge it yourself, see the rubric in solution().")
