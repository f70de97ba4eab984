"""Delimited text: its decoding, its separator and decimal mark, and its rows."""

from __future__ import annotations

import csv
import io
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from coreset_theory.errors import InputError
from stable_coresets.io.formats.streams import open_bytes
from stable_coresets.io.formats.workbook import open_sheet
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.cells import THOUSANDS
from stable_coresets.io.tables.layout import Row, is_number
from stable_coresets.io.tables.names import listed

Source = Path | IO[bytes]

_TOP_LINES = 1000
_TOP_CHARACTERS = 2**21
_MAX_CELL_LENGTH = 2**27
_SEPARATORS = {*string.punctuation, " ", "\t"} - {'"'}
_DECIMAL_COMMA = re.compile(r"[-+]?[\d.]*\d,\d+([eE][-+]?\d+)?")
_SPACED = re.compile(r"^ *[-+.\d][-+.\deE]*( +[-+]?\.?\d[-+.\deE]*)+ *$", re.MULTILINE)


@dataclass(frozen=True)
class Text:
    """The lines `top` follow `skipped` others, and `rest` is unread. `head` is their rows.

    `decimal_comma` is None if nothing shows whether 1.250 is more than a thousand.
    """

    top: list[str]
    rest: IO[str]
    skipped: int
    head: list[Row]
    separator: str
    decimal_comma: bool | None


@contextmanager
def open_text(source: Source, options: ReadOptions, ragged: bool = False) -> Iterator[Text]:
    """The first lines settle the dialect, so that a stream is read as a file is."""
    name = source.name.lower() if isinstance(source, Path) else ""
    with decoded(source, options) as text:
        skipped = sum(1 for _ in islice(text, options.skip_lines or 0))
        top = [text.readline().removeprefix("\ufeff")]
        size = 0
        while len(top) < _TOP_LINES and size < _TOP_CHARACTERS and (line := text.readline()):
            top.append(line)
            size += len(line)
        separator = "," if name.endswith(".xlsx") else options.separator
        if declared := re.fullmatch(r'"?sep=(.)"?\s*', top[0], re.IGNORECASE):
            separator, top, skipped = separator or declared[1], top[1:], skipped + 1
        if separator is None and name.endswith((".tsv", ".tsv.gz")):
            separator = "\t"
        separator = separator or _separator(top, options, ragged)
        if separator not in _SEPARATORS:
            raise InputError("--separator takes one punctuation mark, a space, or the word tab")
        head = _head(top, separator, options, skipped)
        comma = options.decimal_comma
        if comma is None:
            comma = False if name.endswith(".xlsx") else _has_decimal_commas(head, separator)
        yield Text(top, text, skipped, head, separator, comma)


@contextmanager
def decoded(source: Source, options: ReadOptions) -> Iterator[IO[str]]:
    """Python's decoder knows every encoding and line ending, and verifies gzip's checksum."""
    if isinstance(source, Path) and source.suffix.lower() == ".xlsx":
        with open_sheet(source, options) as sheet:
            yield sheet
        return
    with open_bytes(source) if isinstance(source, Path) else source as raw:
        try:
            text = io.TextIOWrapper(raw, options.encoding)
        except LookupError as error:
            raise InputError(f"--encoding {options.encoding!r} is no text encoding") from error
        try:
            yield text
        except UnicodeError as error:
            raise InputError(
                f"it is not {options.encoding} text; name its encoding, as in --encoding cp1252 "
                "or --encoding utf-16"
            ) from error


def split_rows(lines: Iterable[str], separator: str, skipped: int, strict: bool) -> Iterator[Row]:
    """Every row, the blank ones too. `skipped` lines of the file come before these."""
    csv.field_size_limit(_MAX_CELL_LENGTH)
    if separator == " ":
        lines = map(str.strip, lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            yield Row(skipped + reader.line_num, cells)
    except csv.Error as error:
        line = skipped + reader.line_num
        raise InputError(f"line {line:,}: {error}; check its quotes") from error


def _head(top: list[str], separator: str, options: ReadOptions, skipped: int = 0) -> list[Row]:
    """The rows that are neither blank nor the footer, with their cells stripped."""
    rows = [
        Row(line, [cell.strip() for cell in cells])
        for line, cells in split_rows(top, separator, skipped, strict=False)
        if any(map(str.strip, cells))
    ]
    return rows[: max(len(rows) - (options.skip_footer or 0), 1)]


def _separator(top: list[str], options: ReadOptions, ragged: bool) -> str:
    """The mark that splits the most rows alike. If rows may be ragged, any that recurs fits."""
    bare = re.sub(r'"[^"]*"', '""', "".join(top))
    marks = [mark for mark in (";\t|" if options.decimal_comma else ",;\t|") if mark in bare]
    if not marks and _SPACED.search(bare):
        raise InputError("its numbers are separated by spaces; pass --separator ' '")
    if not marks and options.decimal_comma and not re.search('",|,"', bare):
        return "\t"
    if len(marks) < 2:
        return marks[0] if marks else ","
    splits = {mark: [row.cells for row in _head(top, mark, options)] for mark in marks}
    scores = {}
    for mark, rows in splits.items():
        widths = Counter(len(row) for row in rows if len(row) > 1)
        scores[mark] = min(widths.total(), 2) if ragged else max(widths.values(), default=0)
    for mark, rows in splits.items():
        if not ragged and 2 * scores[mark] > len(rows) and _commas_are_in_numbers(rows):
            return mark
    best = [mark for mark in marks if scores[mark] == max(scores.values())]
    if len(best) > 1:
        raise InputError(f"it could be split at any of {listed(best)}; choose with --separator")
    return best[0]


def _commas_are_in_numbers(rows: Sequence[Sequence[str]]) -> bool:
    """As in 0,5;0,25, which splits evenly at its commas too. Titles and names may have any."""
    cells = [cell for row in rows[len(rows) // 2 :] for cell in row if "," in cell]
    return bool(cells) and all(map(_DECIMAL_COMMA.fullmatch, cells))


def _has_decimal_commas(head: list[Row], separator: str) -> bool | None:
    """Between commas, a point is a decimal point. Elsewhere some number has to show it."""
    if separator == "," and any(len(row.cells) > 1 for row in head):
        return False
    cells = {cell for row in head for cell in row.cells}
    doubtful = {cell for cell in cells if re.fullmatch(THOUSANDS, cell)}
    if any("." in cell and is_number(cell) for cell in cells - doubtful):
        return False
    if separator == ";":
        return True if any(map(_DECIMAL_COMMA.fullmatch, cells - doubtful)) else None
    return None if doubtful else False
