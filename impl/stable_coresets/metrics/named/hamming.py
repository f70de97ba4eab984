"""Hamming: the number of places at which two rows of symbols differ."""

from __future__ import annotations

import itertools
import math
from typing import Any, Self

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array, PointMatrix, column_names, is_sparse
from stable_coresets.core.coordinates import Coordinates
from stable_coresets.metrics.protocol import Points
from stable_coresets.metrics.tallies import Tallied, TalliedCosts, absent_and_present
from stable_coresets.metrics.vectors import densified, pairwise
from stable_coresets.metrics.vocabulary import Vocabulary

MAX_CELLS = 20_000_000
_MAX_MOVES = 4_000


class Hamming(Tallied):
    """The alphabet is every symbol read, and both bits if those are bits. A move sets one place."""

    name = "hamming"
    centers_are = "strings of the symbols that occur"
    levels = np.array([0.0, 0.5])

    def __init__(self) -> None:
        self.alphabet = Vocabulary()
        self._coordinates: Coordinates | None = None

    def fresh(self) -> Self:
        new = super().fresh()
        new.d, new._coordinates, new.alphabet = 0, None, Vocabulary()
        return new

    def read(self, points: Any, label: str = "the data") -> Points:
        table = PointMatrix(_symbols(points, label), column_names(points), label)
        coordinates = self._coordinates or Coordinates.from_zero(table)
        matrix = coordinates.matrix(table)
        # The characters of a string are no labels that someone typed, so their case counts.
        are_strings = not (table.names or is_sparse(points)) and isinstance(next(iter(points)), str)
        encode = self.alphabet.encode if are_strings else self.alphabet.encode_labels
        if matrix.dtype.kind == "O":
            codes = encode(matrix.ravel().tolist(), label)
        else:
            symbols = np.unique(matrix)
            codes = encode(symbols.tolist(), label)[symbols.searchsorted(matrix)]
        if set(self.alphabet.codes) <= {0, 1}:
            self.alphabet.encode((0, 1), label)
        if coordinates.d * len(self.alphabet) > MAX_CELLS:
            raise InputError(
                f"{label} has {len(self.alphabet):,} symbols in {coordinates.d:,} places, "
                f"and the limit on their product is {MAX_CELLS:,}"
            )
        self._coordinates, self.d = coordinates, coordinates.d
        return codes.reshape(matrix.shape)

    def write(self, center: Points) -> Any:
        symbols = self.alphabet.decode(center[0])
        is_plain = len({type(symbol) for symbol in symbols}) == 1 and np.isscalar(symbols[0])
        return np.array(symbols) if is_plain else np.fromiter(symbols, object)

    def distances(self, points: Points, centers: Points) -> Array:
        return np.asarray(np.rint(pairwise(points, centers, "hamming") * self.d))

    def cells(self, points: Points) -> Array:
        """The coordinate of each place's symbol. New symbols come last, so these never change."""
        cells: Array = points.astype(np.intp) * self.d + np.arange(self.d)
        return cells

    def embed(self, points: Points) -> Any:
        from scipy.sparse import csr_array

        cells, starts = self.cells(points).ravel(), np.arange(len(points) + 1) * self.d
        shape = (len(points), self.d * len(self.alphabet))
        return csr_array((np.full(len(cells), 0.5), cells, starts), shape)

    def tally(self, points: Points, weights: Array | None) -> Array:
        by_place = [np.bincount(codes, weights, len(self.alphabet)) for codes in points.T]
        return absent_and_present(np.array(by_place).T.ravel(), points, weights)

    def costs(self, points: Points, weights: Array | None = None) -> HammingCosts:
        return HammingCosts(self, points, weights)

    def listing(self, points: Points, limit: int) -> Points | None:
        choices, codes = [], np.arange(len(self.alphabet))
        for column in points.T:
            seen = np.bincount(column, minlength=len(codes)) > 0
            choices.append([*codes[seen], *codes[~seen][:1]])  # Unseen symbols are all alike.
            if math.prod(map(len, choices)) > limit:
                return None
        return np.array(list(itertools.product(*choices)), points.dtype)

    def moves(self, center: Points, points: Points, rng: np.random.Generator) -> Array:
        if self.d * len(self.alphabet) <= _MAX_MOVES:
            return np.indices((self.d, len(self.alphabet))).reshape(2, -1).T
        places = rng.integers(self.d, size=_MAX_MOVES)
        return np.stack([places, points[rng.integers(len(points), size=_MAX_MOVES), places]], 1)

    def moved(self, center: Points, moves: Array) -> Points:
        strings = np.repeat(center, len(moves), axis=0)
        strings[np.arange(len(moves)), moves[:, 0]] = moves[:, 1]
        return strings


class HammingCosts(TalliedCosts):
    """Each place costs the share of the rows with another symbol there."""

    def __init__(self, metric: Hamming, points: Points, weights: Array | None) -> None:
        super().__init__(metric, points, weights)
        self._table = np.vstack([self.histogram[:, 0].reshape(-1, metric.d), np.ones(metric.d)])
        self.work = 16

    def __call__(self, centers: Points) -> Array:
        costs: Array = self._cost(np.arange(self.metric.d), centers).sum(axis=1)
        return costs

    def after(self, center: Points, moves: Array) -> Array:
        places, codes = moves.T
        change = self._cost(places, codes) - self._cost(places, center[0, places])
        return np.asarray(self(center) + change)

    def _cost(self, places: Array, codes: Array) -> Array:
        return np.asarray(self._table[np.minimum(codes, len(self._table) - 1), places])


def _symbols(points: Any, label: str) -> Array:
    if (names := column_names(points)) is not None:
        points = np.array([np.asarray(points[name]).astype(object) for name in names]).T
    elif is_sparse(points):
        points = densified(points, label)
    elif np.ma.is_masked(points):
        raise InputError(f"{label} has masked values")
    matrix = np.asarray(points, None if isinstance(points, np.ndarray) else object)
    if matrix.ndim == 1 and all(isinstance(row, str | list | tuple | np.ndarray) for row in matrix):
        if len({len(row) for row in matrix}) > 1:
            raise InputError(f"{label} has rows of different lengths")
        matrix = np.array([list(row) for row in matrix], object)
    matrix = matrix[:, None] if matrix.ndim == 1 else matrix
    if matrix.ndim != 2 or matrix.size == 0:
        raise InputError(f"{label} must have a row of symbols per point, not shape {matrix.shape}")
    return matrix


METRIC = Hamming
