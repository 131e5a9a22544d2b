"""Rounds of reciprocal neighbours on a condensed matrix, for the reducible linkages.

Two clusters that are each other's nearest will merge whatever else does, so a round merges all
such pairs at once. It writes the smaller matrix row by row, on all cores, and notes each cluster's
nearest on the way. When too few pairs are left to pay for a pass, `condensed` finishes the tree.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hcteach.core import formulas
from hcteach.core.arithmetic import Floats, Integers
from hcteach.core.threads import in_threads
from hcteach.data.matrices import object_count, row_offsets
from hcteach.kernels import condensed
from hcteach.kernels.compiling import helper, kernel, read_only
from hcteach.kernels.links import in_height_order
from hcteach.kernels.progress import Report, share_of
from hcteach.kernels.rows import least, position
from hcteach.kernels.rules import RULES, WARD, coefficients, update_row
from hcteach.kernels.square import Tree

_ROWS_PER_PAIR = 32  # a round is worth its pass if it has a pair for every so many rows
_LAST_ROUND_ROWS = 64
_ENTRIES_PER_PART = 1 << 19
_MOST_PARTS = 12


class _Matrix(NamedTuple):
    """For i < j, d(i, j) is ``pairs[offsets[i] + j]``, times ``sign`` or else squared."""

    pairs: Floats
    offsets: Integers
    sign: float
    square: bool


class _Round(NamedTuple):
    """A union takes the place of its later part, so that both parts' rows reach all it needs."""

    kept: Integers  # by new row: its old row
    pair_of: Integers  # by new row: its pair, or the next pair if it has none
    old_sizes: Floats  # by new row: its size before this round
    firsts: Integers  # by pair: the old row of its earlier part
    places: Integers  # by pair: its new row
    first_sizes: Floats
    second_sizes: Floats
    heights: Floats
    weights: Floats  # by coefficient and pair, unless the rule is Ward's


def merge_in_rounds(
    given: Floats, rule: str, sign: float, square: bool, in_place: bool, report: Report
) -> Tree:
    """As `condensed.merge_closest`, though ties may go otherwise."""
    count = made = object_count(given)
    old = _Matrix(read_only(given), row_offsets(count), sign, square)
    nodes, sizes = np.arange(count), np.ones(count)
    merges, heights = np.empty((2 * count - 1, 2), dtype=np.intp), np.full(2 * count - 1, -np.inf)
    current, spare, nearest = given, None, _next_matrix(old, None, given, 0)
    while True:
        rows = np.arange(len(nodes))
        seconds = np.flatnonzero((nearest[nearest] == rows) & (nearest < rows))
        if len(rows) <= _LAST_ROUND_ROWS or len(seconds) * _ROWS_PER_PAIR < len(rows):
            break
        plan = _plan(old, rule, sizes, nearest[seconds], seconds)
        new = slice(made, made := made + len(seconds))
        merges[new, 0], merges[new, 1] = nodes[plan.firsts], nodes[seconds]
        heights[new] = np.maximum(plan.heights, heights[merges[new]].max(axis=1))  # for rounding
        nodes[seconds], sizes[seconds] = range(new.start, made), plan.first_sizes + sizes[seconds]
        nodes, sizes, entries = nodes[plan.kept], sizes[plan.kept], math.comb(len(plan.kept), 2)
        target = np.empty(entries) if spare is None else spare[:entries]
        nearest = _next_matrix(old, plan, target, RULES.index(rule))
        current, spare, in_place = target, current if in_place else None, True
        old = _Matrix(read_only(current), row_offsets(len(nodes)), 1.0, False)
        report(1 - (len(nodes) / count) ** 2)

    del spare
    report = share_of(report, 1 - (len(nodes) / count) ** 2, 1)
    last, heights[made:] = condensed.merge_closest(
        current, rule, old.sign, old.square, in_place, report, sizes, in_any_order=True
    )
    merges[made:] = np.concatenate([nodes, np.arange(made, len(merges))])[last]
    for node, (left, right) in enumerate(merges[made:].tolist(), start=made):
        heights[node] = max(heights[node], heights[left], heights[right])
    return in_height_order(merges[count:], heights[count:])


def _plan(old: _Matrix, rule: str, sizes: Floats, firsts: Integers, seconds: Integers) -> _Round:
    kept = np.delete(np.arange(len(sizes)), firsts)
    heights = _value(old, old.pairs[old.offsets[firsts] + seconds])
    pair_of, places = seconds.searchsorted(kept), kept.searchsorted(seconds)
    nj, nk = sizes[firsts], sizes[seconds]
    weights = np.array(np.broadcast_arrays(*coefficients(RULES.index(rule), 1.0, nj, nk), nj)[:4])
    return _Round(kept, pair_of, sizes[kept], firsts, places, nj, nk, heights, weights)


