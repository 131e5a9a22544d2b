"""What grading found in one submission. It is kept on disk, so that a run can resume."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from hcteach.grading.writing import replacing


@dataclass
class Verdict:
    """One exercise. The score is from 0 to 1, or None if a person must give it.

    ``question`` and ``feedback`` are HTML that no student's code has touched; ``answer`` is text.
    """

    status: str
    score: float | None
    mistakes: list[str] = field(default_factory=list)
    question: str = ""
    answer: str = ""
    feedback: str = ""


@dataclass
class Record:
    """One submission. ``failure`` is the status of one that could not be graded in full."""

    file: str
    student: str = ""
    failure: str = ""
    flags: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    fingerprint: str = ""


class Records:
    """A folder of records by submission. Deleting it loses nothing but time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, key: str) -> Record:
        """The record that was saved under this key."""
        stored = json.loads(self._path(key).read_bytes())
        verdicts = {name: Verdict(**verdict) for name, verdict in stored["verdicts"].items()}
        return Record(**stored | {"verdicts": verdicts})

    def is_current(self, key: str, fingerprint: str) -> bool:
        """Whether a record was made from just these inputs."""
        with suppress(OSError, ValueError, TypeError, KeyError):
            return self.load(key).fingerprint == fingerprint
        return False

    def save(self, key: str, record: Record) -> None:
        """Keep a record, whole or not at all."""
        with replacing(self._path(key)) as stream:
            stream.write(json.dumps(asdict(record)).encode())

    def _path(self, key: str) -> Path:
        return self._folder / f"{digest(key)}.json"


def digest(*parts: object) -> str:
    """A short name for some values, which changes when they do."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]
