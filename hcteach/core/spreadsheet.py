"""Keep text as text when a spreadsheet opens a CSV file."""

import re

_FORMULA = re.compile(r"(?![-+]?[\d.,]*\Z)\s*[=+\-@]")  # a plain number is harmless


def inert(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it.

    >>> inert("=1+1"), inert("-2.5")
    ("'=1+1", '-2.5')
    """
    return f"'{text}" if _FORMULA.match(text) else text


def as_typed(cell: str) -> str:
    """A cell without the apostrophe that `inert` gave it.

    >>> as_typed("'=1+1"), as_typed("'tis")
    ('=1+1', "'tis")
    """
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
