"""A file as rows of words, for points that are not numbers. Rows may differ in length."""

from __future__ import annotations

import csv
import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.io.formats.delimited import SEPARATORS, open_text
from stable_coresets.io.formats.workbook import with_known_separator
from stable_coresets.io.limits import MAX_VALUES, limit
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.reading import is_text, open_source
from stable_coresets.io.tables.cells import ERROR_CELLS
from stable_coresets.io.tables.table import CellTable

_WHOLE = re.compile(r"-?\d+\.0+")
_EXPONENT = re.compile(r"-?\d(\.\d+)?[eE]\+0\d")
_SPACED = re.compile(r"^ *\d+ +\d+( +[\d.]+)* *$", re.MULTILINE)
MAX_DENSE = 200_000_000


@dataclass(frozen=True)
class Words:
    """Row k is `codes[starts[k]:starts[k + 1]]`, positions in `words`. Code 0 is an empty cell.

    `lines` numbers the rows as in the file. Unless it is `text`, the format settles the `names`.
    """

    words: list[str]
    codes: Array
    starts: Array
    lines: Array
    text: bool
    names: Sequence[str] | None = None
    notes: tuple[str, ...] = ()

    def row(self, k: int) -> list[str]:
        return [self.words[code] for code in self.codes[self.starts[k] : self.starts[k + 1]]]

    def place(self, k: int) -> str:
        return f"{'line' if self.text else 'row'} {self.lines[k]:,}"

    def below_first(self) -> Words:
        if len(self.lines) == 1:
            raise InputError("it has a header but no data; if that row is data, pass --no-header")
        cut = self.starts[1]
        return replace(
            self, codes=self.codes[cut:], starts=self.starts[1:] - cut, lines=self.lines[1:]
        )


def tidy(word: str) -> str:
    """Spacing and Unicode form tell no two words apart, and 3.0 and 3.0e+00 are 3."""
    word = " ".join(unicodedata.normalize("NFC", word).split())
    if _EXPONENT.fullmatch(word) and float(word).is_integer():
        return str(int(float(word)))
    return word.partition(".")[0] if _WHOLE.fullmatch(word) else word


def read_words(path: Path, options: ReadOptions) -> Words:
    """Call it within `blamed_on(path)`."""
    if is_text(path) and not options.transpose:
        lines = _text_rows(path, with_known_separator(path, options))
        return _without_errors(coded(lines, options.skip_footer or 0, text=True))
    with open_source(path, options) as source:
        if isinstance(source, CellTable):
            rows = enumerate(_table_rows(source), 1)
            return replace(coded(rows, 0, text=False), names=source.names)
        n, d = source.shape
        if n * d == 0:
            raise InputError("it is empty")
        if not isinstance(source, np.ndarray):
            limit(n * d, MAX_DENSE, "cells in a sparse matrix of symbols")
            source = source.toarray()
        values, codes = np.unique(source.ravel(), return_inverse=True)
        texts = [str(value) if np.isfinite(value) else "" for value in values.tolist()]
        words, merged = _merged(texts)
        return Words(words, merged[codes], np.arange(n + 1) * d, np.arange(1, n + 1), text=False)


def _without_errors(source: Words) -> Words:
    errors = [code for code, word in enumerate(source.words) if word.lower() in ERROR_CELLS]
    if errors and (found := np.isin(source.codes, errors)).any():
        row = int(np.searchsorted(source.starts, found.argmax(), side="right")) - 1
        word = source.words[source.codes[found.argmax()]]
        raise InputError(f"{source.place(row)} has the error {word}; correct or empty that cell")
    return source


def _text_rows(path: Path, options: ReadOptions) -> Iterator[tuple[int, Sequence[str]]]:
    with open_text(path, options) as text:
        top = list(islice(text, 1000))
        top[:1] = [line.removeprefix("\ufeff") for line in top[:1]]
        if top and re.fullmatch(r"sep=.\n", top[0]):
            raise InputError("it starts with a spreadsheet's sep= line; pass --skip-lines 1")
        separator = options.separator or _separator("".join(top), options)
        if separator not in SEPARATORS:
            raise InputError("--separator takes one punctuation mark, a space, or the word tab")
        lines: Iterable[str] = chain(top, text)
        if separator == " ":
            lines = map(str.strip, lines)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                yield reader.line_num + (options.skip_lines or 0), row
        except csv.Error as error:
            line = reader.line_num + (options.skip_lines or 0)
            raise InputError(f"line {line:,}: {error}; check its quotes") from error


def _separator(top: str, options: ReadOptions) -> str:
    bare = re.sub(r'"[^"]*"', "", top)
    separator = max(";\t|" if options.decimal_comma else ",;\t|", key=bare.count)
    if separator not in bare and _SPACED.search(bare):
        raise InputError("its numbers are separated by spaces; pass --separator ' '")
    return separator


def _table_rows(table: CellTable) -> Iterator[Sequence[str]]:
    if {"list", "array", "struct", "map"} & set(table.types):
        raise InputError("it has a column with several values in each cell; give one to a column")
    cells = ", ".join(f"coalesce(c{k}::VARCHAR, '')" for k in range(len(table.names)))
    result = table.database.execute(f"SELECT {cells} FROM cells")
    while rows := result.fetchmany(10_000):
        yield from rows


def coded(rows: Iterable[tuple[int, Sequence[str]]], footer: int, text: bool) -> Words:
    seen: dict[str, int] = defaultdict(count().__next__)
    codes, starts, lines, empty = array("i"), [0], [], 0
    for line, row in rows:
        if text and not any(map(str.strip, row)):
            empty += 1
            continue
        codes.extend(map(seen.__getitem__, row))
        limit(len(codes), MAX_VALUES, "values")
        starts.append(len(codes))
        lines.append(line)
    n = len(lines) - footer
    if n <= 0:
        raise InputError("--skip-footer leaves no rows" if lines else "it is empty")
    words, merged = _merged(seen)
    notes = (f"empty rows passed over: {empty:,}",) if empty else ()
    kept = merged[np.asarray(codes)[: starts[n]]]
    return Words(words, kept, np.array(starts[: n + 1]), np.array(lines[:n]), text, None, notes)


def _merged(spellings: Iterable[str]) -> tuple[list[str], Array]:
    words = {"": 0}
    codes = [words.setdefault(tidy(word), len(words)) for word in spellings]
    return list(words), np.array(codes, dtype=np.int32)
