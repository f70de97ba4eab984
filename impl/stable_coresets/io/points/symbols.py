"""A table of words, with the columns, rows and weights that the options choose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.words import Words, tidy, words_in
from stable_coresets.io.tables.cells import Numbers
from stable_coresets.io.tables.layout import counts_columns, is_number
from stable_coresets.io.tables.names import folded, listed, numbered, positions, unique
from stable_coresets.io.tables.selection import Selector

# A blank cell is missing among symbols, pads an order, and leaves an item unranked among ranks.
Cells = Literal["symbols", "orders", "ranks"]


@dataclass(frozen=True)
class Symbols:
    """`data.points` holds codes of `source`."""

    data: Dataset
    source: Words

    @property
    def codes(self) -> Array:
        return np.asarray(self.data.points)

    def place(self, k: int) -> str:
        return self.source.place(self.data.file_rows[k])

    def used(self) -> list[str]:
        codes = np.flatnonzero(np.bincount(self.codes.ravel()))
        return [self.source.words[code] for code in codes if code]

    def translated(self, meaning: Callable[[str], int | None], complaint: str = "") -> Dataset:
        """Each word as the number that it means, and a blank as −1. None is an error."""
        meanings = {word: meaning(word) for word in self.used()} | {"": -1}
        numbers = [meanings.get(word) for word in self.source.words]
        if None in meanings.values():
            row, column = np.argwhere(np.array([k is None for k in numbers])[self.codes])[0]
            word, name = self.source.words[self.codes[row, column]], self.data.columns[column]
            raise InputError(f"{self.place(row)} has {word[:60]!r} in column {name!r}, {complaint}")
        return replace(self.data, points=np.array([k or 0 for k in numbers])[self.codes])


def could_be_symbols(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool | None:
    """Names are distinct words that do not come again in their columns."""
    cells = {k: tidy(cell) for k, cell in enumerate(row) if cell}
    words = list(cells.values())
    again = [word in words_in(other[k : k + 1] for other in below) for k, word in cells.items()]
    if all(again) or not below or (all(map(is_number, words)) and not counts_columns(words)):
        return True
    if any(again) or any(map(is_number, words)) or len(set(words)) < len(words):
        return None
    return False


def select_symbols(
    source: Words, options: ReadOptions, like: Dataset | None = None, cells: Cells = "symbols"
) -> Symbols:
    """With `like`, the columns of that data: by name if both have names, else in order."""
    codes, values, named = source.rectangle(), source.values(), source.names is not None
    header = [*(source.names or ()), *[""] * codes.shape[1]][: codes.shape[1]]
    has_unnamed = any(codes[:, k].any() for k, name in enumerate(header) if k and not name)
    if named and source.text and options.header is None and has_unnamed:
        raise InputError(
            "its header leaves a column unnamed; pass --header, or --skip-lines for a title"
        )
    names = unique(header) if named else numbered(codes.shape[1])
    if like is not None and options.columns is None:
        options = replace(options, columns=_columns_like(like, names, named, options))
    selector = Selector(names, options, named=named)

    def column(k: int) -> Numbers | str:
        blank = codes[:, k] == 0
        if names[k] == weights_name:
            return Numbers(source.numbers(codes[:, [k]], np.arange(len(codes)), True)[:, 0], blank)
        if k not in selector.required:
            if blank.all() and not (cells == "ranks" and header[k]):
                return "empty"
            if cells == "ranks" and not blank.all() and np.isnan(values[codes[:, k]]).all():
                return "not numeric"
        return Numbers(values[codes[:, k]], blank & (cells == "symbols" or options.drop_missing))

    weights_name = options.weights and names[positions([options.weights], names)[0]]
    missing = selector.add(len(codes), ((k, column(k)) for k in selector.wanted))
    choice = selector.finish()
    points = codes[~missing][:, list(choice.positions)]
    if like is not None and cells == "symbols" and points.shape[1] != len(like.columns):
        raise InputError(
            f"it has {points.shape[1]:,} columns, and the data {len(like.columns):,}; "
            "--coreset-weights names a column of weights"
        )
    return Symbols(choice.dataset(points, selector.weights, missing, source.notes), source)


def _columns_like(
    like: Dataset, names: Sequence[str], named: bool, options: ReadOptions
) -> tuple[str, ...] | None:
    known = set(map(folded, [*like.columns, *like.skipped]))
    present = set(map(folded, names)) - {folded(options.weights or "")}
    if not (named and like.named):
        return like.columns if present == known else None
    if present >= set(map(folded, like.columns)) and not present <= known:
        raise InputError(
            f"the data has no column {listed(sorted(present - known))}; "
            "name it with --coreset-weights if it holds weights, or remove it"
        )
    return like.columns
