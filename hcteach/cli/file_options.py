"""The arguments that say how to read data, shared by the subcommands that take a file."""

import re
import sys
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal

from cyclopts import Parameter

from hcteach.data.catalogue import DATASETS, load
from hcteach.data.dataset import Dataset
from hcteach.reading.files import read_distances, read_points, read_similarities

_FOR_MATRICES = {"squared", "labels", "skip_rows", "decimal", "separator", "sheet", "encoding"}
_IN_COMMANDS = {
    "use hc.read_points": "leave out --distances and --similarities",
    "hc.read_distances": "--distances",
    "hc.read_similarities": "--similarities",
    "=True": "=",
}


@Parameter(name="*", group="Reading", show_default=False)
@dataclass(frozen=True)
class FileOptions:
    """How to read the data.

    Parameters
    ----------
    distances
        The file is a matrix of distances, and not a table with a row per object.
    similarities
        The file is a matrix of similarities.
    squared
        The matrix holds squared distances, as the lecture's do for centroid, median and Ward.
    columns
        The features, by heading or by number from 1, such as `--columns length,mass`.
    leave_out
        Columns that are not features.
    labels
        The column that names the objects, or `none`. For a matrix, `1` or `none`.
    drop_incomplete
        Drop the rows that lack a feature.
    scale
        Put the features on one scale.
    metric
        The distance between points, such as cityblock or cosine. By default euclidean.
    header
        The number of the row that names the columns, or `none`.
    skip_rows
        Rows to ignore, such as `--skip-rows 1,2`.
    keep_totals
        Take rows that look like totals as objects.
    allow_square
        Take a table that looks like a distance matrix as points.
    decimal
        The decimal mark. By default found from the file, as the next three are.
    separator
        One character, `tab` or `space`.
    sheet
        A workbook's sheet, by name or by number from 1.
    encoding
        Such as utf-8 or cp1251.
    """

    distances: bool = False
    similarities: bool = False
    squared: bool = False
    columns: tuple[str, ...] = ()
    leave_out: tuple[str, ...] = ()
    labels: str | None = None
    drop_incomplete: bool = False
    scale: Literal["zscore", "range"] | None = None
    metric: str | None = None
    header: str | None = None
    skip_rows: tuple[str, ...] = ()
    keep_totals: bool = False
    allow_square: bool = False
    decimal: str | None = None
    separator: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    def read(self, source: str) -> Dataset:
        """The data in a file, on standard input (``-``), or of a bundled name."""
        given = {field.name: v for field in fields(self) if (v := getattr(self, field.name))}
        try:
            if source != "-" and not Path(source).is_file() and source in DATASETS:
                return _bundled(source, given)
            return _from_file(sys.stdin.buffer if source == "-" else Path(source), given)
        except ValueError as error:
            raise ValueError(_for_command_line(str(error))) from None


def _bundled(name: str, given: dict[str, Any]) -> Dataset:
    _check_apply(given, {"distances", "similarities", "squared", "scale"}, "a bundled data set")
    data = load(name, squared=given.get("squared", False))
    return data.scaled(given["scale"]) if "scale" in given else data


def _from_file(source: Any, given: dict[str, Any]) -> Dataset:
    for name in {"columns", "leave_out", "skip_rows"} & given.keys():
        given[name] = [_value(item) for text in given[name] for item in text.split(",")]
    for name in {"labels", "header"} & given.keys():
        given[name] = _value(given[name])
    if given.pop("similarities", False):
        _check_apply(given, _FOR_MATRICES - {"squared"}, "similarities")
        return read_similarities(source, **given)
    if given.pop("distances", False) or "squared" in given:
        _check_apply(given, _FOR_MATRICES, "a matrix")
        return read_distances(source, **given)
    return read_points(source, **given)


def _value(text: str) -> str | int | bool:
    text = text.strip()
    return False if text.lower() in ("none", "false") else int(text) if text.isdecimal() else text


def _check_apply(given: dict[str, Any], allowed: set[str], kind: str) -> None:
    if stray := sorted(given.keys() - allowed):
        raise ValueError(f"{_flag(stray[0])} does not apply to {kind}.")


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def _for_command_line(message: str) -> str:
    """A reader's message, with each of its options spelt as it is typed here."""
    for in_python, in_command in _IN_COMMANDS.items():
        message = message.replace("labels=True", "labels=1").replace(in_python, in_command)
    options = "|".join(field.name for field in fields(FileOptions))
    return re.sub(
        rf"\b({options})=(False)?(?=([\w\"])?)",
        lambda m: _flag(m[1]) + (" none" if m[2] else " " if m[3] else ""),
        message,
    )


def check_outputs(source: str, *outputs: Path | None) -> None:
    """Refuse, before any work, a file that cannot be written or that would replace another."""
    taken = {Path(source).resolve()}
    for path in filter(None, outputs):
        if path.is_dir() or not path.parent.is_dir():
            raise ValueError(f"Cannot write {path}: give a file name in a folder that exists.")
        if path.resolve() in taken:
            raise ValueError(f"{path} is the input or another output. Choose another name.")
        taken.add(path.resolve())
