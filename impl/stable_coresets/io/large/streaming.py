"""A file larger than memory, or standard input, read a part at a time by the usual rules."""

from __future__ import annotations

import io
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.formats.delimited import open_delimited, open_text
from stable_coresets.io.formats.parquet import open_parquet
from stable_coresets.io.formats.workbook import with_known_separator
from stable_coresets.io.large.batches import Batch, batch_of, incomplete_rows
from stable_coresets.io.limits import limit
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.places import Unit, shifted
from stable_coresets.io.reading import blamed_on, is_matrix, is_text, open_source
from stable_coresets.io.tables.cells import numbers_in
from stable_coresets.io.tables.exactness import exact_array
from stable_coresets.io.tables.names import positions
from stable_coresets.io.tables.table import CellTable, Matrix, database_for

CHARACTERS_PER_PART = 2**23
CELLS_PER_PART = 2**21
_HEAD_ROWS = 128
_MAX_ROW_LENGTH = 2**26


class _Parts:
    """Holds every part to the columns of the first, and counts the rows."""

    def __init__(self, options: ReadOptions, visit: Callable[[Batch], None]) -> None:
        self._options, self._visit = options, visit
        self._first: Dataset | None = None
        self._rows = self._dropped = 0

    def read(self, source: CellTable | Matrix, repeated: int = 0) -> None:
        """The first `repeated` rows of `source` belong to an earlier part."""
        start, options = self._rows - repeated, self._options
        with _renumbered("data row", start):
            if self._first is not None:
                options = replace(options, columns=self._first.columns)
                _refuse_late_columns(source, self._first)
                if options.drop_missing and (gaps := incomplete_rows(source, self._first)).all():
                    self._count(0, gaps.size - repeated)
                    return
            batch = batch_of(source, options, start).below(repeated)
        if self._first is None:
            self._first = replace(batch.data, points=batch.data.points[:0].copy(), weights=None)
        self._visit(batch)
        self._count(batch.kept.size, batch.data.dropped_rows)

    def account(self) -> Dataset:
        if self._first is None:
            raise InputError("it is empty")
        return replace(self._first, dropped_rows=self._dropped)

    def _count(self, kept: int, dropped: int) -> None:
        self._rows += kept + dropped
        self._dropped += dropped


def scan(path: Path, options: ReadOptions, visit: Callable[[Batch], None]) -> Dataset:
    """Visits each part in order. The result has no points, and says what was left out."""
    parts = _Parts(options, visit)
    with blamed_on(path):
        if path.name.lower().endswith(".npy") and is_matrix(path):
            _scan_npy(path, options, parts)
        elif is_matrix(path) or options.transpose:
            with open_source(path, options) as source:
                parts.read(source)
        elif is_text(path):
            with open_text(path, options) as text:
                _scan_text(text, with_known_separator(path, options), parts)
        else:
            _scan_parquet(path, options, parts)
        return parts.account()


def scan_stream(stream: IO[bytes], options: ReadOptions, visit: Callable[[Batch], None]) -> Dataset:
    """`scan` for CSV or TSV that can be read only once."""
    parts = _Parts(options, visit)
    with blamed_on(Path("standard input")):
        if options.transpose:
            raise InputError("--transpose is for .npy and Matrix Market files")
        try:
            text = io.TextIOWrapper(stream, options.encoding)
        except LookupError as error:
            raise InputError(f"--encoding {options.encoding!r} is no text encoding") from error
        for _ in range(options.skip_lines or 0):
            if not text.readline():
                break
        _scan_text(text, options, parts)
        return parts.account()


def _scan_text(text: IO[str], options: ReadOptions, parts: _Parts) -> None:
    """Each later part is read beneath the file's first lines, which settle header and dialect."""
    skipped = None if options.skip_lines is None else 0
    last = replace(options, encoding="utf-8", skip_lines=skipped)
    inner = replace(last, skip_footer=0)
    head, repeated, lines = "", 0, options.skip_lines or 0
    for part, is_last in _text_parts(text):
        with (
            _renumbered("line", lines - head.count("\n")),
            _as_table(head + part, last if is_last else inner) as table,
        ):
            if _row_count(table) < repeated:
                raise InputError("--skip-footer is too long for a file that is read in parts")
            parts.read(table, repeated)
        lines += part.count("\n")
        if not head and not is_last:
            top = io.StringIO(part)
            head = "".join(_whole_rows(top, 1) for _ in range(_HEAD_ROWS))
            with _as_table(head, inner) as table:
                repeated = _row_count(table)


