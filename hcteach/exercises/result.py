"""What a student gets back: a verdict on an answer, or a hint or solution to read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from hcteach.views.as_html import as_html
from hcteach.views.as_text import as_text
from hcteach.views.document import Block, Paragraph
from hcteach.views.palette import ALERT, COLOURS

type Status = Literal[
    "correct",
    "partly correct",
    "incorrect",
    "not attempted",
    "malformed",
    "awaiting mark",
    "well-formed",
]

_BLUE, _ORANGE, _GREEN, _GREY = *COLOURS[:3], "#808080"
_LOOKS: dict[Status, tuple[str, str, str]] = {
    "correct": ("✓", _GREEN, "Correct."),
    "partly correct": ("◐", _ORANGE, "Partly right: {percent}%."),
    "incorrect": ("✗", ALERT, "Not right yet."),
    "not attempted": ("○", _GREY, "This exercise is not attempted yet."),
    "malformed": ("?", ALERT, "This answer cannot be read."),
    "awaiting mark": ("✎", _BLUE, "Answer received. A person marks this one."),
    "well-formed": ("●", _BLUE, "Your answer is well-formed. Whether it is right is not checked."),
}


def as_blocks(parts: Iterable[Block | str]) -> tuple[Block, ...]:
    """Blocks, with each text that is not empty as a paragraph."""
    return tuple(Paragraph(part) if isinstance(part, str) else part for part in parts if part)


class Document(str):
    """Plain text that a notebook shows with its tables and drawings."""

    blocks: tuple[Block, ...]

    @classmethod
    def of(cls, parts: Iterable[Block | str]) -> Document:
        """The document of these blocks and paragraphs."""
        blocks = as_blocks(parts)
        document = cls(as_text(blocks))
        document.blocks = blocks
        return document

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return as_html(self.blocks)


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one answer.

    Attributes
    ----------
    score
        From 0 to 1. None if a person has yet to mark it, or if only its shape was checked.
    feedback
        What follows the headline.
    mistakes
        The ids of the mistakes that were recognised.
    """

    status: Status
    score: float | None
    feedback: tuple[Block, ...] = ()
    mistakes: tuple[str, ...] = ()

    @classmethod
    def marked(cls, score: float, *feedback: Block | str, mistakes: Iterable[str] = ()) -> Result:
        """The result of an answer that could be read and scored."""
        status: Status = "correct" if score == 1 else "partly correct" if score else "incorrect"
        return cls(status, float(score), as_blocks(feedback), tuple(mistakes))

    @classmethod
    def awaiting_mark(cls, *feedback: Block | str) -> Result:
        """The result of a written answer."""
        return cls("awaiting mark", None, as_blocks(feedback))

    @property
    def headline(self) -> str:
        """The verdict in a line."""
        percent = min(max(round(100 * (self.score or 0)), 1), 99)
        return _LOOKS[self.status][2].format(percent=percent)

    def to_html(self) -> str:
        """The feedback as part of a page. Its translucent tint suits light and dark themes."""
        sign, colour, _ = _LOOKS[self.status]
        return (
            f'<div role="status" style="max-width:54em;margin:.3em 0;padding:.5em 1em;'
            f'border-left:4px solid {colour};border-radius:4px;background:{colour}1a">'
            f'<p style="margin:.2em 0"><span aria-hidden="true">{sign}&ensp;</span>'
            f"<strong>{self.headline}</strong></p>{as_html(self.feedback)}</div>"
        )

    _repr_html_ = to_html

    def __repr__(self) -> str:
        return as_text([Paragraph(self.headline), *self.feedback])
