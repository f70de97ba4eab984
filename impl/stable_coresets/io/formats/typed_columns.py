"""A long text file's columns of plain numbers, parsed straight into doubles.

Holding every cell as text first takes twice as long. Whatever this route could read differently
makes it give up, and the file is then read as text.
"""

from __future__ import annotations

import mmap
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import duckdb

from coreset_theory.errors import InputError
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.exactness import WHOLE_DOUBLES
from stable_coresets.io.tables.layout import last_row, table_within
from stable_coresets.io.tables.table import CellTable

LEAST_BYTES = 2**22
_MAX_COLUMNS = 2000
_HEAD_ROWS = 200
# DuckDB would read the label 1_2 as twelve.
_UNDERSCORE = re.compile(rb"_(?<=[\d.]_)")

Load = Callable[[int, Sequence[str], int | None], None]
"""Fills the table `lines`, given the lines to skip, the columns' types and the most rows."""


def typed_table(
    database: duckdb.DuckDBPyConnection,
    copy: Path,
    load: Load,
    width: int,
    above: list[str],
    options: ReadOptions,
) -> CellTable | None:
    """The table of `copy`, below the lines `above`, or None if it must be read as text."""
    unusual = options.decimal_comma or options.skip_footer or width > _MAX_COLUMNS
    if unusual or copy.stat().st_size < LEAST_BYTES:
        return None
    try:
        load(len(above), ["VARCHAR"] * width, _HEAD_ROWS)
        titles = list(filter(None, above))
        head = table_within(database, width, titles, replace(options, skip_footer=0))
        [(rows, last)] = database.execute("SELECT count(*), max(rowid) FROM lines").fetchall()
        [(below, *plain)] = database.execute(
            "SELECT count(*), count(COLUMNS(*)) > 0 AND "
            "count(COLUMNS(*)) = count(try_cast(COLUMNS(*) AS DOUBLE)) FROM cells"
        ).fetchall()
        skip = len(above) + rows - below
        if rows != last + 1 or not any(plain) or not _is_regular(copy, len(above), skip):
            return None
        load(skip, ["DOUBLE" if number else "VARCHAR" for number in plain], None)
        if _has_blank_or_large(database, [f"c{k}" for k in range(width) if plain[k]], width):
            return None
        last_row(database, options.skip_footer)
    except (InputError, duckdb.Error):
        return None
    database.execute("CREATE OR REPLACE VIEW cells AS FROM lines")
    return replace(head, types=["double" if number else None for number in plain])


def _is_regular(copy: Path, top: int, skip: int) -> bool:
    """Each line from `top` to `skip` is one row, and no digit below has an underscore after it."""
    with copy.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        lines = list(islice(file, skip))
        whole = all(line.strip() and line.count(b'"') % 2 == 0 for line in lines[top:])
        return whole and not _UNDERSCORE.search(text, sum(map(len, lines)))


def _has_blank_or_large(
    database: duckdb.DuckDBPyConnection, numeric: list[str], width: int
) -> bool:
    """An empty row, or a number that may be a rounded integer."""
    cells = ", ".join(f"c{k}" for k in range(width))
    blank = f"CASE WHEN {numeric[0]} IS NULL THEN trim(concat({cells})) = '' END"
    large = [f"abs({column}) >= {WHOLE_DOUBLES}" for column in numeric]
    query = f"SELECT 1 FROM lines WHERE {' OR '.join([blank, *large])} LIMIT 1"
    return bool(database.execute(query).fetchall())