def _text_parts(text: IO[str]) -> Iterator[tuple[str, bool]]:
    """The last part is a long one, so that it holds the whole footer."""
    part = _whole_rows(text, CHARACTERS_PER_PART)
    while len(following := _whole_rows(text, CHARACTERS_PER_PART)) >= CHARACTERS_PER_PART:
        yield part, False
        part = following
    if part:
        yield part + following, True


def _whole_rows(text: IO[str], least: int) -> str:
    """Reads on to the end of a line that is not within quotes."""
    pieces = [text.read(least)]
    quotes, extra = pieces[0].count('"'), 0
    while quotes % 2 or not pieces[-1].endswith("\n"):
        if not (line := text.readline(_MAX_ROW_LENGTH)):
            break
        pieces.append(line)
        quotes, extra = quotes + line.count('"'), extra + len(line)
        limit(extra, _MAX_ROW_LENGTH, "characters in a row; check its quotes")
    return "".join(pieces)


@contextmanager
def _as_table(text: str, options: ReadOptions) -> Iterator[CellTable]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "part.csv")
        path.write_text(text, encoding="utf-8")
        with open_delimited(path, options) as table:
            yield table


def _scan_parquet(path: Path, options: ReadOptions, parts: _Parts) -> None:
    with open_parquet(path, options) as whole:
        n, width = _row_count(whole), len(whole.names)
        # DuckDB skips to a row fastest by this virtual column, unless the file has its own.
        skips = "file_row_number" not in map(str.lower, whole.names)
    step = max(CELLS_PER_PART // width, 1024)
    with database_for(path) as (database, pattern):
        database.execute("SET enable_external_file_cache = false; SET threads = 1")
        file = database.read_parquet(pattern, hive_partitioning=False, file_row_number=skips)
        for start in range(0, max(n, 1), step):
            within = f"file_row_number BETWEEN {start} AND {start + step - 1}"
            part = file.filter(within) if skips else file.limit(step, start)
            part.project(", ".join(f"#{k + 1} AS c{k}" for k in range(width))).create_view("cells")
            parts.read(replace(whole, database=database))


def _scan_npy(path: Path, options: ReadOptions, parts: _Parts) -> None:
    """The file is mapped afresh for each part, so that its pages do not add up."""

    def mapped() -> np.ndarray[tuple[int, ...], np.dtype[np.generic]]:
        array = np.asarray(np.lib.format.open_memmap(path, mode="r"))
        if array.ndim not in (1, 2):
            raise InputError(f"its array has {array.ndim} axes, not one row for each point")
        array = array.reshape((*array.shape, 1)[:2])
        return array.T if options.transpose else array

    n, width = mapped().shape
    step = max(CELLS_PER_PART // max(width, 1), 1)
    for start in range(0, n, step):
        parts.read(exact_array(mapped()[start : start + step]))


def _row_count(table: CellTable) -> int:
    return int(table.database.execute("SELECT count(*) FROM cells").fetchall()[0][0])


def _refuse_late_columns(source: CellTable | Matrix, first: Dataset) -> None:
    if isinstance(source, CellTable):
        empty = [name for name, reason in first.skipped.items() if reason == "empty"]
        for k, column in numbers_in(source, positions(empty, source.names)).items():
            if not isinstance(column, str):
                raise InputError(
                    f"column {source.names[k]!r} is empty at first and has numbers later; "
                    "say which columns to use with --columns"
                )


@contextmanager
def _renumbered(unit: Unit, offset: int) -> Iterator[None]:
    """An error counts lines and rows in a part, and the user in the file."""
    try:
        yield
    except InputError as error:
        if offset == 0:
            raise

        remark = "" if unit == "line" else " (any count is of one part of the file)"
        raise shifted(error, unit, offset, remark) from error
