"""A file of any format as rows of cells in text, for points that are not vectors."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.io.formats.parts import format_of, parts_of
from stable_coresets.io.formats.text import open_text, split_rows
from stable_coresets.io.limits import MAX_DENSE_CELLS, limit
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.layout import CouldBeData, Row, layout_of, uneven
from stable_coresets.io.tables.table import CellTable, Matrix


@dataclass(frozen=True)
class CellRows:
    """The rows of data below `names`. The `notes` are complete when the rows have been read."""

    names: Sequence[str] | None
    rows: Iterator[Row]
    text: bool
    decimal_comma: bool | None = False
    notes: list[str] = field(default_factory=list)


@contextmanager
def open_rows(
    path: Path, options: ReadOptions, could_be_data: CouldBeData, ragged: bool = False
) -> Iterator[CellRows]:
    """Without titles, blank rows and the footer. Unless `ragged`, all rows are equally long."""
    if format_of(path, options.transpose) != "text":
        for part in parts_of(path, options):
            names = part.names if isinstance(part, CellTable) else None
            cells = _table_cells(part) if isinstance(part, CellTable) else _matrix_cells(part)
            yield CellRows(names, map(Row, count(1), cells), text=False)
        return
    with open_text(path, options, ragged) as text:
        layout = layout_of(text.head, options, could_be_data, ragged)
        above, notes = max(layout.above, text.skipped), layout.notes
        lines = chain(text.top[above - text.skipped :], text.rest)
        rows = split_rows(lines, text.separator, above, strict=True)
        data = _data(rows, None if ragged else layout.width, options.skip_footer or 0, notes)
        yield CellRows(layout.names, data, True, text.decimal_comma, notes)


def _data(rows: Iterable[Row], width: int | None, footer: int, notes: list[str]) -> Iterator[Row]:
    held: deque[Row] = deque()
    empty = 0
    for row in rows:
        if not any(map(str.strip, row.cells)):
            empty += 1
            continue
        held.append(row)
        if len(held) > footer:
            if width not in (None, len(held[0].cells)):
                raise uneven(held[0], width or 0)
            yield held.popleft()
    if empty:
        notes.append(f"empty rows passed over: {empty:,}")


def _table_cells(table: CellTable) -> Iterator[list[str]]:
    if {"list", "array", "struct", "map"} & set(table.types):
        raise InputError("it has a column with several values in each cell; give one to a column")
    result = table.database.execute("SELECT coalesce(COLUMNS(*)::VARCHAR, '') FROM cells")
    while rows := result.fetchmany(10_000):
        yield from map(list, rows)


def _matrix_cells(matrix: Matrix) -> Iterator[list[str]]:
    if not isinstance(matrix, np.ndarray):
        limit(matrix.shape[0] * matrix.shape[1], MAX_DENSE_CELLS, "cells in a matrix of symbols")
        matrix = matrix.toarray()
    values, codes = np.unique(matrix, return_inverse=True)
    words = np.where(np.isfinite(values), values.astype(str), "").astype(object)
    return (words[row].tolist() for row in codes)
