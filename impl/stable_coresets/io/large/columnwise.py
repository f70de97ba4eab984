"""A Parquet file of which only one column at a time is in memory."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.io.coreset_file import refuse_own_columns
from stable_coresets.io.large.memory import usable_memory
from stable_coresets.io.limits import MAX_VALUES
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.reading import blamed_on, is_parquet, open_source
from stable_coresets.io.tables.cells import Numbers, numbers_in
from stable_coresets.io.tables.exactness import exact_array
from stable_coresets.io.tables.names import listed
from stable_coresets.io.tables.selection import (
    ROW_INDEX,
    checked_weights,
    choose,
    is_row_index,
    not_chosen,
    rows_kept,
)
from stable_coresets.io.tables.table import CellTable

# An audit in memory holds about three copies of each double. It may take half the memory.
_BYTES_PER_VALUE = 48


@dataclass(frozen=True, kw_only=True)
class DatasetOnDisk:
    """A `ColumnSource` with the fields of a `Dataset`, but no `points`: each use reads the file.

    `positions` and `kept` are the file's columns and rows that were chosen. `stamp` is the file's
    size and time of change when they were.
    """

    path: Path
    stamp: tuple[int, int]
    positions: list[int]
    kept: Array | slice
    shape: tuple[int, int]
    columns: tuple[str, ...]
    named: bool
    weights: Array | None
    weights_column: str | None
    skipped: Mapping[str, str]
    dropped_rows: int
    notes: tuple[str, ...]

    def read_columns(self) -> Iterator[Array]:
        with _opened(self.path, ReadOptions()) as table:
            for position in self.positions:
                yield self._column(table, position)

    def read_column(self, k: int) -> Array:
        position = self.positions[k]
        with _opened(self.path, ReadOptions()) as table:
            return self._column(table, position)

    def read_rows(self, chosen: Array) -> Array:
        # Unlike a loop, `map` lets go of each column before it reads the next.
        return np.stack(list(map(itemgetter(chosen), self.read_columns())), axis=1)

    def _column(self, table: CellTable, position: int) -> Array:
        if _stamp(self.path) != self.stamp:
            raise InputError("it changed while it was being read")
        column = numbers_in(table, [position], {position})[position]
        assert isinstance(column, Numbers)
        values = exact_array(column.values[self.kept])
        if values.dtype.kind == "i":
            raise InputError(
                f"column {table.names[position]!r} has integers that a double would round, which "
                "cannot be read by column; leave it out with --columns, or subtract an offset"
            )
        return values


def is_large(path: Path, options: ReadOptions) -> bool:
    """Whether this is a Parquet file whose columns should not all be loaded at once."""
    with blamed_on(path):
        if not is_parquet(path):
            return False
    with _opened(path, options) as table:
        values = _row_count(table) * len(choose(table.names, options)[0])
    return values > min(MAX_VALUES, usable_memory() / _BYTES_PER_VALUE)


def read_by_column(path: str | Path, options: ReadOptions | None = None) -> DatasetOnDisk:
    """The rows and columns that `read_points` would choose, left in the file."""
    with _opened(Path(path), options or ReadOptions()) as table:
        data = _choose_columns(Path(path), table, options or ReadOptions())
        refuse_own_columns(data)
        return data


def _choose_columns(path: Path, table: CellTable, options: ReadOptions) -> DatasetOnDisk:
    names, stamp = table.names, _stamp(path)
    chosen, weighting = choose(names, options)
    required = set(weighting if options.columns is None else chosen + weighting)
    skipped, missing = not_chosen(names, chosen + weighting), np.zeros(_row_count(table), bool)
    culprits, weights = [], None
    for k in chosen + weighting:
        column = numbers_in(table, [k], required)[k]
        if isinstance(column, str) or (k not in required and is_row_index(names[k], column)):
            skipped[names[k]] = column if isinstance(column, str) else ROW_INDEX
        else:
            missing |= column.missing
            if column.missing.any():
                culprits.append(names[k])
            weights = column.values if k in weighting else None
        del column
    if not (used := [k for k in chosen if names[k] not in skipped]):
        raise InputError(f"it has no numeric column to use as points among {listed(names)}")
    kept, dropped = rows_kept(missing, culprits, options), int(missing.sum())
    shape = (len(missing) - dropped, len(used))
    return DatasetOnDisk(
        path=path,
        stamp=stamp,
        positions=used,
        kept=kept,
        shape=shape,
        columns=tuple(names[k] for k in used),
        named=True,
        weights=None if weights is None else checked_weights(weights, missing),
        weights_column=names[weighting[0]] if weighting else None,
        skipped=skipped,
        dropped_rows=dropped,
        notes=(*table.notes, "read one column at a time"),
    )


@contextmanager
def _opened(path: Path, options: ReadOptions) -> Iterator[CellTable]:
    with blamed_on(path):
        if not is_parquet(path):
            raise InputError("only a Parquet file can be read by column")
        with open_source(path, options) as table:
            assert isinstance(table, CellTable)
            table.database.execute("SET enable_external_file_cache = false")
            yield table


def _row_count(table: CellTable) -> int:
    [(rows,)] = table.database.execute("SELECT count(*) FROM cells").fetchall()
    if rows == 0:
        raise InputError("it is empty: there are no rows of data")
    return int(rows)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
