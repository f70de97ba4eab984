"""Ballots as people write them: items by name or number, with ties and omissions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NewType

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array, as_numbers
from stable_coresets.core.labels import is_blank, is_whole, name_of, refuse_case_twins
from stable_coresets.metrics.rankings import MAX_ITEMS

# Item numbers from best to worst.
Ranking = NewType("Ranking", Array)
# For each item, how many items are above it. An unranked item has position d.
Positions = NewType("Positions", Array)
MAX_CELLS = 200_000_000


class Items:
    """Finds an item by its name. Unless items are named by integers, also by its number from 0."""

    def __init__(self, names: Iterable[object]) -> None:
        given = list(names)
        self.names = tuple(map(name_of, given))
        require_shape(1, len(self.names))
        self._numbers = {name: k for k, name in enumerate(self.names)}
        if len(self._numbers) < len(self.names):
            raise InputError(f"two items are named {Counter(self.names).most_common(1)[0][0]!r}")
        self._integers_are_names = any(map(is_whole, given)) or all(
            name.removeprefix("-").isdecimal() for name in self.names
        )

    @property
    def go_by_number(self) -> bool:
        """Whether the integer k means item k."""
        return not self._integers_are_names or self.names == tuple(map(str, range(len(self.names))))

    def number(self, item: Any, where: str) -> int:
        if is_whole(item) and not self._integers_are_names:
            if 0 <= item < len(self.names):
                return int(item)
        elif (name := name_of(item)) in self._numbers:
            return self._numbers[name]
        raise InputError(f"{where} holds the unknown item {item!r:.60}")

    def named(self, listing: Iterable[Any]) -> list[Any]:
        """A list of all the items, by name. It may give them by number, as a `Ranking` does."""
        given, numbers = list(listing), set(range(len(self.names)))
        if not all(map(is_whole, given)) or set(given) != numbers:
            return given
        if set(self.names) == set(map(str, numbers)) and not isinstance(listing, np.ndarray):
            return given
        return [self.names[int(k)] for k in given]

    def positions(self, tiers: Iterable[Iterable[object]], where: str) -> list[int]:
        """The positions on one ballot, which lists sets of tied items from best to worst."""
        d, above = len(self.names), 0
        places = [d] * d
        for tier in tiers:
            place = above
            for item in tier:
                number = self.number(item, where)
                if places[number] != d:
                    raise InputError(f"{where} ranks the item {self.names[number]!r} twice")
                places[number] = place
                above += 1
        return places


def require_shape(ballots: int, items: int) -> None:
    if not ballots or not items:
        raise InputError(f"there are no {'items' if ballots else 'ballots'}")
    if items > MAX_ITEMS:
        raise InputError(f"there are {items:,} items, and the limit is {MAX_ITEMS:,}")
    if ballots * items > MAX_CELLS:
        raise InputError(f"ballots times items is past the limit of {MAX_CELLS:,}")


def read_ballots(ballots: Any, items: Items | None) -> tuple[Items, Positions]:
    """With no `items`, they are the names that occur, in sorted order."""
    if not _is_collection(ballots):
        raise InputError(f"the ballots must be a list or an array, not {ballots!r:.60}")
    rows = [list(_tiers(ballot, row)) for row, ballot in enumerate(ballots)]
    require_shape(len(rows), 1)
    items = items or _items_in([item for row in rows for tier in row for item in tier])
    d = len(items.names)
    require_shape(len(rows), d)
    places = np.empty((len(rows), d), np.min_scalar_type(d))
    for row, tiers in enumerate(rows):
        places[row] = items.positions(tiers, f"ballot {row}")
    return items, Positions(places)


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | dict)


def _tiers(ballot: Any, row: int) -> Iterator[list[object]]:
    if not _is_collection(ballot) or isinstance(ballot, set | frozenset):
        raise InputError(f"ballot {row} must list items from best to worst, not {ballot!r:.60}")
    for entry in ballot:
        tier = entry if _is_collection(entry) else [entry]
        yield [item for item in tier if not is_blank(item)]


def _items_in(used: Sequence[Any]) -> Items:
    if strangers := [item for item in used if not (isinstance(item, str) or is_whole(item))]:
        raise InputError(f"the ballots hold the unknown item {strangers[0]!r:.60}")
    if len({isinstance(item, str) for item in used}) > 1:
        raise InputError("the ballots mix names and numbers; give `items` to relate them")
    names = sorted(set(used))
    refuse_case_twins(names, "spell each item in one way, or list both in `items`")
    return Items(names)


def read_ranks(table: Any) -> Positions:
    """Each column holds an item's rank. Lower is better, equals are tied, and a blank is none."""
    cells = np.asarray(table)
    if cells.dtype.kind == "O":
        cells = np.where(np.vectorize(is_blank, [bool])(cells), np.nan, cells)
    ranks = as_numbers(cells, "the table of ranks").astype(float)
    if ranks.ndim != 2:
        raise InputError(f"ranks need a column for each item, not the shape {ranks.shape}")
    require_shape(*ranks.shape)
    d = ranks.shape[1]
    order = ranks.argsort(axis=1)
    ascending = np.take_along_axis(ranks, order, axis=1)
    starts_tier = np.diff(ascending, axis=1, prepend=-np.inf) != 0
    above = np.maximum.accumulate(np.where(starts_tier, np.arange(d), 0), axis=1)
    places = np.empty(ranks.shape, np.min_scalar_type(d))
    np.put_along_axis(places, order, np.where(np.isnan(ascending), d, above), axis=1)
    return Positions(places)
