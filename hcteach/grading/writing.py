"""Write results so that a crash leaves no half of a file, and a spreadsheet runs nothing."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from hcteach.core.spreadsheet import inert


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of ``path`` only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as stream:
            yield stream
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_table(
    path: Path, rows: Iterable[Sequence[str | float | None]], separator: str = ","
) -> None:
    """Write CSV. None is an empty cell, and text that could be a formula gets an apostrophe."""
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows(map(_cell, row) for row in rows)
    text = table.getvalue()
    with replacing(path) as stream:
        # Excel needs the byte order mark to read accents.
        stream.write(text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace"))


def number_text(points: float | None) -> str:
    """Points to two decimals at most.

    >>> number_text(7 / 3), number_text(10.0), number_text(None)
    ('2.33', '10', '')
    """
    return "" if points is None else f"{points:.2f}".rstrip("0").rstrip(".")


def parse_points(text: str) -> float | None:
    """Points with either decimal mark. Not 1/2 or 50%, which could mean two things."""
    return (
        float(text.replace(",", ".")) if re.fullmatch(r"\d*[.,]?\d+([eE][-+]?\d+)?", text) else None
    )


def _cell(value: str | float | None) -> str:
    return inert(value) if isinstance(value, str) else number_text(value)
