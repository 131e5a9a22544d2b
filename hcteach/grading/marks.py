"""The instructor's own marks. The grader adds rows to marks.csv, and never changes a filled one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hcteach.assignments.spec import Spec
from hcteach.core.spreadsheet import as_typed
from hcteach.exercises.dice import student_key
from hcteach.grading.writing import parse_points, write_table
from hcteach.reading.grid import Grid, Row, read_grid

FORMAT = 1
TOTAL = "total"
"""In place of an exercise, this sets the whole score."""

_COLUMNS = ("submission", "student", "exercise", "out_of", "points", "comment", "answer")
_STAMPS = ("assignment", "format")
_SUFFIXES = (".csv", ".xlsx", ".xls", ".ods")


@dataclass(frozen=True)
class Mark:
    """A row of a marks file. ``answer`` is a code for the text that was there to be marked."""

    submission: str
    student: str
    exercise: str
    answer: str = ""
    points: float | None = None
    comment: str = ""
    place: str = ""


def read_marks(folder: Path, spec: Spec) -> list[Mark]:
    """The filled rows of every file whose name starts with "marks", so markers can work apart."""
    paths = sorted(path for path in folder.glob("marks*") if path.suffix.lower() in _SUFFIXES)
    marks = (mark for path in paths for mark, _ in _rows(read_grid(path), spec))
    return [mark for mark in marks if mark.points is not None or mark.comment]


def ask_for_marks(folder: Path, spec: Spec, wanted: Iterable[Mark]) -> None:
    """Give marks.csv a row for each mark that is wanted."""
    path = folder / "marks.csv"
    header, separator, before = [*_COLUMNS, *_STAMPS], ",", []
    kept = [header]
    in_order = sorted(wanted, key=lambda mark: [*spec.points, TOTAL].index(mark.exercise))
    fresh = {(mark.submission, mark.exercise): mark for mark in in_order}
    if path.exists():
        grid = read_grid(path)
        header, separator = _header(grid).cells, grid.separator or ","
        before = [row.cells for row in grid.rows]
        kept = before[: before.index(header) + 1]
        for mark, row in _rows(grid, spec):
            kept.append(cells := list(row.cells))
            asked = fresh.pop((mark.submission, mark.exercise), None)
            if asked and mark.points is None and mark.answer in cells and mark.answer:
                cells[cells.index(mark.answer)] = asked.answer
    rows = [*kept, *(_new_row(mark, header, spec) for mark in fresh.values())]
    if rows != before:
        write_table(path, rows, separator)


def _new_row(mark: Mark, header: list[str], spec: Spec) -> list[str]:
    stamps = {"out_of": f"{_out_of(spec, mark.exercise):g}", "assignment": spec.name}
    cells = vars(mark) | stamps | {"format": str(FORMAT), "points": ""}
    return [cells.get(column, "") for column in map(_column, header)]


def _out_of(spec: Spec, exercise: str) -> float:
    return spec.points.get(exercise, spec.total)


def _column(heading: str) -> str:
    return "_".join(heading.casefold().split())


def _header(grid: Grid) -> Row:
    for row in grid.rows:
        names = list(map(_column, row.cells))
        if {"submission", "exercise", "points"} <= set(names):
            if twice := [name for name in _COLUMNS if names.count(name) > 1]:
                raise ValueError(f"{grid.name} has two columns named {twice[0]}. Rename one.")
            return row
    raise ValueError(
        f"{grid.name} needs a header with the columns submission, exercise and points. "
        'If it holds no marks, give it a name that does not start with "marks".'
    )


def _rows(grid: Grid, spec: Spec) -> Iterator[tuple[Mark, Row]]:
    header = _header(grid)
    for row in grid.rows:
        if row.number <= header.number or row.cells == header.cells:
            continue
        place = f"{grid.name}, row {row.number}"
        if any(row.cells[len(header.cells) :]):
            raise ValueError(
                f"{place} has more cells than the header. Put quotes round 1,5 or a comment."
            )
        cell = dict.fromkeys((*_COLUMNS, *_STAMPS), "")
        cell |= zip(map(_column, header.cells), map(as_typed, row.cells), strict=False)
        if cell["format"] and parse_points(cell["format"]) != FORMAT:
            raise ValueError(
                f"{place} has format {cell['format']}, but this hcteach reads format {FORMAT}. "
                "If a later release wrote it, upgrade."
            )
        if (
            cell["assignment"]
            and cell["assignment"].lstrip("0").casefold() != spec.name.lstrip("0").casefold()
        ):
            raise ValueError(
                f"{place} is for the assignment {cell['assignment']}, not {spec.name}. "
                "Give each assignment its own output folder."
            )
        exercise, student = cell["exercise"].casefold(), student_key(cell["student"])
        points = _points(cell["points"], _out_of(spec, exercise), place)
        yield (
            Mark(
                cell["submission"],
                student,
                exercise,
                cell["answer"],
                points,
                cell["comment"],
                place,
            ),
            row,
        )


def _points(text: str, most: float, place: str) -> float | None:
    points = parse_points(text) if text else None
    if text and (points is None or points > most):
        raise ValueError(f"{place}: points must be a number from 0 to {most:g}, not {text!r}.")
    return points
