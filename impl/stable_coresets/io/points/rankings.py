"""Rankings: each row lists every item once, from best to worst."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.symbols import Symbols, select_symbols
from stable_coresets.io.points.words import Words
from stable_coresets.io.tables.layout import is_number
from stable_coresets.io.tables.names import in_order, listed

_PLACE = re.compile(r"\d|\b(first|second|best|worst)", re.IGNORECASE)


def rankings_in(
    source: Words,
    options: ReadOptions,
    items: Sequence[str] | None = None,
    like: Dataset | None = None,
) -> tuple[Dataset, Sequence[str]]:
    """Rows of positions in `items`, which are those of the file in order unless given.

    `like` is the data that the given items came from.
    """
    symbols = select_symbols(source, options, _is_header, like)
    if options.header is None and like is None:
        _refuse_ranks(symbols)
    items = _usual_items(symbols) if items is None else items
    data = symbols.translated(
        {item: k for k, item in enumerate(items)}.get,
        f"so it is no permutation of {listed(items, 8)}; --columns chooses the columns of items",
    )
    _refuse_repeats(symbols)
    return data, items


def _is_header(source: Words) -> bool:
    """A row that has none of the next row's items."""
    return len(source.lines) > 1 and not (set(source.row(0)) - {""}) & set(source.row(1))


def _refuse_ranks(symbols: Symbols) -> None:
    """A column of ranks for each item would be read as the inverse permutations."""
    data = symbols.data
    places = not data.named or any(map(_PLACE.search, data.columns))
    if not places and all(map(is_number, symbols.used())):
        raise InputError(
            f"its columns {listed(data.columns, 4)} look like items with a rank in each cell, but "
            "a row must list the items from best to worst; pass --header if it does"
        )


def _usual_items(symbols: Symbols) -> list[str]:
    """The d most frequent words, so that a misspelling is blamed on its own row."""
    codes = np.asarray(symbols.data.points)
    counts = np.bincount(codes.ravel())
    if np.count_nonzero(counts) < codes.shape[1]:
        _refuse_repeats(symbols)
    usual = np.argsort(-counts, kind="stable")[: codes.shape[1]]
    return in_order(symbols.source.words[code] for code in usual)


def _refuse_repeats(symbols: Symbols) -> None:
    ordered = np.sort(np.asarray(symbols.data.points), axis=1)
    repeats = np.argwhere(ordered[:, 1:] == ordered[:, :-1])
    if len(repeats):
        row, column = repeats[0]
        item = symbols.source.words[ordered[row, column]]
        raise InputError(f"{symbols.place(row)} is no permutation: it ranks {item[:60]!r} twice")
