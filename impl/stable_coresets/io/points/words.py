"""A file's rows as words, for points that are not numbers."""

from __future__ import annotations

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.labels import caseless, refuse_case_twins
from stable_coresets.io.limits import MAX_VALUES, limit
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.rows import open_rows
from stable_coresets.io.tables.cells import ERROR_CELLS, THOUSANDS
from stable_coresets.io.tables.layout import CouldBeData, is_number

_WHOLE = re.compile(r"-?\d+\.0+")
_EXPONENT = re.compile(r"-?\d(\.\d+)?[eE]\+0\d")


@dataclass(frozen=True)
class Words:
    """Row k is `codes[starts[k]:starts[k + 1]]`, positions in `words`. Code 0 is an empty cell."""

    words: list[str]
    codes: Array
    starts: Array
    lines: Array
    names: Sequence[str] | None = None
    text: bool = False
    decimal_comma: bool | None = False
    notes: tuple[str, ...] = ()

    def row(self, k: int) -> list[str]:
        return [self.words[code] for code in self.codes[self.starts[k] : self.starts[k + 1]]]

    def place(self, k: int) -> str:
        return f"{'line' if self.text else 'row'} {self.lines[k]:,}"

    def row_of_cells(self) -> Array:
        return np.repeat(np.arange(len(self.lines)), np.diff(self.starts))

    def rectangle(self) -> Array:
        """The codes, with empty cells at the end of short rows."""
        widths = np.diff(self.starts)
        width = max(int(widths.max()), len(self.names or ()))
        limit(len(widths) * width, MAX_VALUES, "values")
        table = np.zeros((len(widths), width), self.codes.dtype)
        table[np.arange(width) < widths[:, None]] = self.codes
        return table

    def values(self) -> Array:
        """The number that each word spells, or NaN."""
        return np.array([_number(word, self.decimal_comma) for word in self.words])

    def numbers(self, codes: Array, rows: Array, blanks: bool = False) -> Array:
        """What a block of codes from these rows spells. If `blanks` are allowed, they are NaN."""
        values = self.values()[codes]
        if (bad := ~np.isfinite(values) & ((codes > 0) | (not blanks))).any():
            row, column = np.argwhere(bad)[0]
            word = self.words[codes[row, column]]
            advice = "; see --decimal-comma and --decimal-point" if is_number(word) else ""
            raise InputError(
                f"{self.place(rows[row])} has {word[:40]!r} where a finite number belongs{advice}"
            )
        return np.asarray(values)


class Labels:
    """Numbers for the items, symbols or vertices that several files share."""

    def __init__(self, options: ReadOptions, names: Iterable[str] = ()) -> None:
        self.names: list[str] = []
        self._numbers: dict[str, int] = {}
        self._ignore_case = options.ignore_case
        for name in names:
            self.add(name)

    def find(self, word: str) -> int | None:
        number = self._numbers.get(self._key(word))
        if number is not None and self._ignore_case is None:
            refuse_case_twins((self.names[number], word), "pass --ignore-case or --match-case")
        return number

    def add(self, word: str) -> int:
        if (number := self.find(word)) is None:
            number = self._numbers[self._key(word)] = len(self.names)
            self.names.append(word)
        return number

    def _key(self, word: str) -> str:
        return tidy(word) if self._ignore_case is False else caseless(tidy(word))


def tidy(word: str) -> str:
    """Spacing and Unicode form tell no two words apart, and 3.0 and 3.0e+00 are 3."""
    word = " ".join(unicodedata.normalize("NFC", word).split())
    if _EXPONENT.fullmatch(word) and float(word).is_integer():
        return str(int(float(word)))
    return word.partition(".")[0] if _WHOLE.fullmatch(word) else word


def words_in(rows: Iterable[Sequence[str]]) -> set[str]:
    return set(map(tidy, {cell for row in rows for cell in row})) - {""}


def read_words(
    path: Path, options: ReadOptions, could_be_data: CouldBeData, ragged: bool = False
) -> Words:
    """Call it within `blamed_on(path)`."""
    with open_rows(path, options, could_be_data, ragged) as table:
        source = coded(table.rows, table.names)
    source = replace(
        source, text=table.text, decimal_comma=table.decimal_comma, notes=tuple(table.notes)
    )
    is_error = np.array([word.lower() in ERROR_CELLS for word in source.words])[source.codes]
    if is_error.any():
        cell = is_error.argmax()
        place, word = source.place(source.row_of_cells()[cell]), source.words[source.codes[cell]]
        raise InputError(f"{place} has the error {word}; correct or empty that cell")
    return source


def coded(rows: Iterable[tuple[int, Sequence[str]]], names: Sequence[str] | None) -> Words:
    """`rows` are pairs of a line's number and its cells."""
    spellings: dict[str, int] = defaultdict(count().__next__)
    codes, starts, lines = array("i"), [0], []
    for line, cells in rows:
        codes.extend(map(spellings.__getitem__, cells))
        limit(len(codes), MAX_VALUES, "values")
        starts.append(len(codes))
        lines.append(line)
    if not lines:
        raise InputError("it has no rows of data; if its first row is data, pass --no-header")
    words = {"": 0}
    merged = np.array([words.setdefault(tidy(word), len(words)) for word in spellings], np.int32)
    return Words(list(words), merged[np.asarray(codes)], np.array(starts), np.array(lines), names)


def _number(word: str, decimal_comma: bool | None) -> float:
    if decimal_comma is None and re.fullmatch(THOUSANDS, word):
        return np.nan
    if not is_number(word) or ("." if decimal_comma else ",") in word:
        return np.nan
    if word.isdigit() and len(word) < 300 and int(word) != float(word):
        return np.nan
    return float(word.replace(",", "."))
