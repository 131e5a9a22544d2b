"""Decide which columns of a table are features, which one names the objects, and say so."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.data import cells

LABEL_NAME = re.compile(
    r"(id|label|name|nome|r[oó]tulo|index|[ií]ndice|unnamed: \d+|code|c[oó]d(igo|\.)?|matr[ií]cula"
    r"|(object|objeto|item|sample|amostra|row|case|record|subject|patient|student|aluno|serial)"
    r"([ _.]?(id|name|number|no\.?|nº|#))?|no\.|n\.?[º°]|#"
    r"|.*[ _.-]id|id[ _.-].*|.*(?-i:[a-z]I[Dd]))",
    re.IGNORECASE,
)
"""Headings of columns that identify objects, whether with words or with numbers."""

_COORDINATE_NAME = re.compile(r"[a-hj-mo-z]|[a-z]{1,3}_?\d+", re.IGNORECASE)
_SHORTEST_COUNT = 5  # a shorter run of 1, 2, 3... is as likely to be measured
_DISTINCT_SHARE = 0.75  # text with fewer distinct values than this is a category
_NAMES_LISTED = 12


@dataclass(eq=False)
class Column:
    """A column of a file or a DataFrame.

    Attributes
    ----------
    position, heading
        Its place from 0, and its name: blank if the header has a gap, None if there is no header.
    values
        Its numbers, with NaN for other cells; None for a column of text.
    read_texts
        Gives its cells as text, which most numeric columns never need.
    """

    position: int
    heading: str | None
    values: Floats | None
    read_texts: Callable[[], Sequence[str]]
    has_leading_zeros: bool = False

    @property
    def name(self) -> str:
        return self.heading or f"column {self.position + 1}"

    @cached_property
    def texts(self) -> Sequence[str]:
        return self.read_texts()

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it runs 1, 2, 3... or 0, 1, 2... for too long to be chance."""
        values = self.values
        if values is None or len(values) < _SHORTEST_COUNT or values[0] not in (0, 1):
            return False
        return bool((np.diff(values) == 1).all())

    @cached_property
    def is_identifier(self) -> bool:
        """Whether its numbers stand for objects, and measure nothing."""
        if self.values is None:
            return False
        is_saved_index = self.heading == "" and self.position == 0
        if self.has_leading_zeros or is_saved_index or LABEL_NAME.fullmatch(self.name):
            return not (self.values % 1 > 0).any()
        return self.counts_rows and not _COORDINATE_NAME.fullmatch(self.name)


class Roles(NamedTuple):
    """What becomes of each column."""

    features: list[Column]
    label: Column | None
    left_out: list[Column]

    def fields(self) -> dict[str, Any]:
        """The roles, as a Dataset keeps them."""
        return {
            "features": tuple(column.name for column in self.features),
            "label_column": self.label and self.label.name,
            "left_out": tuple(column.name for column in self.left_out),
        }

    def notes(self) -> list[str]:
        """The roles, in sentences."""
        notes = [f"Features: {listed(column.name for column in self.features)}."]
        notes.append(f"Labels: {self.label.name if self.label else 'no column'}.")
        names = defaultdict(list)
        for column in self.left_out:
            names[_why_left_out(column)].append(column.name)
        return notes + [f"Left out, as {why}: {listed(names[why])}." for why in names]


def choose_roles(
    columns: list[Column], features: list[Column] | None, label: Column | bool
) -> Roles:
    """Fill in the roles that the user left open. A label of True means: look for one."""
    if features is None:
        numeric = [c for c in columns if c.values is not None and c is not label]
        measured = [c for c in numeric if not c.is_identifier or _mirrors_a_row(c, numeric)]
        features = measured or [column for column in numeric if column.counts_rows]
    used = set(features)
    if label is True:
        label = _best_label([column for column in columns if column not in used]) or False
    left_out = [column for column in columns if column not in used and column is not label]
    return Roles(features, label if isinstance(label, Column) else None, left_out)


