"""Find what each student sent, in a folder or a zip. A zip is read in place, never unpacked."""

import os
import re
import stat
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Literal

from hcteach.assignments.limits import MEGABYTE
from hcteach.assignments.spec import Spec

LARGEST_FILE = 200 * MEGABYTE
MOST_FILES = 100_000

_CANVAS = re.compile(
    r"(?P<prefix>(?:(?P<name>[^/]*?)_)??(?P<late>(?i:late)_)?"
    r"(?P<user>anon_[A-Za-z0-9]+|\d+)_(?P<attachment>\d+)_)(?P<original>[^/]+)"
)
_MOODLE = re.compile(
    r"(?P<prefix>(?P<name>[^/]*)_(?P<user>\d+)_assignsubmission_(?:file|onlinetext)(?:_/|/|_)).+"
)
_NOT_WORK = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class File:
    """A file, named by its path within the submissions. ``modified`` only orders files."""

    name: str
    open: Callable[[], IO[bytes]]
    modified: float = 0

    def read(self) -> bytes:
        """Its bytes, or a ValueError that says why not."""
        try:
            with self.open() as stream:
                content = stream.read(LARGEST_FILE + 1)
        except Exception as error:  # each compression has an error of its own
            raise ValueError(f"The file cannot be read: {error}") from None
        if len(content) > LARGEST_FILE:
            raise ValueError(f"The file is larger than {LARGEST_FILE // MEGABYTE} MB.")
        return content


@dataclass(frozen=True)
class Submission:
    """All that one sender sent, latest first.

    ``user`` is the sender as ``system`` knows them; a loose file is its own sender. The system
    takes back a file whose name starts with ``prefix``.
    """

    system: Literal["canvas", "moodle", "nbgrader", "file"]
    user: str
    files: tuple[File, ...]
    name: str = ""
    prefix: str = ""
    late: str = ""

    @property
    def key(self) -> str:
        """What marks are kept under. It is never a number, which a spreadsheet would alter."""
        return f"{self.system}:{self.user}"


@contextmanager
def find_submissions(
    source: Path, spec: Spec, skip: Iterable[Path] = ()
) -> Iterator[list[Submission]]:
    """The submissions in a folder, a zip or a single file, without the paths to ``skip``."""
    if not source.exists():
        raise ValueError(f"There is no {source}. Give a folder of notebooks, or the LMS's zip.")
    if source.is_dir():
        if (source / "submitted").is_dir():
            source /= "submitted"
        yield _grouped(source, _in_folder(source, {path.resolve() for path in skip}), spec)
    elif source.suffix.lower() == ".ipynb":
        yield _grouped(source, [_on_disk(source, source.name)], spec)
    else:
        try:
            archive = zipfile.ZipFile(source)
        except zipfile.BadZipFile:
            raise ValueError(
                f"{source} is not a zip, or is cut short. Download it again."
            ) from None
        with archive:
            yield _grouped(source, in_zip(archive), spec)


def in_zip(archive: zipfile.ZipFile) -> Iterator[File]:
    """The files in a zip, without those that operating systems and Jupyter leave about."""
    for entry in archive.infolist():
        parts = [part for part in re.split(r"[/\\]", entry.filename) if part not in ("", ".", "..")]
        if parts and not entry.is_dir() and all(map(_is_work, parts)):
            yield File("/".join(parts), partial(archive.open, entry), _dos_time(entry))


def copy_of(name: str) -> tuple[str, int]:
    """A file's name without its ending and the number that a browser gives a second download.

    >>> copy_of("mail/ana (2).ipynb"), copy_of("ana.ipynb")
    (('mail/ana', 2), ('ana', 0))
    """
    stem = name.removesuffix(PurePosixPath(name).suffix)
    match = re.fullmatch(r"(.+?) ?\((\d{1,3})\)", stem)
    return (match[1], int(match[2])) if match else (stem, 0)


def _dos_time(entry: zipfile.ZipInfo) -> int:
    return int("".join(f"{part:02}" for part in entry.date_time))


def _is_work(name: str) -> bool:
    return not name.startswith(".") and name not in _NOT_WORK


def _in_folder(top: Path, skip: set[Path]) -> Iterator[File]:
    for folder, folders, names in os.walk(top):
        here = Path(folder)
        if here != top and {"pyvenv.cfg", "conda-meta"} & {*names, *folders}:
            folders.clear()
            continue
        folders[:], names = (
            [name for name in group if _is_work(name) and (here / name).resolve() not in skip]
            for group in (folders, names)
        )
        for name in names:
            yield _on_disk(here / name, (here / name).relative_to(top).as_posix())


