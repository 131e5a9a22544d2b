"""Predict: a question that must be answered before what lies behind it is shown."""

import textwrap
from base64 import b64encode
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import anywidget
import traitlets
lazy from matplotlib import pyplot
lazy from matplotlib.figure import Figure

from hcteach.core.arithmetic import as_exact, show
from hcteach.views.as_html import as_html
from hcteach.views.as_text import as_text
from hcteach.views.document import Block, Paragraph
from hcteach.widgets.base import Scene, Widget
from hcteach.widgets.bundle import SCRIPTS
lazy from hcteach.exercises.catalogue import EXERCISES, problem
lazy from hcteach.exercises.kinds.concept import Concept
lazy from hcteach.views.figures.axes import png

_LINE_LETTERS, _LINE_INCHES = 84, 0.235


class Question(NamedTuple):
    """What is asked, a remark for each option, and the right one, unless the reveal is to say."""

    blocks: tuple[Block, ...]
    remarks: Mapping[str, str]
    answer: str | None


class Predict(Widget):
    """A question, and what answering it reveals.

    Attributes
    ----------
    choice
        The option that was committed to. Set it to None to ask again.
    revealed
        The widget behind the question, if there is one.
    """

    script = SCRIPTS / "predict.js"

    choice = traitlets.Any(None).tag(sync=True)
    revealed = anywidget.WidgetTrait().tag(sync=True)

    def __init__(self, question: Question, explanation: str, reveal: Any, alt: str) -> None:
        self._question, self._explanation = question, explanation
        if isinstance(reveal, Widget):
            self.revealed, self._still = reveal, {}
        else:
            self._still = _still(reveal, alt or explanation)
        super().__init__()

    @property
    def correct(self) -> bool | None:
        """Whether the choice is right. None before it is made, or if no answer was given."""
        answer = self._question.answer
        return None if self.choice is None or answer is None else self.choice == answer

    @traitlets.validate("choice")
    def _check_choice(self, proposal: Scene) -> str | None:
        value = proposal["value"]
        return None if value is None else _one_of(self._question.remarks, value, "choice")

    def build(self) -> Scene:
        blocks, remarks, answer = self._question
        return {
            "question": [
                b.text if type(b) is Paragraph else {"html": as_html([b])} for b in blocks
            ],
            "options": list(remarks),
            "remarks": list(remarks.values()),
            "answer": answer,
            "explanation": self._explanation,
            **self._still,
        }

    def describe(self) -> str:
        blocks, remarks, _ = self._question
        asked = " ".join(block.text for block in blocks if isinstance(block, Paragraph))
        return f"{asked} ({' / '.join(remarks)})"

    def draw_figure(self, figure: Figure) -> None:
        blocks, remarks, _ = self._question
        lines = [("Predict", {"weight": "bold", "color": "#0b63a8"})]
        for block in blocks:
            if isinstance(block, Paragraph):
                lines += [(line, {}) for line in textwrap.wrap(block.text, _LINE_LETTERS)]
            else:
                lines += [(line, {"family": "monospace"}) for line in as_text([block]).splitlines()]
        for option in remarks:
            indents: Scene = {"initial_indent": "   ○  ", "subsequent_indent": " " * 8}
            lines += [(line, {}) for line in textwrap.wrap(option, _LINE_LETTERS, **indents)]
        lines.append(("Run the notebook to answer and see the result.", {"color": "#56606b"}))
        figure.set_figheight(_LINE_INCHES * (len(lines) + 1))
        for row, (line, style) in enumerate(lines, start=1):
            y = 1 - row / (len(lines) + 1)
            figure.text(0.02, y, line, dict(style), size=11, va="center", parse_math=False)

    def offline_state(self) -> Scene:
        hidden = self.revealed and self.revealed.offline_state()
        return super().offline_state() | {"revealed": hidden}


