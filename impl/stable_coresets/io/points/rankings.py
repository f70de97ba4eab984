"""Ballots: rows that list items from best to worst, or that give each item's rank."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.symbols import Symbols, select_symbols
from stable_coresets.io.points.words import Labels, Words, words_in
from stable_coresets.io.tables.layout import counts_columns, is_number
from stable_coresets.io.tables.names import in_order, listed
from stable_coresets.solvers.rankings.ballots import read_ranks, require_shape
from stable_coresets.solvers.rankings.profile import Profile


@dataclass(frozen=True, kw_only=True)
class Ballots(Dataset):
    """`points` are the full rankings of `profile.as_rankings()`, from the file's `rows`."""

    profile: Profile
    rows: Array

    @classmethod
    def of(cls, profile: Profile, read: Dataset) -> Ballots:
        points, weights, ballots = profile.split()
        notes = read.notes
        if tied := len(points) - len(read.file_rows):
            notes += (f"ballots with ties or gaps, each two rankings of half its weight: {tied:,}",)
        fields = vars(replace(read, points=points.astype(int), weights=weights, notes=notes))
        return cls(**fields, profile=profile, rows=read.file_rows[ballots])

    @property
    def file_rows(self) -> Array:
        return self.rows

    @property
    def places(self) -> list[str]:
        """Names for the columns of `points`."""
        return [f"place {k + 1}" for k in range(self.shape[1])]


def refuse_ties(data: Dataset | None, what: str) -> None:
    if isinstance(data, Ballots) and data.shape[0] > len(data.profile.positions):
        raise InputError(f"{what} has no rule for ties and unranked items, which some ballots have")


def could_be_order(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool | None:
    """A ballot shares an item with another."""
    if not below:
        return True
    if not row[0] and all(other[0] for other in below):  # It is above a saved row index.
        return False
    return None if counts_columns(row) else bool(words_in([row]) & words_in(below))


def ballots_in(
    source: Words, options: ReadOptions, ranks: bool | None, like: Ballots | None = None
) -> Ballots:
    """With `like`, ballots over that data's items."""
    symbols = select_symbols(source, options, like, "ranks" if ranks else "orders")
    data = symbols.data
    if ranks is None and like is None and data.named and all(map(is_number, symbols.used())):
        raise InputError(
            f"its columns {listed(data.columns, 4)} may be items with a rank in each cell, or "
            "places with an item in each; pass --ranks or --orders"
        )
    if not ranks and like is None and options.columns is None:
        _refuse_shuffled_places(data.columns)
    if like is not None:
        items = Labels(options, like.profile.items)
    elif ranks:
        items = Labels(options, in_order(data.columns))
    else:
        items = Labels(options, in_order(Labels(options, symbols.used()).names))
        if ranks is None:
            _refuse_strays(symbols, items)
    require_shape(data.shape[0], len(items.names))
    places = _from_ranks(symbols, items) if ranks else _from_orders(symbols, items)
    reading = "each item's rank" if ranks else "the items from best to worst"
    data = replace(data, notes=(*data.notes, f"each row lists {reading}"))
    return Ballots.of(Profile.from_positions(places, items.names, data.weights), data)


def _from_ranks(symbols: Symbols, items: Labels) -> Array:
    columns = [items.find(name) for name in symbols.data.columns]
    if len(columns) != len(items.names) or set(columns) != set(range(len(columns))):
        raise InputError(f"it must have a column for each of the items {listed(items.names, 8)}")
    ranks = symbols.source.numbers(symbols.codes, symbols.data.file_rows, blanks=True)
    return read_ranks(ranks[:, np.argsort(np.array(columns))])


def _from_orders(symbols: Symbols, items: Labels) -> Array:
    complaint = f"which is none of the items {listed(items.names, 8)}"
    orders, d = np.asarray(symbols.translated(items.find, complaint).points), len(items.names)
    ascending = np.sort(orders, axis=1)
    if (repeats := (np.diff(ascending, axis=1) == 0) & (ascending[:, 1:] >= 0)).any():
        row, column = np.argwhere(repeats)[0]
        item = items.names[ascending[row, column]]
        raise InputError(f"{symbols.place(row)} is no permutation: it ranks {item[:60]!r} twice")
    filled = orders >= 0
    places = np.full((len(orders), d), d, np.min_scalar_type(d))
    places[filled.nonzero()[0], orders[filled]] = filled.cumsum(axis=1)[filled] - 1
    return places


def _refuse_shuffled_places(columns: Sequence[str]) -> None:
    """Names that differ only in a number, as `r1, r10, r2` do, must count upwards."""
    if len({re.sub(r"[0-9]+", "0", name) for name in columns}) > 1:
        return
    numbers = [[int(digits) for digits in re.findall(r"[0-9]+", name)] for name in columns]
    if numbers != sorted(numbers):
        raise InputError(
            f"its columns {listed(columns, 4)} are numbered out of order; "
            "list them from best to worst with --columns"
        )


def _refuse_strays(symbols: Symbols, items: Labels) -> None:
    """More items than places may be short ballots, or a misspelling, a note or a column of ids."""
    if len(items.names) <= symbols.codes.shape[1]:
        return
    orders = np.asarray(symbols.translated(items.find).points)
    uses = np.bincount(orders[orders >= 0])
    if uses.min() == 1 or orders.min() >= 0:
        row, column = np.argwhere(orders == uses.argmin())[0]
        raise InputError(
            f"{symbols.place(row)} has {items.names[uses.argmin()][:60]!r} in column "
            f"{symbols.data.columns[column]!r}, so it is no permutation: there are "
            f"{len(items.names):,} items for {orders.shape[1]:,} places; pass --orders if the "
            "ballots are short, or --ranks, --columns or --skip-footer"
        )
