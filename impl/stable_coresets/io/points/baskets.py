"""Sets: a 0/1 table with a column for each item, or one basket of item names to a line."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import replace

import numpy as np
import scipy

from coreset_theory.errors import InputError
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.symbols import header_by_column, select_symbols
from stable_coresets.io.points.words import Words
from stable_coresets.io.tables.layout import is_number
from stable_coresets.io.tables.names import listed
from stable_coresets.io.tables.selection import ROW_INDEX

_TRUTH = {"0": 0, "1": 1, "false": 0, "true": 1}


def is_table(source: Words) -> bool:
    """Whether at least half of the cells below the first row are 0 or 1."""
    if not source.text:
        return True
    codes = source.codes[source.starts[1] :] if len(source.lines) > 1 else source.codes
    truth = np.array([word.lower() in _TRUTH for word in source.words])
    return bool(2 * truth[codes].sum() >= np.count_nonzero(codes))


def table_in(source: Words, options: ReadOptions, like: Dataset | None) -> Dataset:
    data = select_symbols(source, options, header_by_column, like).translated(
        lambda word: _TRUTH.get(word.lower()),
        "which is not 0 or 1; --columns chooses the items, and --baskets reads lines of items",
    )
    return replace(data, points=data.points.astype(np.int8))


def require_zero_one(data: Dataset) -> Dataset:
    entries = scipy.sparse.csr_array(data.points).tocoo()
    bad = np.flatnonzero((entries.data != 0) & (entries.data != 1))
    if bad.size:
        row, column = (axis[bad[0]] for axis in entries.coords)
        raise InputError(
            f"data row {row + 1:,} has {entries.data[bad[0]]:g} in column "
            f"{data.columns[column]!r}, which is not 0 or 1"
        )
    return data


def basket_rows(source: Words, options: ReadOptions, known: Container[str] = ()) -> Words:
    """Without the header and a saved row index. `known` are the items of the data."""
    if not source.text:
        return source
    if options.header:
        source = source.below_first()
    if options.header is not False and options.skip_lines is None:
        _refuse_title(source, known)
    return _without_index(source)


def _refuse_title(source: Words, known: Container[str]) -> None:
    """Lines at the top that share no item with any other, where nearly all the rest do."""
    shared = np.bincount(source.codes, minlength=len(source.words)) > 1
    shared |= np.array([word in known for word in source.words])
    # A saved header counts 0, 1, 2, … as the index below it does.
    numbers = np.array([is_number(word) for word in source.words])
    shared &= ~numbers | (not _has_index(source, 1))
    shared[0] = False
    linked = np.logical_or.reduceat(shared[source.codes], source.starts[:-1])
    top = int(linked.argmax())
    if top and linked[top:].mean() >= 0.9:
        raise InputError(
            f"{source.place(0)}, {listed(list(filter(None, source.row(0))), 3)}, shares no item "
            f"with the baskets below; pass --skip-lines {source.lines[top] - 1} for a title or "
            "names, or --no-header if it is a basket"
        )


def _has_index(source: Words, start: int) -> bool:
    """From row `start` on, the first cells count up, and no other cell is a number."""
    heads = source.codes[source.starts[start:-1]]
    if len(heads) < 3 or (first := source.words[heads[0]]) not in ("0", "1"):
        return False
    numbers = np.array([is_number(word) for word in source.words])
    counting = all(source.words[code] == str(k) for k, code in enumerate(heads, int(first)))
    rest = source.codes[source.starts[start] :]
    return counting and bool(numbers[rest].sum() == len(heads) < np.count_nonzero(rest))


def _without_index(source: Words) -> Words:
    if not _has_index(source, 0):
        return source
    codes = source.codes.copy()
    codes[source.starts[:-1]] = 0
    return replace(source, codes=codes, notes=(*source.notes, f"passed over {ROW_INDEX}"))


def baskets_in(source: Words, options: ReadOptions, items: Sequence[str]) -> Dataset:
    """Sparse 0/1 rows over `items`, which include every word of the file."""
    if options.columns is not None or options.weights is not None:
        raise InputError(
            "it is read as one basket to a line, and baskets have no columns to choose or to "
            "weigh by; --no-baskets reads a 0/1 table"
        )
    position = {item: k for k, item in enumerate(items)}
    columns = np.array([position.get(word, -1) for word in source.words])[source.codes]
    n, filled = len(source.lines), source.codes > 0
    rows = np.repeat(np.arange(n), np.diff(source.starts))[filled]
    counts = scipy.sparse.csr_array(
        (np.ones(len(rows)), (rows, columns[filled])), shape=(n, len(items))
    )
    notes: tuple[str, ...] = (
        "one basket to a line" + (", below a header" if options.header else ", no header"),
    )
    notes += _repeats(counts, source, items)
    points = scipy.sparse.csr_array(counts > 0).astype(np.int8)
    return Dataset(points, tuple(items), named=True, notes=(*notes, *source.notes))


def _repeats(
    counts: scipy.sparse.csr_array[np.float64, tuple[int, int]], source: Words, items: Sequence[str]
) -> tuple[str, ...]:
    """A repeated number is the mark of a table of counts, which is no set."""
    rows, columns = (counts > 1).nonzero()
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        if is_number(items[column]):
            raise InputError(
                f"{source.place(row)} has {items[column][:40]!r} twice, so it is neither a basket "
                "of items nor a row of a 0/1 table; --no-baskets and --columns read part of a table"
            )
    return (f"items repeated in a basket, counted once: {len(rows):,}",) if len(rows) else ()
