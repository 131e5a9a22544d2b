"""A path, an upload or pasted text, as the text or the workbook that it holds."""

import os
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize
lazy from zipfile import BadZipFile, ZipFile

lazy from bs4.dammit import UnicodeDammit

MAX_BYTES = 250_000_000
"""The largest file that is read. A workbook counts at its unpacked size."""

_USUAL = ["utf-8", "windows-1252"]  # for text that has no byte-order mark
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls


class Source(NamedTuple):
    """What to call the input in messages, and its text or else the bytes of its workbook."""

    name: str
    content: str | bytes
    encoding: str = "utf-8"


def load_source(source: Any, name: str | None = None, encoding: str | None = None) -> Source:
    """Take in a path, an open file, bytes, or a text of more than one line."""
    if isinstance(source, str) and ("\n" in source or "\r" in source):
        name, content = name or "the pasted table", source
    elif isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        name, content = name or path.name, _read_file(path)
    elif hasattr(source, "read"):
        name, content = name or "the table", source.read(MAX_BYTES + 1)
    elif isinstance(source, bytes | bytearray | memoryview):
        name, content = name or "the table", bytes(source)  # type: ignore[assignment]
    else:
        raise ValueError(
            f"Expected the path of a file or the text of a table, not {type(source).__name__}. "
            "For an array or a DataFrame, use Dataset.from_points or Dataset.from_distances."
        )
    _check_size(name, len(content))
    if not content:
        raise ValueError(f"There is nothing in {name}.")
    if isinstance(content, str):
        return Source(name, normalize("NFC", content.removeprefix("\ufeff")))
    if content.startswith(_WORKBOOK_SIGNATURES):
        _check_size(f"{name}, unpacked,", _unpacked_size(content))
        return Source(name, content)
    return _decoded(name, content, encoding)


def _read_file(path: Path) -> Any:
    if not path.exists() or path.is_dir():
        raise ValueError(f"There is no file {str(path)!r}. The current folder is {Path.cwd()}.")
    _check_size(path.name, path.stat().st_size)
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)  # a pipe has no size to check


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{name} is larger than the limit of {MAX_BYTES // 10**6} MB. Load it with pandas or "
            "NumPy, and give the numbers to Dataset.from_points or Dataset.from_distances."
        )


def _unpacked_size(content: bytes) -> int:
    try:
        return sum(member.file_size for member in ZipFile(BytesIO(content)).infolist())
    except BadZipFile:
        return len(content)


def _decoded(name: str, content: bytes, encoding: str | None) -> Source:
    decoded = UnicodeDammit(content, [encoding] if encoding else [], user_encodings=_USUAL)
    text = decoded.unicode_markup or ""
    if encoding and decoded.original_encoding != encoding.lower():
        raise ValueError(f"{name} cannot be read with the encoding {encoding!r}.")
    if "\0" in text:
        raise ValueError(
            f"{name} holds bytes that are not text. Save it as CSV in UTF-8 or as xlsx, or name "
            'its encoding, such as encoding="utf-16-le".'
        )
    return Source(name, normalize("NFC", text), decoded.original_encoding or "utf-8")
