"""Parquet files."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from stable_coresets.io.limits import MAX_ROWS, MAX_TABLE_COLUMNS, limit
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.names import unique
from stable_coresets.io.tables.table import CellTable, database_for


def parquet_parts(path: Path, options: ReadOptions, cells: int | None) -> Iterator[CellTable]:
    """Views of about so many `cells`, or one of all. Only the columns asked for are ever read."""
    with database_for(path) as (database, pattern):
        database.execute("SET enable_external_file_cache = false")
        file = database.read_parquet(pattern, hive_partitioning=False)
        names, types = unique(file.columns), [kind.id for kind in file.types]
        rows = max(len(file) - (options.skip_footer or 0), 0)
        limit(rows, MAX_ROWS, "rows")
        limit(len(names), MAX_TABLE_COLUMNS, "columns")
        step = max(cells // len(names) if cells else rows, 1024)
        # DuckDB skips to a row fastest by this virtual column, unless the file has its own.
        is_whole = rows == len(file) <= step
        skips = not is_whole and "file_row_number" not in map(str.lower, names)
        file = database.read_parquet(pattern, hive_partitioning=False, file_row_number=skips)
        for start in range(0, max(rows, 1), step):
            part, stop = file, min(start + step, rows)
            if skips:
                part = file.filter(f"file_row_number >= {start} AND file_row_number < {stop}")
            elif not is_whole:
                part = file.limit(stop - start, start)
            columns = ", ".join(f"#{k + 1} AS c{k}" for k in range(len(names)))
            part.project(columns).create_view("cells")
            yield CellTable(database, names, types, True, bool(options.decimal_comma))