def _mirrors_a_row(column: Column, numeric: list[Column]) -> bool:
    """A distance matrix's first column may count 0, 1, 2... but then so does its first row."""
    first_row = [other.values[0] for other in numeric if other.values is not None]
    return column.counts_rows and np.array_equal(first_row, np.asarray(column.values))


def _best_label(columns: list[Column]) -> Column | None:
    def rank(column: Column) -> tuple[bool, bool, bool]:
        is_text, is_named = column.values is None, bool(LABEL_NAME.fullmatch(column.name))
        return is_text and (is_named or column.position <= 1), is_named, not is_text

    possible = (column for column in columns if column.values is None or column.is_identifier)
    for column in sorted(possible, key=rank, reverse=True):
        sample = column.texts[:: max(1, len(column.texts) // 10_000)]
        if len(set(sample) - {""}) >= _DISTINCT_SHARE * len(sample):
            return column
    return None


def _why_left_out(column: Column) -> str:
    if column.values is not None:
        return "identifiers" if column.is_identifier else "not chosen"
    return "text" if any(column.texts) else "empty"


def distinct_labels(texts: Sequence[str], rows: Iterable[int]) -> tuple[str, ...] | None:
    """Labels that tell all objects apart: a blank or repeated one gains the number of its row."""
    distinct = set(texts)
    if len(distinct) == len(texts) and "" not in distinct:
        return tuple(texts)
    times = Counter(texts)
    numbered = (
        f"row {row}" if not text else f"{text} (row {row})" if times[text] > 1 else text
        for text, row in zip(texts, rows, strict=True)
    )
    return cells.checked_labels(numbered, len(texts))


def frame_roles(frame: Any, find_label: bool) -> Roles:
    """The roles of a DataFrame's columns. Those that pandas only numbered are all features."""
    is_named = cells.index_labels(frame.columns) is not None
    columns = [
        _frame_column(position, str(heading), frame.iloc[:, position])
        for position, heading in enumerate(frame.columns)
    ]
    numeric = [column for column in columns if column.values is not None]
    return choose_roles(columns, None if is_named else numeric, find_label)


def _frame_column(position: int, heading: str, series: Any) -> Column:
    def read_texts() -> list[str]:
        return ["" if gap else str(cell) for cell, gap in zip(series, series.isna(), strict=True)]

    if series.dtype.kind in "biuf":
        return Column(position, heading, series.to_numpy(float, na_value=np.nan), read_texts)
    sample = [text.strip() for text in map(str, series.dropna()[:1000])]
    numbers = [text for text in sample if re.fullmatch(r"[-+]?[\d.,]+([eE][-+]?\d+|/\d+)?", text)]
    # Mostly numbers: the odd cell is a fault to name, and no reason to lose the column.
    is_numeric = numbers and 2 * len(numbers) >= len(sample) and series.dtype.name != "category"
    values = np.full(len(series), np.nan) if is_numeric else None
    return Column(position, heading, values, read_texts, has_leading_zeros(numbers))


def has_leading_zeros(numbers: Sequence[str]) -> bool:
    """Whether these are codes such as 007, and not amounts."""
    is_padded = any(number[:1] == "0" and number[1:2].isdigit() for number in numbers)
    return is_padded and all(map(str.isdigit, numbers))


def listed(names: Iterable[object]) -> str:
    """The first few of some names, and how many more there are."""
    texts = list(map(str, names))
    more = f" and {len(texts) - _NAMES_LISTED:,} more" * (len(texts) > _NAMES_LISTED)
    return ", ".join(texts[:_NAMES_LISTED]) + more


def tell(notes: Iterable[str]) -> None:
    """Show notes to the user: on standard error, but in a notebook without its alarming red."""
    stream = sys.stdout if type(sys.stdout).__module__.startswith("ipykernel") else sys.stderr
    stream.write("".join(f"{note}\n" for note in notes))
