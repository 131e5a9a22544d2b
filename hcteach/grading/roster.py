"""The class list. Its columns may have any names, in any language."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from pathlib import PurePosixPath

from hcteach.exercises.dice import student_key
from hcteach.grading.submissions import Submission, copy_of
from hcteach.reading.grid import Row

_NAME_COLUMNS = 6
_SHOWN_COLUMNS = 3


class Roster:
    """Finds a person's row by anything in it: an id, a login, an e-mail address or a name."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._rows = {row.number: row for row in rows}
        for row in rows:
            for cell in filter(None, row.cells):
                self._by_id[_id(cell)].add(row.number)
            words = [word for word in map(_letters, row.cells[:_NAME_COLUMNS]) if word]
            for name in (*words, *map("".join, permutations(words, 2)), *_turned(row.cells)):
                self._by_name[name].add(row.number)

    def holder_of(self, student: str) -> Row | None:
        """The one row that has this id."""
        return self._first_unique([self._by_id.get(_id(student))])

    def sender_of(self, submission: Submission) -> Row | None:
        """The one row of whoever sent this, if its name or number tells."""
        if submission.system == "file":
            path = PurePosixPath(copy_of(submission.user)[0])
            return self._first_unique(
                self._by_id.get(_id(part)) for part in (path.name, path.parent.name)
            )
        by_name = self._by_name.get(_letters(submission.name))
        by_user = self._by_id.get(_id(submission.user))
        choices = {"canvas": [by_name, by_user], "moodle": [by_name], "nbgrader": [by_user]}
        return self._first_unique(choices[submission.system])

    def row_for(self, submission: Submission, student: str) -> Row | None:
        """The sender's row, or else that of the typed id."""
        return self.sender_of(submission) or self.holder_of(student)

    def absent(self, sent: Iterable[tuple[Submission, str]]) -> list[list[str]]:
        """The first cells of each row that none of these is for. A heading is such a row too."""
        present = {row.number for one in sent if (row := self.row_for(*one))}
        rest = (row.cells[:_SHOWN_COLUMNS] for n, row in self._rows.items() if n not in present)
        return [cells for cells in rest if any(cells) and cells[0].strip() != "Points Possible"]

    def doubt(self, submission: Submission, student: str) -> tuple[str, bool]:
        """What is odd about a typed id, if anything, and whether it is someone else's."""
        holders, sender = self._by_id.get(_id(student)), self.sender_of(submission)
        if not holders:
            return f"the id {student} is not on the roster", False
        if sender and sender.number not in holders:
            owner = self._rows[min(holders)]
            who = ", ".join([cell for cell in owner.cells if cell][:2])
            return (
                f"the roster gives the id {student} to someone else (row {owner.number}: {who})",
                True,
            )
        has_names = sum(map(bool, self._rows[min(holders)].cells)) > 1
        if submission.name and has_names and not sender:
            return "the sender is not on the roster, so the id could not be checked", False
        return "", False

    def _first_unique(self, candidates: Iterable[set[int] | None]) -> Row | None:
        return next((self._rows[min(rows)] for rows in candidates if rows and len(rows) == 1), None)


def _id(text: str) -> str:
    """An address counts as its login, and 007 as 7, since spreadsheets drop the zeros."""
    key = student_key(text).partition("@")[0]
    return key.lstrip("0") if key.isdigit() else key


def _letters(name: str) -> str:
    """A name as Canvas puts it in a file name."""
    return re.sub(r"[\W\d_]", "", unicodedata.normalize("NFKD", name).casefold())


def _turned(cells: list[str]) -> Iterator[str]:
    """Each name the other way round: "Silva, Ana" as Ana Silva, and "Ana Silva" as Silva Ana."""
    for cell in cells[:_NAME_COLUMNS]:
        first, _, last = cell.rpartition("," if "," in cell else " ")
        if _letters(first):
            yield _letters(last + first)
