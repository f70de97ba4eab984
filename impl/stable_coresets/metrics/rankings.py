"""What the metrics on permutations share. A row lists the items from best to worst."""

from __future__ import annotations

import functools
import itertools
import math
from typing import Any, Self

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array, as_table, has_header, holds_symbols, is_sparse
from stable_coresets.metrics.protocol import Points, row_blocks
from stable_coresets.metrics.tallies import Tallied

MAX_ITEMS = 5_000
_MAX_MOVES = 4_000
_CACHED = 1 << 16
RANKS_OR_ORDERS = (
    "numbers under named columns, which may be each item's rank or the items in order; "
    "sc.Profile(table, ranks=True) or ranks=False says which"
)


class Rankings(Tallied):
    """Items are 0…d−1, or names. A move (i, j) takes the item in place i to place j."""

    centers_are = "rankings of the items"
    _names: Array | None = None

    def fresh(self) -> Self:
        new = super().fresh()
        new.d, new._names = 0, None
        return new

    def read(self, points: Any, label: str = "the data") -> Points:
        matrix = _cells(points, label)
        d = matrix.shape[1]
        if self.d not in (0, d):
            raise InputError(f"{label} ranks {d} items, but the data ranks {self.d}")
        if d > MAX_ITEMS:
            raise InputError(f"{label} ranks {d:,} items, and the limit is {MAX_ITEMS:,}")
        names = self._names if self.d else _names_in(matrix[0])
        if names is not None or matrix.dtype.kind == "U":
            matrix = _numbered(matrix, np.arange(d) if names is None else names, label)
        rankings = np.empty(matrix.shape, np.min_scalar_type(d))
        for part in row_blocks(len(matrix), d, _CACHED):
            if not _copy_permutations(matrix[part], rankings[part]):
                raise InputError(_fault(matrix[part], part.start, label))
        self.d, self._names = d, names
        return rankings

    def write(self, center: Points) -> Any:
        return center[0].astype(int) if self._names is None else self._names[center[0]]

    def listing(self, points: Points, limit: int) -> Points | None:
        if math.factorial(self.d) > limit:
            return None
        return np.array(list(itertools.permutations(range(self.d))), points.dtype)

    def moves(self, center: Points, points: Points, rng: np.random.Generator) -> Array:
        if self.d**2 <= _MAX_MOVES:
            return _all_moves(self.d)
        return rng.integers(self.d, size=(_MAX_MOVES, 2))

    def moved(self, center: Points, moves: Array) -> Points:
        i, j, place = moves[:, :1], moves[:, 1:], np.arange(self.d)
        source = place + ((i <= place) & (place < j)) - ((j < place) & (place <= i))
        return center[0][np.where(place == j, i, source)]


def _cells(points: Any, label: str) -> Array:
    """A dense matrix of numbers, or of text."""
    if holds_symbols(points):
        cells = np.asarray(points, object)
        if cells.ndim != 2 or not all(isinstance(cell, str) for cell in cells.flat):
            raise InputError(f"each row of {label} must list every item once; see sc.Profile")
        return cells.astype(str)
    matrix = as_table(points, label).matrix
    if has_header(points):
        raise InputError(f"{label} is {RANKS_OR_ORDERS}, and its as_rankings() gives the points")
    return np.asarray(matrix.toarray() if is_sparse(matrix) else matrix)


def _names_in(ranking: Array) -> Array | None:
    """The items of one ranking in sorted order, or None if they are meant to be 0…d−1."""
    names = np.unique(ranking)
    if names.dtype.kind == "U":
        return names
    if len(names) < len(ranking) or names[0] < 0 or not np.isfinite(names).all():
        return None
    return None if (names % 1).any() or names[-1] == len(names) - 1 else names.astype(int)


def _numbered(matrix: Array, names: Array, label: str) -> Array:
    """Each cell's place among the names. Every row must hold them all."""
    if (matrix.dtype.kind == "U") != (names.dtype.kind == "U"):
        raise InputError(f"{label} must name its items as the data does, such as {names[0]}")
    numbers = names.searchsorted(matrix).clip(max=len(names) - 1)
    is_repeat = np.diff(np.sort(numbers, axis=1), axis=1) == 0
    faulty = (names[numbers] != matrix).any(axis=1) | is_repeat.any(axis=1)
    if faulty.any():
        row = faulty.argmax()
        raise InputError(
            f"row {row} of {label} is no permutation of {names.tolist()!s:.80}: it is "
            f"{matrix[row].tolist()!s:.80}; sc.Profile takes short ballots, given `items`"
        )
    return numbers


def positions(rankings: Points) -> Array:
    """The place of each item, with a row per ranking. An item that is missing has place d."""
    n, d = rankings.shape
    places = np.full((n, d), d, np.min_scalar_type(d))
    order = np.tile(np.arange(d, dtype=places.dtype), min(n, max(1, _CACHED // d)))
    starts = np.arange(len(order)) - order
    for part in row_blocks(n, d, _CACHED):
        items = rankings[part].ravel()
        places[part].ravel()[starts[: len(items)] + items] = order[: len(items)]
    return places


@functools.cache
def _all_moves(d: int) -> Array:
    return np.indices((d, d)).reshape(2, -1).T


def _copy_permutations(rows: Array, into: Array) -> bool:
    d = rows.shape[1]
    if not (rows.min() >= 0 and rows.max() < d):
        return False
    into[:] = rows
    if rows.dtype.kind == "f" and (into != rows).any():
        return False
    if d <= 64:  # A bit for each item is faster than a table.
        bits = np.left_shift(np.uint64(1), into, dtype=np.uint64)
        return bool((np.bitwise_or.reduce(bits, axis=1) == np.uint64(2**d - 1)).all())
    return bool(positions(into).max() < d)


def _fault(rows: Array, offset: int, label: str) -> str:
    items = np.arange(rows.shape[1])
    index = int(np.argmax((np.sort(rows, axis=1) != items).any(axis=1)))
    row = rows[index]
    if len(unknown := row[~np.isin(row, items)]):
        cause = f"it holds {unknown[0]}"
    else:
        counts = np.bincount(row.astype(int), minlength=len(items))
        cause = f"item {counts.argmax()} is repeated and item {counts.argmin()} is missing"
    return f"row {offset + index} of {label} is no permutation of 0…{items[-1]}: {cause}"
