"""Ballots as people write them: items by name or number, with ties and omissions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import Any, NewType

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.metrics.rankings import MAX_ITEMS

# Item numbers from best to worst.
Ranking = NewType("Ranking", Array)
# For each item, how many items are above it. An unranked item has position d.
Positions = NewType("Positions", Array)
MAX_CELLS = 200_000_000


class Items:
    """Finds an item by its name, or by its number from 0."""

    def __init__(self, names: Iterable[object]) -> None:
        self.names = tuple(map(str, names))
        require_shape(1, len(self.names))
        self._numbers = {name: k for k, name in enumerate(self.names)}
        if len(self._numbers) < len(self.names):
            raise InputError(f"two items are named {Counter(self.names).most_common(1)[0][0]!r}")

    def number(self, item: object, where: str) -> int:
        if isinstance(item, str) and item in self._numbers:
            return self._numbers[item]
        if isinstance(item, Integral) and 0 <= int(item) < len(self.names):
            return int(item)
        raise InputError(f"{where} holds the unknown item {item!r:.60}")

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
    """With no `items`, they are the names that occur, or the numbers up to the largest."""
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
    return (list(entry) if _is_collection(entry) else [entry] for entry in ballot)


def _items_in(used: Sequence[object]) -> Items:
    if names := {item for item in used if isinstance(item, str)}:
        if any(isinstance(item, Integral) for item in used):
            raise InputError("the ballots mix names and numbers; give `items` to relate them")
        return Items(sorted(names))
    d = 1 + max((int(item) for item in used if isinstance(item, Integral)), default=-1)
    require_shape(1, max(d, len(used) > 0))
    return Items(range(max(d, 1)))
