"""CSV and TSV files. DuckDB finds the separator and the title lines, and splits the rows."""

from __future__ import annotations

import csv
import io
import re
import string
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import IO

import duckdb

from coreset_theory.errors import InputError
from stable_coresets.io.formats.streams import chunks, open_bytes
from stable_coresets.io.formats.typed_columns import typed_table
from stable_coresets.io.formats.workbook import is_workbook, open_sheet, with_known_separator
from stable_coresets.io.limits import MAX_TABLE_COLUMNS, limit
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.places import Place, PlacedError
from stable_coresets.io.tables.layout import is_number, table_within
from stable_coresets.io.tables.table import CellTable, database_for

# Left to guess, DuckDB drops rows that start with #, and joins rows between two apostrophes.
_DIALECT = """header = false, comment = '', quote = '"', escape = '"', hive_partitioning = false"""
SEPARATORS = {*string.punctuation, " ", "\t"} - {'"'}
_SPACES = re.compile(r"\n +(?=\n)")


@contextmanager
def open_delimited(path: Path, options: ReadOptions, typed: bool = False) -> Iterator[CellTable]:
    """With `typed`, a column of numbers may lose its spelling, which is faster."""
    options = with_known_separator(path, options)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "table.csv")
        _copy_as_utf8(path, copy, options)
        _limit_first_line(copy, options)
        with database_for(copy) as (database, pattern):
            separator, titles, width = _sniff(database, pattern, copy, options)
            limit(width, MAX_TABLE_COLUMNS, "columns")
            with copy.open(encoding="utf-8") as lines:
                above = [line.strip() for line in islice(lines, titles)]
            _refuse_wrong_separator(copy, separator, width, options)
            _refuse_skipped_data(above, separator, width)
            load = partial(_load, database, pattern, separator, options)
            table = typed_table(database, copy, load, width, above, options) if typed else None
            if table is None:
                load(titles, ["VARCHAR"] * width, None)
                table = table_within(database, width, list(filter(None, above)), options)
            yield table


def _copy_as_utf8(path: Path, copy: Path, options: ReadOptions) -> None:
    with open_text(path, options) as text, copy.open("w", encoding="utf-8", newline="\n") as target:
        target.write(text.read(1).removeprefix("\ufeff"))
        target.writelines(_SPACES.sub("\n", c + text.readline(2**20)) for c in chunks(text))


@contextmanager
def open_text(path: Path, options: ReadOptions) -> Iterator[IO[str]]:
    """Python's decoder knows every encoding and line ending, and verifies gzip's checksum."""
    try:
        with (open_sheet if is_workbook(path) else _decoded)(path, options) as text:
            for _ in range(options.skip_lines or 0):
                if not text.readline():
                    break
            yield text
    except UnicodeError as error:
        raise InputError(
            f"it is not {options.encoding} text; name its encoding, as in --encoding cp1252 or "
            "--encoding utf-16"
        ) from error
    except LookupError as error:
        raise InputError(f"--encoding {options.encoding!r} is no text encoding") from error


@contextmanager
def _decoded(path: Path, options: ReadOptions) -> Iterator[IO[str]]:
    with open_bytes(path) as raw, io.TextIOWrapper(raw, options.encoding) as text:
        yield text


def _limit_first_line(copy: Path, options: ReadOptions) -> None:
    """Sniffing takes memory for every column, so a line that is plainly too wide goes first."""
    with copy.open(encoding="utf-8") as lines:
        unquoted = "".join(lines.readline(2**20).split('"')[::2])
    counts = filter(None, map(unquoted.count, options.separator or ",;\t|"))
    limit(min(counts, default=0), MAX_TABLE_COLUMNS, "columns")


