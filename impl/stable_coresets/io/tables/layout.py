"""Which rows of a sheet of text cells are the title, the header, the data and the footer."""

from __future__ import annotations

import re
from collections.abc import Sequence

import duckdb

from coreset_theory.errors import InputError
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.cells import MISSING_WORDS
from stable_coresets.io.tables.names import listed, numbered, unique
from stable_coresets.io.tables.table import CellTable

Row = Sequence[str]

_NUMBER = re.compile(r"\s*[-+]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|inf|infinity|nan)\s*", re.I)
_SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?|mean:?", re.I)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def table_within(
    database: duckdb.DuckDBPyConnection, width: int, titles: list[str], options: ReadOptions
) -> CellTable:
    """Makes the view `cells` of the data in the table `lines`. `titles` were passed over."""
    blank = f"trim(concat({', '.join(f'c{k}' for k in range(width))})) = ''"
    # One cell rules out most rows, and joining all of a row's cells is slow.
    blank = f"CASE WHEN c0 >= '!' THEN false ELSE {blank} END"
    [(empty,)] = database.execute(f"DELETE FROM lines WHERE {blank}").fetchall()
    top = _rows(database, "ASC", 100)
    # A spreadsheet pads its title line with separators, so it is as wide as the table.
    while options.skip_lines is None and len(top) > 1 and _is_padded_title(top[0][1], top[1:]):
        titles = [*titles, "".join(top.pop(0)[1])]
    if not top:
        raise InputError("it is empty")
    (start, first), header = top[0], options.header
    if header is None:
        header = _is_header(first, [row for _, row in top[1:]], titles)
    end = last_row(database, options.skip_footer)
    database.execute(
        f"CREATE OR REPLACE VIEW cells AS FROM lines WHERE rowid BETWEEN {start + header} AND {end}"
    )
    notes = [f"passed over the title {title[:60]!r}" for title in titles]
    if empty:
        notes.append(f"empty rows passed over: {empty:,}")
    if not header:
        notes.append("no header: the first row is data, and the columns are numbered")
    names = unique(first) if header else numbered(width)
    return CellTable(database, names, [None] * width, header, options.decimal_comma, tuple(notes))


def _rows(database: duckdb.DuckDBPyConnection, order: str, count: int) -> list[tuple[int, Row]]:
    rows = database.execute(
        "SELECT rowid, * FROM lines WHERE rowid IN "
        f"(SELECT rowid FROM lines ORDER BY rowid {order} LIMIT ?) ORDER BY rowid {order}",
        [count],
    ).fetchall()
    return [
        (rowid, ["" if cell is None else str(cell).strip() for cell in cells])
        for rowid, *cells in rows
    ]


def _is_padded_title(row: Row, below: list[tuple[int, Row]]) -> bool:
    """One cell of words, with a header that has more further down."""
    left = next((k for k, cell in enumerate(row) if cell or any(r[k] for _, r in below)), 0)
    wordy = (cells for _, cells in below if not any(map(is_number, cells)))
    alone = bool(row[left]) and not any(row[left + 1 :]) and not is_number(row[left])
    return alone and any(any(cells[left + 1 :]) for cells in wordy)


def _is_header(first: Row, below: list[Row], titles: list[str]) -> bool:
    """Words make a header and numbers make data. Anything between is for the user to say."""
    filled = [cell for cell in first if cell]
    numbers = [cell for cell in filled if is_number(cell)]
    if not numbers and not all(cell.lower() in MISSING_WORDS for cell in filled):
        return True
    counting = len(filled) > 1 and filled == [str(k) for k in range(len(filled))]
    lone_zero = filled == ["0"] and any(not cell.isdigit() for row in below for cell in row if cell)
    unnamed_index = not first[0] and any(row[0] for row in below)
    if len(numbers) == len(filled) and not (counting or lone_zero or unnamed_index or titles):
        return False
    if titles and len(numbers) == len(filled):
        raise InputError(
            f"the line {titles[-1][:40]!r} has fewer fields than the numbers beneath it: check for "
            "decimal commas (--separator ';' --decimal-comma) or a row index with no heading; "
            "if it is a title, pass --header or --no-header"
        )
    raise InputError(
        f"its first row, {listed(first, 6)}, could be names or data; pass --header or --no-header"
    )


def last_row(database: duckdb.DuckDBPyConnection, footer: int | None) -> int:
    bottom = _rows(database, "DESC", min((footer or 0) + 1, 2**31))
    if len(bottom) <= (footer or 0):
        raise InputError("--skip-footer leaves no rows")
    rowid, cells = bottom[-1]
    label = next(filter(None, cells), "")
    if footer is None and _SUMMARY.fullmatch(label) and any(map(is_number, cells)):
        raise InputError(
            f"its last row is labelled {label!r}; pass --skip-footer 1 if that sums up the "
            "others, or --skip-footer 0 if it is a point"
        )
    return rowid
