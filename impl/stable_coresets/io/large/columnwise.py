"""A Parquet file of which only one column at a time is in memory."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.io.coreset_file import refuse_own_columns
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.formats.table import Table
from stable_coresets.io.large.memory import usable_memory
from stable_coresets.io.limits import MAX_VALUES
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.reading import blamed_on, is_parquet, open_source
from stable_coresets.io.tables.cells import Numbers, numbers_in
from stable_coresets.io.tables.exactness import exact
from stable_coresets.io.tables.names import listed
from stable_coresets.io.tables.selection import (
    ROW_INDEX,
    checked_weights,
    choose,
    is_row_index,
    not_chosen,
    rows_kept,
)

# An audit in memory holds about three copies of each double. It may take half the memory.
_BYTES_PER_VALUE = 48


@dataclass(frozen=True)
class ColumnFile:
    """The points of a file. Every use reads them again."""

    path: Path
    stamp: tuple[int, int]
    positions: list[int]
    kept: Array | slice
    shape: tuple[int, int]

    def columns(self) -> Iterator[Array]:
        with _opened(self.path, ReadOptions()) as table:
            for position in self.positions:
                yield self._column(table, position)

    def column(self, k: int) -> Array:
        position = self.positions[k]
        with _opened(self.path, ReadOptions()) as table:
            return self._column(table, position)

    def rows(self, chosen: Array) -> Array:
        return np.stack(list(map(itemgetter(chosen), self.columns())), axis=1)

    def _column(self, table: Table, position: int) -> Array:
        if _stamp(self.path) != self.stamp:
            raise InputError("it changed while it was being read")
        column = numbers_in(table, [position], {position})[position]
        assert isinstance(column, Numbers)
        values = exact(column.values[self.kept])
        if values.dtype.kind == "i":
            raise InputError(
                f"column {table.names[position]!r} has integers that a double would round, which "
                "cannot be read by column; leave it out with --columns, or subtract an offset"
            )
        return values


@dataclass(frozen=True, kw_only=True)
class DatasetOnDisk(Dataset):
    """`points` has the right shape but holds only NaN, and takes no memory. `file` has them."""

    file: ColumnFile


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
        data = _survey(Path(path), table, options or ReadOptions())
        refuse_own_columns(data)
        return data


def _survey(path: Path, table: Table, options: ReadOptions) -> DatasetOnDisk:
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
            culprits += [names[k]] * bool(column.missing.any())
            weights = column.values if k in weighting else None
        del column
    if not (used := [k for k in chosen if names[k] not in skipped]):
        raise InputError(f"it has no numeric column to use as points among {listed(names)}")
    kept, dropped = rows_kept(missing, culprits, options), int(missing.sum())
    shape = (len(missing) - dropped, len(used))
    return DatasetOnDisk(
        points=np.broadcast_to(np.nan, shape),
        columns=tuple(names[k] for k in used),
        named=True,
        weights=None if weights is None else checked_weights(weights, missing),
        weights_column=names[weighting[0]] if weighting else None,
        skipped=skipped,
        dropped_rows=dropped,
        notes=(*table.notes, "read one column at a time"),
        missing=missing,
        file=ColumnFile(path, stamp, used, kept, shape),
    )


@contextmanager
def _opened(path: Path, options: ReadOptions) -> Iterator[Table]:
    with blamed_on(path):
        if not is_parquet(path):
            raise InputError("only a Parquet file can be read by column")
        with open_source(path, options) as table:
            assert isinstance(table, Table)
            table.database.execute("SET enable_external_file_cache = false")
            yield table


def _row_count(table: Table) -> int:
    [(rows,)] = table.database.execute("SELECT count(*) FROM cells").fetchall()
    if rows == 0:
        raise InputError("it is empty: there are no rows of data")
    return int(rows)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
