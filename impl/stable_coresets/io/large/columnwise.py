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
from stable_coresets.io.formats.parquet import parquet_parts
from stable_coresets.io.formats.parts import format_of
from stable_coresets.io.large.memory import usable_memory
from stable_coresets.io.limits import MAX_VALUES
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.reading import blamed_on
from stable_coresets.io.tables.cells import Numbers, numbers_in
from stable_coresets.io.tables.exactness import exact_array
from stable_coresets.io.tables.selection import Choice, Selector
from stable_coresets.io.tables.table import CellTable

# An audit in memory holds about three copies of each double. It may take half the memory.
_BYTES_PER_VALUE = 48


@dataclass(frozen=True, kw_only=True)
class DatasetOnDisk(Choice):
    """A `ColumnSource` with the fields of a `Dataset`, but no `points`: each use reads the file.

    `kept` is the rows that were chosen, and `stamp` the file's size and time of change then.
    """

    path: Path
    options: ReadOptions
    stamp: tuple[int, int]
    kept: Array | slice
    shape: tuple[int, int]
    weights: Array | None
    notes: tuple[str, ...]

    def read_columns(self) -> Iterator[Array]:
        with _opened(self.path, self.options) as table:
            for position in self.positions:
                yield self._column(table, position)

    def read_column(self, k: int) -> Array:
        position = self.positions[k]
        with _opened(self.path, self.options) as table:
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
        if format_of(path) != "parquet":
            return False
    with _opened(path, options) as table:
        values = table.count_rows() * len(Selector(table.names, options).candidates)
    return values > min(MAX_VALUES, usable_memory() / _BYTES_PER_VALUE)


def read_by_column(path: str | Path, options: ReadOptions | None = None) -> DatasetOnDisk:
    """The rows and columns that `read_points` would choose, left in the file."""
    path, options = Path(path), options or ReadOptions()
    with _opened(path, options) as table:
        stamp, selector = _stamp(path), Selector(table.names, options)
        columns = ((k, numbers_in(table, [k], selector.required)[k]) for k in selector.wanted)
        missing = selector.add(table.count_rows(), columns)
        choice = selector.finish()
        data = DatasetOnDisk(
            **vars(choice),
            path=path,
            options=options,
            stamp=stamp,
            kept=~missing if choice.dropped_rows else slice(None),
            shape=(missing.size - choice.dropped_rows, len(choice.columns)),
            weights=selector.weights,
            notes=("read one column at a time",),
        )
        refuse_own_columns(data)
        return data


@contextmanager
def _opened(path: Path, options: ReadOptions) -> Iterator[CellTable]:
    with blamed_on(path):
        if format_of(path, options.transpose) != "parquet":
            raise InputError("only a Parquet file can be read by column")
        yield from parquet_parts(path, options, None)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
