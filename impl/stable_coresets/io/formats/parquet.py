"""Parquet files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stable_coresets.io.limits import MAX_ROWS, MAX_TABLE_COLUMNS, limit
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.names import unique
from stable_coresets.io.tables.table import CellTable, database_for


@contextmanager
def open_parquet(path: Path, options: ReadOptions) -> Iterator[CellTable]:
    """A view of the file, so that only the columns asked for are ever read."""
    with database_for(path) as (database, pattern):
        file = database.read_parquet(pattern, hive_partitioning=False)
        rows, width = file.shape
        limit(rows, MAX_ROWS, "rows")
        limit(width, MAX_TABLE_COLUMNS, "columns")
        file.project(", ".join(f"#{k + 1} AS c{k}" for k in range(width))).create_view("cells")
        types = [kind.id for kind in file.types]
        yield CellTable(database, unique(file.columns), types, True, options.decimal_comma)
