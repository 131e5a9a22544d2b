"""Put scores into the instructor's own export from Canvas or Moodle."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hcteach.assignments.spec import Spec
from hcteach.exercises.dice import student_key
from hcteach.grading.grades import Grade
from hcteach.grading.roster import Roster
from hcteach.grading.writing import number_text, parse_points, write_table
from hcteach.reading.grid import Row, read_grid

_PARTICIPANT = re.compile(r"(\D+)(\d+)")
_CANVAS_ASSIGNMENT = re.compile(r"(.*)\(\d+\)")


@dataclass
class Gradebook:
    """A table from ``system``, the row of each of its users, and the column to fill."""

    system: str
    rows: list[Row]
    users: dict[str, Row]
    column: int
    maximum: str
    separator: str

    def fill(self, path: Path, spec: Spec, grades: Sequence[Grade]) -> list[str]:
        """Write it with the final scores in. Returns notes on where, and on any left out."""
        roster = Roster([Row(row.number, row.cells[: self.column]) for row in self.users.values()])
        claims, notes = defaultdict(list), []
        for grade in grades:
            submission = grade.submission
            if submission.system == self.system and submission.user.isdigit():
                row = self.users.get(submission.user)
            else:
                row = roster.row_for(submission, grade.student)
            if row:
                claims[row.number].append(grade)
            elif grade.score is not None:
                notes.append(f"{path.name} has no row for {grade.file}. Enter its score by hand.")
        out_of = parse_points(self.maximum) or spec.total
        heading = self.rows[0].cells[self.column]
        notes.append(f"{path.name} has the final scores under {heading!r}, out of {out_of:g}.")
        for row in self.users.values():
            match claims[row.number]:
                case [grade] if grade.score is not None:
                    text = number_text(grade.score * out_of / spec.total)
                    row.cells[self.column] = text.replace(".", ",") if "," in self.maximum else text
                case [_, _, *_] as several:
                    files = " and ".join(grade.file for grade in several)
                    notes.append(f"{path.name}: {files} are for one person, so neither is entered.")
        write_table(path, (row.cells for row in self.rows), self.separator)
        return notes


def read_gradebook(path: Path, spec: Spec, column: str | None = None) -> Gradebook:
    """A Canvas gradebook or a Moodle grading worksheet, with the column to fill found."""
    grid = read_grid(path)
    width = max(len(row.cells) for row in grid.rows)
    rows = [Row(row.number, row.cells + [""] * (width - len(row.cells))) for row in grid.rows]
    separator = ";" if grid.separator == ";" else ","
    for start, header in enumerate(rows):
        body = rows[start + 1 :]
        if {"id", "section"} <= {cell.casefold() for cell in header.cells}:
            return _canvas(header, body, spec, column, separator)
        if body and all(header.cells[:3]) and _PARTICIPANT.fullmatch(body[0].cells[0]):
            if book := _moodle(header, body, column, separator):
                return book
            break
    raise ValueError(
        f"{path} is neither a Canvas gradebook (with the columns Student, ID and Section) nor a "
        "Moodle grading worksheet (with participants, and a maximum grade after the grade)."
    )


def _canvas(
    header: Row, body: list[Row], spec: Spec, column: str | None, separator: str
) -> Gradebook:
    names = [cell.casefold() for cell in header.cells]
    ids = [row.cells[names.index("id")].removesuffix(".0") for row in body]
    users = {user: row for user, row in zip(ids, body, strict=True) if user.isdigit()}
    above = body[: ids.index(next(iter(users)))] if users else body
    possible = next((row for row in above if any(map(parse_points, row.cells))), None)
    index = _named(header, column) if column else _titled(header, spec.title, spec.name)
    if index is None:
        index = len(names)  # Canvas makes a new assignment of a column that it does not know
        if possible is None:
            possible = Row(0, ["Points Possible", *[""] * (index - 1)])
            body = [possible, *body]
        header.cells.append(spec.title)
        for row in body:
            row.cells.append(number_text(spec.total) if row is possible else "")
    maximum = possible.cells[index] if possible else ""
    return Gradebook("canvas", [header, *body], users, index, maximum, separator)


def _moodle(header: Row, body: list[Row], column: str | None, separator: str) -> Gradebook | None:
    """Moodle translates its headings, so the grade is found as the column before the maximum."""
    matches = ((_PARTICIPANT.fullmatch(row.cells[0]), row) for row in body)
    users = {match[2]: row for match, row in matches if match}
    first = body[0].cells
    maxima = [
        index
        for index, cell in enumerate(first)
        if index > 1
        and parse_points(cell)
        and all(row.cells[index] == cell for row in users.values())
    ]
    if not maxima:
        return None
    index = _named(header, column) if column else maxima[-1] - 1
    return Gradebook("moodle", [header, *body], users, index, first[maxima[-1]], separator)


def _titled(header: Row, *titles: str) -> int | None:
    wanted = set(map(student_key, titles)) - {""}
    found = [
        index
        for index, cell in enumerate(header.cells)
        if {student_key(cell), _CANVAS_ASSIGNMENT.sub(r"\1", student_key(cell))} & wanted
    ]
    if len(found) > 1:
        names = " and ".join(header.cells[index] for index in found)
        raise ValueError(f"The gradebook has the columns {names}. Choose one with --column.")
    return found[0] if found else None


def _named(header: Row, column: str) -> int:
    if (index := _titled(header, column)) is None:
        raise ValueError(
            f"The gradebook has no column {column!r}. It has: {', '.join(header.cells)}."
        )
    return index