def _on_disk(path: Path, name: str) -> File:
    status = path.lstat()

    def open_plain() -> IO[bytes]:
        if not stat.S_ISREG(status.st_mode):  # a link could lead to a classmate's work, or the key
            raise OSError("it is a link or a device, and not a plain file.")
        return path.open("rb")

    return File(name.encode(errors="replace").decode(), open_plain, status.st_mtime)


def _grouped(source: Path, found: Iterable[File], spec: Spec) -> list[Submission]:
    files = []
    for file in found:
        files.append(file)
        if len(files) > MOST_FILES:
            raise ValueError(
                f"{source} holds over {MOST_FILES:,} files. Give only the submissions."
            )
    files.sort(key=lambda file: (-file.modified, file.name))
    submissions = _of_nbgrader(source, files, spec) or _of_senders(files)
    if not submissions:
        raise ValueError(f"{source} holds no submissions.")
    return sorted(submissions, key=lambda submission: (submission.name.casefold(), submission.key))


def _of_senders(files: list[File]) -> list[Submission]:
    """By the names that Canvas and Moodle give files. Any other file stands alone."""
    sent = defaultdict(list)
    is_canvas = _is_from_canvas(files)
    for file in files:
        order = 0
        if match := _MOODLE.search(file.name):
            one = Submission("moodle", match["user"], (file,), match["name"], match["prefix"])
        elif is_canvas and (match := _canvas(file)):
            order, late = int(match["attachment"]), "late" if match["late"] else ""
            one = Submission(
                "canvas", match["user"], (file,), match["name"] or "", match["prefix"], late
            )
        else:
            one = Submission("file", file.name, (file,))
        sent[one.key].append((order, one))
    submissions = []
    for versions in sent.values():
        latest_first = [one for _, one in sorted(versions, key=lambda version: -version[0])]
        submissions.append(
            replace(latest_first[0], files=tuple(one.files[0] for one in latest_first))
        )
    return submissions


def _is_from_canvas(files: list[File]) -> bool:
    """Loose files such as hw_2_1001_ana.ipynb look like Canvas's, but not like a class of users."""
    matches = list(filter(None, map(_canvas, files)))
    names = {(match["user"], match["name"]) for match in matches}
    notebooks = {
        (match["user"], re.sub(r"(-\d+| ?\(\d+\))*\.ipynb", "", match["original"]))
        for match in matches
        if match["original"].endswith(".ipynb")
    }
    users = len(dict(names))
    return 2 * len(matches) > len(files) and users == len(names) and 2 * users > len(notebooks)


def _canvas(file: File) -> re.Match[str] | None:
    match = _CANVAS.fullmatch(PurePosixPath(file.name).name)
    return match if match and (match["name"] or match["user"].startswith("anon")) else None


def _of_nbgrader(source: Path, files: list[File], spec: Spec) -> list[Submission]:
    """The submissions under student/assignment/, if that is how the files lie."""
    folders: dict[str, dict[str, list[File]]] = defaultdict(lambda: defaultdict(list))
    is_tree = source.name == "submitted"
    for file in files:
        parts = file.name.removeprefix("submitted/").split("/")
        if len(parts) > 2 and not _MOODLE.search(file.name):
            folders[parts[1]][parts[0]].append(file)
            is_tree |= parts[2] == "timestamp.txt" or file.name.startswith("submitted/")
    if not (is_tree and folders):
        return []
    if spec.name not in folders and len(folders) > 1:
        raise ValueError(
            f"{source} holds the assignments {', '.join(sorted(folders))}, but the spec's name is "
            f"{spec.name}. Give a copy that has only one of them."
        )
    students = folders.get(spec.name) or next(iter(folders.values()))
    submissions = []
    for student, own in students.items():
        stamps = [file for file in own if file.name.endswith("/timestamp.txt")]
        work = tuple(file for file in own if file not in stamps) or tuple(own)
        prefix = f"{student}/{spec.name}/"
        late = _lateness(stamps[0], spec.due) if stamps and spec.due else ""
        submissions.append(Submission("nbgrader", student, work, student, prefix, late))
    return submissions


def _lateness(stamp: File, due: datetime) -> str:
    with suppress(ValueError, OverflowError):
        sent = datetime.fromisoformat(stamp.read().decode().strip().removesuffix(" UTC"))
        delay = sent.replace(tzinfo=sent.tzinfo or UTC) - due.astimezone()
        minutes = -(-delay // timedelta(minutes=1))
        return f"late by {minutes // 60} h {minutes % 60} min" if minutes > 0 else ""
    return "unknown"
