"""From the columns of a table to objects with features, leaving out totals and naming bad cells."""

from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hcteach.core.plurals import counted
from hcteach.data.columns import Column, Roles, choose_roles, distinct_labels, listed
from hcteach.data.dataset import Dataset
from hcteach.reading import numbers
from hcteach.reading.table import Table
from hcteach.reading.totals import check_no_unnamed_total, named_totals


def table_roles(table: Table, columns: Any, leave_out: Any, labels: Any, classes: Any) -> Roles:
    """The roles of the columns, given the options of `read_points`."""
    unwanted = table.find_all(leave_out) + ([] if classes is None else [table.find(classes)])
    label = (
        labels is not False if labels is None or isinstance(labels, bool) else table.find(labels)
    )
    chosen = None if columns is None else [c for c in table.find_all(columns) if c not in unwanted]
    roles = choose_roles([c for c in table.columns if c not in unwanted], chosen, label)
    if not roles.features:
        raise ValueError(
            f"{table.name} has no column of numbers to cluster. Its columns: "
            f"{listed(column.name for column in table.columns)}. If they run together, name what "
            'parts them, such as separator=";".'
        )
    if columns is None and labels is None:
        for column in table.columns:
            if (
                column.heading is None
                and column.counts_rows
                and column not in roles.features + unwanted
            ):
                raise ValueError(
                    f"{table.name} has no header, and {column.name} counts its rows. It could be "
                    f"labels (labels={column.position + 1}) or a feature (labels=False). Say which."
                )
    if columns is None and labels is False:
        counting = [c for c in roles.left_out if c.heading is None and c.counts_rows]
        features = sorted(roles.features + counting, key=lambda column: column.position)
        roles = Roles(features, None, [c for c in roles.left_out if c not in counting])
    left_out = roles.left_out + [c for c in table.find_all(leave_out) if c is not roles.label]
    return roles._replace(left_out=left_out)


def table_dataset(
    table: Table,
    roles: Roles,
    classes: Any,
    drop_incomplete: bool,
    keep_totals: bool,
    **options: Any,
) -> Dataset:
    """The objects of a table. ``options`` are those of `Dataset.from_points`."""
    points = np.column_stack(
        [
            numbers.parse_numbers(c.texts, table.decimal) if c.values is None else c.values
            for c in roles.features
        ]
    )
    notes, kept = list(table.notes), np.ones(len(points), dtype=bool)
    if not keep_totals and (totals := named_totals(table)):
        kept[list(totals)] = False
        shown = listed(f"row {table.rows[row]} ({name!r})" for row, name in sorted(totals.items()))
        notes.append(f"Skipped, as totals: {shown}. To keep them, use keep_totals=True.")
    elif not keep_totals:
        check_no_unnamed_total(table, roles, points)
    incomplete = _incomplete_rows(
        table, roles.features, np.isnan(points) & kept[:, None], drop_incomplete
    )
    if len(incomplete):
        kept[incomplete] = False
        count = counted(len(incomplete), "incomplete row")
        notes.append(f"Dropped {count}: {listed(table.rows[incomplete])}.")
    if not kept.any():
        raise ValueError(
            f"No row of {table.name} is complete. Choose fewer features with columns=."
        )

    data = Dataset.from_points(points if kept.all() else points[kept], **options)
    if roles.label:
        names = list(compress(roles.label.texts, kept.tolist()))
        data = replace(data, given_labels=distinct_labels(names, table.rows[kept]))
    elif not kept[: len(data)].all():  # objects keep the numbers that they had before any gap
        data = replace(data, given_labels=tuple(map(str, np.flatnonzero(kept) + 1)))
    notes[:0] = roles.notes()
    if classes is not None:
        groups = table.find(classes)
        data = replace(data, classes=tuple(compress(groups.texts, kept)))
        notes.insert(len(roles.notes()), f"Classes: {groups.name}.")
    return replace(data, **roles.fields(), notes=tuple(notes))


def _incomplete_rows(
    table: Table, features: list[Column], gaps: NDArray[np.bool], may_drop: bool
) -> NDArray[np.intp]:
    """The rows that lack a value, if they may be dropped. A garbled number never may."""
    incomplete = np.flatnonzero(gaps.any(axis=1))
    for row, position in np.argwhere(gaps).tolist():
        column = features[position]
        cell = column.texts[row]
        is_absent = numbers.is_missing(cell) or not any(map(str.isdigit, cell))
        if is_absent and may_drop:
            continue
        remedies = ["Correct it"]
        if is_absent:
            rows = f"the {len(incomplete):,} incomplete rows" if len(incomplete) > 1 else "the row"
            remedies.append(f"drop {rows} with drop_incomplete=True")
        if gaps[:, position].sum() > 1 and len(features) > 1:
            remedies.append(
                f'leave the column out with leave_out="{column.heading or column.position + 1}"'
            )
        if row < 3 and is_absent and numbers.is_word(cell):
            remedies.append(f"use header={table.rows[row]} if this row names the columns")
        if gaps[row].all() and len(features) > 1:
            remedies.append(f"use skip_rows={table.rows[row]} if it is no object")
        fault = numbers.fault(cell, table.decimal)
        raise ValueError(f"{table.place(row, column)} {fault}. {', or '.join(remedies)}.")
    return incomplete
