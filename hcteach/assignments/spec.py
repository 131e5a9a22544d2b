"""The TOML file that defines an assignment."""

import math
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from hcteach.assignments.limits import Limits
from hcteach.core.arithmetic import whole_number
from hcteach.exercises.catalogue import find_exercise, problem
from hcteach.exercises.problem import Problem

FORMAT = 1
MODES = ("practice", "graded")

_REQUIRED = {
    "format": f"format = {FORMAT}",
    "name": 'name = "hw1"',
    "salt": 'salt = "autumn term"',
    "mode": 'mode = "graded"',
    "exercises": "[exercises], and under it lines such as upgma-merges = 3",
}
_OPTIONAL = ("title", "introduction", "due", "limits")


@dataclass(frozen=True)
class Spec:
    """An assignment. ``points`` has what each exercise is worth, by id and in order."""

    name: str
    salt: str
    mode: str
    points: Mapping[str, float]
    title: str = ""
    introduction: str = ""
    due: datetime | None = None
    limits: Limits = field(default_factory=Limits)

    @property
    def total(self) -> float:
        """Full marks."""
        return math.fsum(self.points.values())

    def problem(self, exercise: str, student: str) -> Problem:
        """A student's variant. Each assignment has its own, so practice reveals no graded one."""
        return problem(exercise, student=student, salt=f"{self.salt}/{self.name}")


def read_spec(path: Path) -> Spec:
    """The spec in a file, or a ValueError that names the faulty entry."""
    try:
        return as_spec(tomllib.loads(text := path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text. Give a TOML spec, saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().split("\n")[-1]
        raise ValueError(f"{path} is not valid TOML: {error}: {line.strip()[:80]}") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def as_spec(entries: Mapping[str, Any]) -> Spec:
    """The spec with these entries, as they are named in the file."""
    if entries.get("format", FORMAT) != FORMAT:
        raise ValueError(
            f"format is {entries['format']!r}, but this hcteach reads format {FORMAT}. "
            f"Write format = {FORMAT}, or upgrade if a later release made the file."
        )
    _refuse_unknown(entries, [*_REQUIRED, *_OPTIONAL])
    points = _points(entries.get("exercises", {}))
    for entry, example in _REQUIRED.items():
        if entry not in entries or (entry == "exercises" and not points):
            raise ValueError(f"{entry} is missing. Add {example}.")
    name, salt, mode = (_text(entries, entry) for entry in ("name", "salt", "mode"))
    if mode.casefold() not in MODES:
        raise ValueError(f'mode must be "practice" or "graded", not {mode!r}.')
    if not re.fullmatch(r"\w[\w .-]*", name):
        raise ValueError(f"name may hold letters, digits, spaces and _ . - only, unlike {name!r}.")
    return Spec(
        name,
        salt,
        mode.casefold(),
        points,
        title=_text(entries, "title") or name,
        introduction=_text(entries, "introduction"),
        due=_due(entries.get("due")),
        limits=_limits(entries.get("limits", {})),
    )


def _refuse_unknown(entries: Iterable[str], known: list[str], table: str = "") -> None:
    for entry in entries:
        if entry not in known:
            close = get_close_matches(entry, known, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"Use {', '.join(known)}."
            raise ValueError(f"{table}{entry} is not an entry of a spec. {advice}")


def _text(entries: Mapping[str, Any], entry: str) -> str:
    value = entries.get(entry, "")
    if not isinstance(value, str):
        raise ValueError(f'{entry} must be text in quotes, such as {entry} = "{value}".')
    return value.strip()


def _is_positive(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < math.inf


def _points(table: Any) -> dict[str, float]:
    if not isinstance(table, dict):
        raise ValueError(f"exercises must be a table: {_REQUIRED['exercises']}.")
    points = {}
    for name, worth in table.items():
        if name in (*_REQUIRED, *_OPTIONAL):
            raise ValueError(f"{name} stands under [exercises]. Move it above that line.")
        try:
            exercise = find_exercise(name).id
        except ValueError as error:
            raise ValueError(
                f"exercises.{name}: {error} For a list, run: hcteach exercises"
            ) from None
        if exercise in points:
            raise ValueError(f"exercises.{name} repeats {exercise}. List each exercise once.")
        if not _is_positive(worth):
            raise ValueError(f"exercises.{name} must be a number of points above 0, not {worth!r}.")
        points[exercise] = worth
    return points


def _due(value: object) -> datetime | None:
    """A date alone means the end of that day. With no offset, the time is the local one."""
    if value is None:
        return None
    if not isinstance(value, date):
        raise ValueError(
            f"due must be a date without quotes, such as due = 2030-03-01T23:59:00Z, not {value!r}."
        )
    return value if isinstance(value, datetime) else datetime.combine(value, time(23, 59, 59))


def _limits(table: Any) -> Limits:
    if not isinstance(table, dict):
        raise ValueError("limits must be a table: [limits], and under it cell_seconds = 30.")
    _refuse_unknown(table, [limit.name for limit in fields(Limits)], "limits.")
    for name, value in table.items():
        if not name.endswith("_seconds"):
            whole_number(value, f"limits.{name}", 1, 10**6)
        elif not (_is_positive(value) and value <= 86_400):
            raise ValueError(f"limits.{name} must be above 0 and at most 86400, not {value!r}.")
    return Limits(**table)
