"""Sets: a 0/1 table with a column for each item, or one basket of item names to a line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.structure import MIN_COUNTED_ROWS
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.symbols import select_symbols
from stable_coresets.io.points.words import Labels, Words
from stable_coresets.io.tables.layout import is_number
from stable_coresets.io.tables.names import listed

_TRUTH = {"0": 0, "1": 1, "false": 0, "true": 1}


def is_table(source: Words) -> bool:
    """A table has 0 or 1 twice in a row, as no basket does, or a column of nothing else."""
    truth = np.array([_TRUTH.get(word.lower(), -1) for word in source.words])[source.codes]
    rows = source.row_of_cells()
    if not source.text or any((np.diff(rows[truth == bit]) == 0).any() for bit in (0, 1)):
        return True
    if np.ptp(np.diff(source.starts)) > 0:
        return False
    below_names = truth.reshape(len(source.lines), -1)[min(1, rows[-1]) :]
    return bool((below_names >= 0).all(axis=0).any())


def table_in(source: Words, options: ReadOptions, like: Dataset | None) -> Dataset:
    data = select_symbols(source, options, like).translated(
        lambda word: _TRUTH.get(word.lower()),
        "which is not 0 or 1; --columns chooses the items, and --baskets reads lines of items",
    )
    return replace(data, points=data.points.astype(np.int8))


def require_zero_one(data: Dataset) -> None:
    entries = scipy.sparse.csr_array(data.points).tocoo()
    bad = np.flatnonzero((entries.data != 0) & (entries.data != 1))
    if bad.size:
        row, column = (axis[bad[0]] for axis in entries.coords)
        raise InputError(
            f"data row {row + 1:,} has {entries.data[bad[0]]:g} in column "
            f"{data.columns[column]!r}, which is not 0 or 1"
        )


def baskets_in(source: Words, options: ReadOptions, items: Labels) -> Dataset:
    """Sparse 0/1 rows over `items`, to which the file's new words are added."""
    if options.columns is not None or options.weights is not None:
        raise InputError(
            "it is read as one basket to a line, and baskets have no columns to choose or to "
            "weigh by; --no-baskets reads a 0/1 table"
        )
    source, known = _without_counter(source, options), len(items.names)
    filled = source.codes > 0
    codes = source.codes[filled]
    numbers = np.zeros(len(source.words), int)
    for code in np.unique(codes):
        numbers[code] = items.add(source.words[code])
    rows, columns = source.row_of_cells()[filled], numbers[codes]
    shape = (len(source.lines), len(items.names))
    counts = scipy.sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
    points = scipy.sparse.csr_array(counts > 0).astype(np.int8)
    is_shared = (points.sum(axis=0) > 1) | (np.arange(shape[1]) < known)
    if source.text:
        _refuse_margins(source, options, points @ is_shared.astype(int) > 0)
    notes = ("one basket to a line", *source.notes)
    rows, columns = (counts > 1).nonzero()
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        if is_number(item := items.names[column]):
            raise InputError(
                f"{source.place(row)} has {item[:40]!r} twice, so it is neither a basket of "
                "items nor a row of a 0/1 table; --no-baskets and --columns read part of a table"
            )
    if len(rows):
        notes += (f"items repeated in a basket, counted once: {len(rows):,}",)
    return Dataset(points, tuple(items.names), named=True, notes=notes)


def over(data: Dataset, items: Sequence[str]) -> Dataset:
    """The same baskets, with a column for each of `items`."""
    place = {item: k for k, item in enumerate(items)}
    rows = scipy.sparse.csr_array(data.points)
    columns = np.array([place[item] for item in data.columns], int)[rows.indices]
    points = scipy.sparse.csr_array((rows.data, columns, rows.indptr), (rows.shape[0], len(items)))
    return replace(data, points=points.sorted_indices(), columns=tuple(items))


def _refuse_margins(source: Words, options: ReadOptions, linked: Array) -> None:
    """A first or last line that shares no item with another may be a title, names or a total."""
    if not linked.any():
        return
    heads, last = source.codes[source.starts[:-1]], len(linked) - 1
    is_above_index = heads[0] == 0 and heads[1:].all()
    is_settled = options.header is False or options.skip_lines is not None
    if not is_settled and (is_above_index or not linked[0]):
        raise InputError(
            f"{source.place(0)}, {listed(source.row(0), 3)}, could be a title, names or a basket; "
            f"pass --skip-lines {source.lines[0]}, --header or --no-header"
        )
    if options.skip_footer is None and not linked[last]:
        has_number = ~np.isnan(source.values())[source.codes]
        if set(source.row_of_cells()[has_number].tolist()) == {last}:
            raise InputError(
                f"{source.place(last)}, {listed(source.row(last), 3)}, could be a total or a "
                "basket; pass --skip-footer 1 or --skip-footer 0"
            )


def _without_counter(source: Words, options: ReadOptions) -> Words:
    """A first column that counts the rows holds no items."""
    values = source.values()[source.codes]
    heads = values[source.starts[:-1]]
    if options.keep_counters or not source.text or len(heads) < 3 or (np.diff(heads) != 1).any():
        return source
    is_saved_index = source.names is not None and not source.names[0]
    is_beside_words = np.isfinite(values).sum() == len(heads) < np.count_nonzero(source.codes)
    if is_saved_index or is_beside_words or MIN_COUNTED_ROWS <= len(heads) < len(values):
        codes = source.codes.copy()
        codes[source.starts[:-1]] = 0
        note = "passed over the first column, which only counts the rows"
        return replace(source, codes=codes, notes=(*source.notes, note))
    return source