def _next_matrix(old: _Matrix, plan: _Round | None, target: Floats, rule: int) -> Integers:
    """Carry out the plan, if there is one, and find each row's nearest: the first, in a tie."""
    count = object_count(target)
    offsets, parts = row_offsets(count), min(_MOST_PARTS, 1 + len(target) // _ENTRIES_PER_PART)
    edges = np.rint(count * (1 - np.sqrt(np.linspace(1, 0, parts + 1)))).astype(int).tolist()

    def fill(rows: tuple[int, int]) -> tuple[Floats, Integers]:
        closest, nearest, room = (
            np.full(count, np.inf),
            np.zeros(count, np.intp),
            np.empty((2, count)),
        )
        if plan is None:
            _scan_rows(old, room[0], closest, nearest, *rows)
        else:
            _write_rows(old, plan, rule, target, offsets, room, closest, nearest, *rows)
        return closest, nearest

    closest, nearest = map(np.array, zip(*in_threads(fill, list(pairwise(edges))), strict=True))
    return nearest[closest.argmin(axis=0), np.arange(count)]


@kernel
def _scan_rows(
    old: _Matrix, room: Floats, closest: Floats, nearest: Integers, start: int, stop: int
) -> None:
    for i in range(start, min(stop, len(closest) - 1)):
        source, row = old.pairs[old.offsets[i] + i + 1 :], room[i + 1 :]
        for j in range(len(row)):
            row[j] = _value(old, source[j])
        _note_nearest(i, row, closest, nearest)


@kernel
def _write_rows(
    old: _Matrix,
    plan: _Round,
    rule: int,
    target: Floats,
    offsets: Integers,
    room: Floats,
    closest: Floats,
    nearest: Integers,
    start: int,
    stop: int,
) -> None:
    for i in range(start, min(stop, len(offsets) - 1)):
        entries, pair = target[offsets[i] + i + 1 : offsets[i] + len(offsets)], plan.pair_of[i]
        merged = pair < len(plan.places) and plan.places[pair] == i
        later, size = pair + merged, plan.old_sizes[i]
        # First this cluster's entries for the clusters as they were, in two lists: for those that
        # keep a place, and for the earlier parts of later pairs.
        columns, firsts = plan.kept[i + 1 :], plan.firsts[later:]
        to_firsts = room[0, : len(firsts)]
        for old_rows, sizes, row, all_later in (
            (columns, plan.old_sizes[i + 1 :], entries, True),
            (firsts, plan.first_sizes[later:], to_firsts, False),
        ):
            _read(old, plan.firsts[pair] if merged else plan.kept[i], old_rows, all_later, row)
            if merged:
                _read(old, plan.kept[i], old_rows, all_later, room[1])
                nj, d_jk = plan.first_sizes[pair], plan.heights[pair]
                update_row(rule, sizes, nj, size, row, room[1], d_jk)
        size += plan.first_sizes[pair] if merged else 0.0
        _merge_columns(plan, rule, later, i + 1, size, to_firsts, room[1], entries)
        _note_nearest(i, entries, closest, nearest)


@helper
def _merge_columns(
    plan: _Round,
    rule: int,
    pair: int,
    column: int,
    ni: float,
    d_ij: Floats,
    d_ik: Floats,
    row: Floats,
) -> None:
    """Give the row, which starts at this column, its entries for the unions from this pair on."""
    places, d_jk = plan.places[pair:], plan.heights[pair:]
    nj, nk = plan.first_sizes[pair:], plan.second_sizes[pair:]
    for p in range(len(places)):
        d_ik[p] = row[np.uintp(places[p] - column)]
    if rule == WARD:
        for p in range(len(places)):
            d_ij[p] = formulas.recurrence(
                formulas.ward(ni, nj[p], nk[p]), d_ij[p], d_ik[p], d_jk[p]
            )
    else:
        alpha_j, alpha_k = plan.weights[0, pair:], plan.weights[1, pair:]
        beta, gamma = plan.weights[2, pair:], plan.weights[3, pair:]
        for p in range(len(places)):
            values = alpha_j[p], alpha_k[p], beta[p], gamma[p]
            d_ij[p] = formulas.recurrence(values, d_ij[p], d_ik[p], d_jk[p])
    for p in range(len(places)):
        row[np.uintp(places[p] - column)] = d_ij[p]


@helper
def _read(old: _Matrix, i: int, others: Integers, all_later: bool, row: Floats) -> None:
    if all_later:
        offset = old.offsets[i]
        for place in range(len(others)):
            row[place] = _value(old, old.pairs[np.uintp(offset + others[place])])
        return
    for place in range(len(others)):
        j = others[place]
        row[place] = _value(old, old.pairs[np.uintp(old.offsets[np.uintp(min(i, j))] + max(i, j))])


@helper
def _value(matrix: _Matrix, entry: formulas.Value) -> formulas.Value:
    return entry * (entry if matrix.square else matrix.sign)


@helper
def _note_nearest(i: int, row: Floats, closest: Floats, nearest: Integers) -> None:
    """Offer row i's entries right of the diagonal both to it and to the later clusters."""
    later_closest, later_nearest = closest[i + 1 :], nearest[i + 1 :]
    for j in range(len(row)):
        if row[j] < later_closest[j]:
            later_closest[j], later_nearest[j] = row[j], i
    lowest = least(row)
    if lowest < closest[i]:
        closest[i], nearest[i] = lowest, i + 1 + position(row, lowest)