def predict(
    question: str,
    options: Iterable[object] | Mapping[Any, str] | None = None,
    *,
    answer: object = None,
    explanation: str = "",
    reveal: Any = None,
    alt: str = "",
) -> Predict:
    """Ask a question, and show the outcome only once the student has committed to an option.

    The cell's stored output shows the question alone. To keep the answer out of its source too,
    compute ``answer``, or leave it out and let ``reveal`` settle the matter, or name an exercise.

    Parameters
    ----------
    question
        Plain text; or, without ``options``, the id of a concept exercise.
    options
        Two or more texts or numbers. In a dict, each has a remark for those who choose it.
    answer
        The right option itself, not its position.
    explanation
        Shown to everyone afterwards.
    reveal
        A matplotlib figure or axes, one of the kit's widgets, a trace, or a function that
        returns one of these.
    alt
        What a revealed figure shows, for those who cannot see it. By default the explanation.

    Examples
    --------
    >>> import hcteach as hc
    >>> tree = hc.cluster("inversion4", "centroid")
    >>> asked = predict("How many inversions?", [0, 1, 2], answer=len(tree.inversions))
    >>> asked
    <Predict: How many inversions? (0 / 1 / 2)>
    >>> asked.choice = 0
    >>> asked.correct
    False
    """
    # First, so that a figure is closed, and not shown by the notebook, even if the rest is refused.
    reveal = _taken(reveal() if callable(reveal) else reveal)
    if options is None and answer is not None:
        raise ValueError("An answer needs its options: predict(question, options, answer=...).")
    asked = _exercise(question) if options is None else _written(question, options, answer)
    return Predict(asked, str(explanation), reveal, str(alt))


def _written(question: str, options: Iterable[object], answer: object) -> Question:
    given = [] if isinstance(options, str) or not isinstance(options, Iterable) else list(options)
    texts = [_text(option) for option in given]
    if len(texts) < 2 or len(set(texts)) < len(texts) or not all(texts):
        raise ValueError(f"options must be a list of two or more different texts, not {options!r}.")
    remarks = map(str, options.values()) if isinstance(options, Mapping) else [""] * len(texts)
    right = None if answer is None else _one_of(texts, answer, "answer")
    return Question((Paragraph(str(question)),), dict(zip(texts, remarks, strict=True)), right)


def _exercise(id: str) -> Question:
    if " " in str(id).strip() and id not in EXERCISES:
        raise ValueError("A question needs its options: predict(question, ['one', 'another']).")
    if not isinstance(concept := problem(id), Concept):
        raise ValueError(f"{id!r} has no options to choose from. Name a concept exercise.")
    parts = list(concept.question())[: -len(concept.options)]  # it ends by listing the options
    return Question(
        tuple(Paragraph(part) if isinstance(part, str) else part for part in parts),
        {choice.text: choice.why for choice in concept.options.values()},
        concept.options[concept.model_answer()].text,
    )


def _text(option: Any) -> str:
    is_number = isinstance(option, Real) and not isinstance(option, bool)
    return show(as_exact(option)) if is_number else str(option).strip()


def _one_of(options: Iterable[str], value: object, name: str) -> str:
    if _text(value) not in options:
        raise ValueError(f"The {name} must be one of the options {list(options)}, not {value!r}.")
    return _text(value)


def _taken(reveal: Any) -> Any:
    """``reveal``, or the whole figure that it is part of, out of pyplot's hands."""
    if not hasattr(reveal, "get_figure"):
        return reveal
    figure = reveal.get_figure(root=True)
    pyplot.close(figure)
    return figure


def _still(reveal: Any, alt: str) -> Scene:
    if reveal is None:
        return {}
    if hasattr(reveal, "blocks"):
        return {"document": as_html(reveal.blocks)}
    if not hasattr(reveal, "savefig"):
        raise ValueError(
            "reveal must be a figure, axes, an hcteach widget or a trace, or a function that "
            f"returns one, not a {type(reveal).__name__}."
        )
    if reveal.get_layout_engine() is None:
        reveal.set_layout_engine("constrained")
    image = {
        "src": f"data:image/png;base64,{b64encode(png(reveal)).decode()}",
        "width": round(reveal.get_figwidth() * 96),
        "alt": alt or "The figure that answers the question.",
    }
    return {"image": image}
