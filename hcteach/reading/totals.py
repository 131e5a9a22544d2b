"""Rows that summarise the others, and so must not become objects."""

import re
from collections.abc import Sequence

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.data.columns import Roles
from hcteach.reading.margins import TOTAL
from hcteach.reading.table import Table

_SUMMARY = re.compile(
    r"(mean|average|avg|m[eé]dia|median|mediana|all|todos|overall)( geral)?:?|total\b.*",
    re.IGNORECASE,
)
_STATISTIC = re.compile(
    r"(sd|std|st\.? ?dev|standard deviation|desvio([ -]padr[aã]o)?|var(iance)?|count|n|"
    r"m[ií]n(imum|imo)?|m[aá]x(imum|imo)?)\.?:?",
    re.IGNORECASE,
)


def named_totals(table: Table) -> dict[int, str]:
    """The rows called Total, and a block at the end called Mean, SD and the like: by position."""
    totals: dict[int, str] = {}
    for column in table.columns:
        if column.values is None or np.isnan(column.values).any():
            texts = column.texts
            if re.search("tota|sum|soma", "\n".join(texts).lower()):
                totals |= {row: text for row, text in enumerate(texts) if TOTAL.fullmatch(text)}
            totals |= _closing_summary(texts)
    return totals


def _closing_summary(texts: Sequence[str]) -> dict[int, str]:
    block = {}
    for row in range(len(texts) - 1, 0, -1):
        is_summary = any(words.fullmatch(texts[row]) for words in (TOTAL, _SUMMARY, _STATISTIC))
        if not is_summary or texts.index(texts[row]) < row:  # a repeated word is a category
            break
        block[row] = texts[row]
    # Max may be somebody's name, and n one of a, b, c...: they count only with a Mean or a Total.
    sure = [row for row, name in block.items() if not _STATISTIC.fullmatch(name)]
    first = min(block if len(block) > 2 else sure) if sure else len(texts)
    return {row: name for row, name in block.items() if row >= first}


def check_no_unnamed_total(table: Table, roles: Roles, points: Floats) -> None:
    """Refuse a first or last row that is the sum of the others, whatever it is called."""
    if len(points) < 4:
        return
    for row, others in ((-1, points[:-1]), (0, points[1:])):
        given = ~np.isnan(points[row])
        own, others = points[row, given], others if given.all() else others[:, given]
        is_unnamed = roles.label is not None and not roles.label.texts[row]
        sums = np.nansum(others, axis=0)
        # Small whole numbers add up by chance, as in 1, 2, 3, 6 or the corners of a square.
        is_telling = is_unnamed or (np.count_nonzero(others) >= 6 and np.abs(own).sum() > 20)
        if own.any() and is_telling and np.allclose(own, sums, rtol=1e-4, atol=0):
            kind = "sum"
        elif own.any() and is_unnamed and np.allclose(own, sums / len(others), rtol=1e-2, atol=0):
            kind = "mean"
        else:
            continue
        raise ValueError(
            f"Row {table.rows[row]} of {table.name} is the {kind} of the other rows. It could be a "
            f"total (skip_rows={table.rows[row]}) or an object (keep_totals=True). Say which."
        )