def _sniff(
    database: duckdb.DuckDBPyConnection, pattern: str, copy: Path, options: ReadOptions
) -> tuple[str, int, int]:
    """The separator, the number of lines above the table, and the number of columns."""
    given: dict[str, object] = {}
    if options.separator is not None:
        if options.separator not in SEPARATORS:
            raise InputError("--separator takes one punctuation mark, a space, or the word tab")
        given["delim"] = options.separator
    if options.skip_lines is not None:
        given["skip"] = 0
    settings = "".join(f", {name} = ?" for name in given)
    try:
        [(separator, titles, width)] = database.execute(
            "SELECT Delimiter, SkipRows, len(Columns) "
            f"FROM sniff_csv(?, all_varchar = true, {_DIALECT}{settings})",
            [pattern, *given.values()],
        ).fetchall()
    except duckdb.InvalidInputException as error:
        raise _uneven(copy, options) from error
    return separator, titles, width


def _load(
    database: duckdb.DuckDBPyConnection,
    pattern: str,
    separator: str,
    options: ReadOptions,
    skip: int,
    types: Sequence[str],
    most: int | None,
) -> None:
    """No type is left to DuckDB: an integer guessed from the first rows would round later ones."""
    width, limited = len(types), "" if most is None else f" LIMIT {most}"
    try:
        database.execute(
            f"CREATE OR REPLACE TABLE lines AS FROM read_csv(?, auto_detect = false, {_DIALECT}, "
            f"delim = ?, skip = ?, columns = ?){limited}",
            [pattern, separator, skip, {f"c{k}": kind for k, kind in enumerate(types)}],
        )
    except duckdb.InvalidInputException as error:
        line = re.search(r"Error on Line: (\d+)", str(error))
        where = Place("line", int(line[1]) + (options.skip_lines or 0)) if line else "a line"
        raise PlacedError(
            where, f" does not split at {separator!r} into {width} fields, as the others do"
        ) from error


def _refuse_wrong_separator(copy: Path, separator: str, width: int, options: ReadOptions) -> None:
    """`0,5;0,25` splits evenly at its commas, and uneven rows are read as one column."""
    with copy.open(encoding="utf-8") as lines:
        top = "".join(islice(lines, 100))
    joined = re.search(r"^[^\n\"]*\d,\d+([;\t|])[-+]?\d|\d([;\t|])[-+]?\d+,\d", top, re.MULTILINE)
    if options.separator is None and separator == "," and joined:
        raise InputError(
            f"it may have decimal commas: pass --separator {joined[1] or joined[2]!r} "
            "--decimal-comma if so, and --separator ',' if not"
        )
    if width == 1 and options.separator is None and not options.decimal_comma:
        if re.search(r"^[^\n\"]*(\d ?[,;\t|]|[,;\t|] ?\d)", top, re.MULTILINE):
            raise _uneven(copy, options)
        if re.search(r"^ *[-+.\deE]+ +[-+.]?\d", top, re.MULTILINE):
            raise InputError("its numbers are separated by spaces; pass --separator ' '")


def _uneven(copy: Path, options: ReadOptions) -> InputError:
    """DuckDB does not say which line kept it from finding a dialect."""
    with copy.open(encoding="utf-8") as lines:
        top = list(islice(lines, 25_000))
    separator = options.separator or max(",;\t|", key="".join(top).count)
    reader = csv.reader(top, delimiter=separator)
    widths = [(reader.line_num + (options.skip_lines or 0), len(row)) for row in reader if row]
    usual = mode(width for _, width in widths) if widths else 0
    for line, width in widths:
        if width != usual:
            return PlacedError(
                Place("line", line),
                f" has {width} fields at {separator!r}, and most have {usual}; "
                "correct it, or see --separator, --decimal-comma and --skip-lines",
            )
    return InputError("it does not split into rows of equal length; check its quotes")


def _refuse_skipped_data(above: list[str], separator: str, width: int) -> None:
    """DuckDB takes any leading block of shorter rows for a title."""
    for number, line in enumerate(above, 1):
        if any(is_number(field.strip('"')) for field in line.split(separator)):
            raise PlacedError(
                Place("line", number),
                f" holds a number, but not the {width} fields of the rows from ",
                Place("line", len(above) + 1),
                f" on; if it is a title, pass --skip-lines {len(above)}",
            )
