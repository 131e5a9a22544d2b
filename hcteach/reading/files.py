"""Read a file, an upload or pasted text as a Dataset, and tell the user how it was understood."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from hcteach.core.plurals import counted
from hcteach.data.columns import tell
from hcteach.data.dataset import Dataset
from hcteach.reading.bulk import bulk_matrix, bulk_table
from hcteach.reading.grid import Grid, grid_of
from hcteach.reading.margins import tidied
from hcteach.reading.matrix import matrix_values
from hcteach.reading.matrix_labels import split_labels
from hcteach.reading.numbers import checked_decimal
from hcteach.reading.objects import table_dataset, table_roles
from hcteach.reading.outline import find_outline
from hcteach.reading.source import Source, load_source
from hcteach.reading.table import table_of


@contextmanager
def _worded_for_files() -> Iterator[None]:
    """Make a refusal point to the readers and not to Dataset, and show it without their insides."""
    try:
        yield
    except ValueError as error:
        message = re.sub(r"^the ", "The ", str(error))
        raise ValueError(message.replace("Dataset.from_", "hc.read_")) from None


def read_points(
    source: Any,
    *,
    columns: Iterable[str | int] | None = None,
    leave_out: str | int | Iterable[str | int] = (),
    labels: str | int | bool | None = None,
    classes: str | int | None = None,
    drop_incomplete: bool = False,
    scale: str | None = None,
    metric: str = "euclidean",
    header: int | bool | None = None,
    skip_rows: int | Iterable[int] = (),
    keep_totals: bool = False,
    allow_square: bool = False,
    decimal: str | None = None,
    separator: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    name: str | None = None,
    quiet: bool = False,
) -> Dataset:
    r"""Read a table with a row per object: CSV, TSV, text separated by spaces, or a workbook.

    It prints which columns became features and labels, and what was left out. Where a file can be
    read in two ways, a ValueError names the option that settles it. Rows and columns count from 1.

    Parameters
    ----------
    source
        A path, an open file, bytes, or a text that has a line break.
    columns, leave_out
        The features, or the columns that are not, by heading or by number. By default the
        features are all the columns of numbers that do not merely identify the objects.
    labels, classes
        The column that names the objects (False for none), and one that holds known groups.
    drop_incomplete
        Drop the rows that lack a feature, instead of refusing them.
    scale, metric
        As in `Dataset.scaled` and `Dataset.from_points`.
    header, skip_rows
        The number of the row that names the columns (False for none), and of rows to ignore.
    keep_totals, allow_square
        Take rows that look like totals, or a table that looks like a distance matrix, as objects.
    decimal, separator, sheet, encoding
        By default, found from the content.
    name
        What to call bytes or text in messages.
    quiet
        Print nothing. The same sentences are in the result's ``notes``.

    Examples
    --------
    >>> data = read_points("nome;x;y;cor\na;1,5;2,25;azul\nb;3,5;4,75;azul", quiet=True)
    >>> data.labels, data.points.tolist(), data.left_out
    (('a', 'b'), [[1.5, 2.25], [3.5, 4.75]], ('cor',))
    """
    loaded = load_source(source, name, encoding)
    make_grid = partial(_tidy_grid, separator=separator, sheet=sheet, skip_rows=skip_rows)
    with _worded_for_files():
        decimal = checked_decimal(decimal)
        table = bulk_table(loaded, make_grid, header, decimal) if skip_rows == () else None
        if table is None:
            grid = make_grid(loaded)
            table = table_of(grid, find_outline(grid, header), decimal)
        roles = table_roles(table, columns, leave_out, labels, classes)
        options: dict[str, Any] = {"metric": metric, "allow_square": allow_square}
        data = table_dataset(table, roles, classes, drop_incomplete, keep_totals, **options)
    if scale is not None:
        data = data.scaled(scale, quiet=True)
    return _announced(data, table.name, table.decimal, quiet)


def read_distances(source: Any, *, squared: bool = False, **options: Any) -> Dataset:
    r"""Read a matrix of distances: square or one triangle, labelled or not, or in PHYLIP's format.

    Columns are matched to rows by label.

    Parameters
    ----------
    squared
        The numbers are squared distances already, as in `Dataset.from_distances`.
    labels
        True or False: whether the first column holds labels, where numbers leave it unclear.
    source, skip_rows, decimal, separator, sheet, encoding, name, quiet
        As in `read_points`.

    Examples
    --------
    >>> data = read_distances("3\nant\nbee 2\ncat 7 5", quiet=True)
    >>> data.labels, data.condensed().tolist()
    (('ant', 'bee', 'cat'), [2.0, 7.0, 5.0])
    """
    return _read_matrix(partial(Dataset.from_distances, squared=squared), source, **options)


def read_similarities(source: Any, **options: Any) -> Dataset:
    """Read a matrix of similarities, in any layout and with any option of `read_distances`."""
    return _read_matrix(Dataset.from_similarities, source, **options)


def _read_matrix(
    make: Callable[..., Dataset],
    source: Any,
    *,
    labels: bool | None = None,
    skip_rows: int | Iterable[int] = (),
    decimal: str | None = None,
    separator: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    name: str | None = None,
    quiet: bool = False,
) -> Dataset:
    if labels not in (None, True, False):
        raise ValueError(
            "A matrix has its labels in the first column (labels=True) or not (labels=False)."
        )
    loaded, decimal = load_source(source, name, encoding), checked_decimal(decimal)
    make_grid = partial(_tidy_grid, separator=separator, sheet=sheet, skip_rows=skip_rows)
    values: Any
    with _worded_for_files():
        if skip_rows == () and labels is None and (bulk := bulk_matrix(loaded, make_grid, decimal)):
            matrix, values, decimal = bulk
        else:
            grid = make_grid(loaded)
            matrix = split_labels(grid, labels, similarities=make == Dataset.from_similarities)
            values, decimal = matrix_values(grid, matrix, decimal)
        data = make(values, matrix.labels)
    return _announced(replace(data, notes=tuple(matrix.notes)), loaded.name, decimal, quiet)


def _tidy_grid(source: Source, separator: Any, sheet: Any, skip_rows: Any) -> Grid:
    return tidied(grid_of(source, separator, sheet), skip_rows)


def _announced(data: Dataset, name: str, decimal: str, quiet: bool) -> Dataset:
    commas = ", with decimal commas" * (decimal == ",")
    opening = f"Read {counted(len(data), 'object')} from {name}{commas}."
    data = replace(data, title=name, notes=(opening, *data.notes))
    if not quiet:
        tell(data.notes)
    return data
