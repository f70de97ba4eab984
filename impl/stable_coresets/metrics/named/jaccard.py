"""Jaccard: |x △ y| / |x ∪ y| between sets, and 0 between two empty sets."""

from __future__ import annotations

from collections.abc import Set
from fractions import Fraction
from typing import Any, Self

import numpy as np
from scipy import sparse

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array, as_table, is_sparse
from stable_coresets.core.coordinates import Coordinates
from stable_coresets.metrics.protocol import Costs, Metric, Points
from stable_coresets.metrics.vocabulary import Vocabulary

_MAX_MOVES = 500
_DENSE_CELLS = 1 << 23


class Jaccard(Metric):
    """Points are 0/1 CSR rows. Reading sets with new elements makes `d` grow. A move flips one."""

    name = "jaccard"
    negative_type = True
    centers_are = "sets of the elements given"

    def __init__(self) -> None:
        self.elements: Vocabulary | None = None
        self._coordinates: Coordinates | None = None

    def fresh(self) -> Self:
        new = super().fresh()
        new.d, new._coordinates, new.elements = 0, None, None
        return new

    def read(self, points: Any, label: str = "the data") -> Points:
        is_listed = (
            np.ndim(points) == 1 if hasattr(points, "shape") else isinstance(points, list | tuple)
        )
        if is_listed and not is_sparse(points) and any(isinstance(row, Set) for row in points):
            return self._read_sets(list(points), label)
        if self.elements is not None:
            raise InputError(f"{label} must be a list of sets, as the data is")
        table = as_table(points, label)
        coordinates = self._coordinates or Coordinates.from_zero(table)
        matrix = coordinates.matrix(table)
        rows = sparse.csr_array(matrix if is_sparse(matrix) else matrix.astype(float, copy=False))
        rows.eliminate_zeros()
        if len(bad := np.flatnonzero(rows.data != 1)):
            row = rows.indptr.searchsorted(bad[0], "right") - 1
            raise InputError(
                f"row {row} of {label} holds {rows.data[bad[0]]}; Jaccard takes 0/1 rows or sets"
            )
        self._coordinates, self.d = coordinates, coordinates.d
        return rows.astype(np.float32).sorted_indices()

    def write(self, center: Points) -> Any:
        if self.elements is not None:
            return frozenset(self.elements.decode(center.indices))
        return center.toarray()[0].astype(int)

    def distances(self, points: Points, centers: Points) -> Array:
        apart, union = self._counts(points, centers)
        return np.asarray(np.divide(apart, np.maximum(union, 1, out=union), out=apart))

    def exact_distances(self, points: Points, center: Points) -> list[Fraction]:
        apart, union = (count[:, 0].astype(int).tolist() for count in self._counts(points, center))
        return [Fraction(a, b or 1) for a, b in zip(apart, union, strict=True)]

    def costs(self, points: Points, weights: Array | None = None) -> Costs:
        return JaccardCosts(self, points, weights)

    def listing(self, points: Points, limit: int) -> Points | None:
        if 2**self.d > limit:
            return None
        bits = np.arange(2**self.d)[:, None] >> np.arange(self.d) & 1
        return sparse.csr_array(bits.astype(np.float32))

    def moves(self, center: Points, points: Points, rng: np.random.Generator) -> Array:
        if self.d <= _MAX_MOVES or points.nnz == 0:
            return np.arange(min(self.d, _MAX_MOVES))
        return np.union1d(center.indices, rng.choice(points.indices, _MAX_MOVES))

    def moved(self, center: Points, moves: Array) -> Points:
        flips = self._rows(moves, np.arange(len(moves) + 1))
        return abs(self._widened(center)[np.zeros(len(moves), int)] - flips)

    def join(self, parts: list[Points]) -> Points:
        return sparse.vstack([self._widened(part) for part in parts], format="csr")

    def distinct(self, points: Points, weights: Array | None = None) -> tuple[Points, Array]:
        rows = np.split(points.sorted_indices().indices, points.indptr[1:-1])
        group = Vocabulary().encode((row.tobytes() for row in rows), "the data")
        first = np.unique(group, return_index=True)[1]
        return points[first], np.bincount(group, weights).astype(float)

    def _read_sets(self, sets: list[Any], label: str) -> Points:
        if self._coordinates is not None:
            raise InputError(f"{label} must be 0/1 rows, as the data is")
        for index, row in enumerate(sets):
            if not isinstance(row, Set):
                raise InputError(f"row {index} of {label} is not a set, though others are")
        elements = self.elements = self.elements or Vocabulary()
        # Sorted, because the order within a set of strings changes from run to run.
        codes = elements.encode_labels((e for row in sets for e in sorted(row, key=repr)), label)
        self.d = len(elements)
        return self._rows(codes, np.cumsum([0, *map(len, sets)])).sorted_indices()

    def _rows(self, elements: Array, starts: Array) -> Points:
        ones = np.ones(len(elements), np.float32)
        return sparse.csr_array((ones, elements, starts), (len(starts) - 1, self.d))

    def _widened(self, points: Points) -> Points:
        return points if points.shape[1] == self.d else self._rows(points.indices, points.indptr)

    def _counts(self, points: Points, centers: Points) -> tuple[Array, Array]:
        """The sizes of the symmetric differences and of the unions."""
        points, centers = self._widened(points), self._widened(centers).astype(float)
        if self.d * centers.shape[0] <= _DENSE_CELLS:
            shared = points @ centers.T.toarray(order="C")
        else:
            shared = (points @ centers.T).toarray()
        union = np.diff(points.indptr).astype(float)[:, None] + np.diff(centers.indptr)
        union -= shared
        return np.subtract(union, shared, out=shared), union


class JaccardCosts(Costs):
    """A flip changes each distance in one of two ways, so all flips take one pass."""

    @property
    def error(self) -> float:
        return float(4 * (self.points.shape[0] + 16) * 2.0**-53)

    @property
    def move_work(self) -> int:
        return 1 + 8 * self.work // min(self.metric.d + 1, _MAX_MOVES)

    def guesses(self) -> list[Points]:
        """The k most frequent elements, for several k."""
        metric = self.metric
        assert isinstance(metric, Jaccard)
        order = np.argsort(-(self.shares @ metric._widened(self.points)), kind="stable")
        sizes = np.unique(np.geomspace(1, metric.d + 1, 48).round().astype(int) - 1)
        elements = np.concatenate([np.sort(order[:size]) for size in sizes])
        return [metric._rows(elements, np.cumsum([0, *sizes]))]

    def after(self, center: Points, moves: Array) -> Array:
        metric = self.metric
        assert isinstance(metric, Jaccard)
        apart, union = (count[:, 0] for count in metric._counts(self.points, center))
        holders, costs = metric._widened(self.points).T, []
        for step in (1, -1):
            lacking = self.shares * (apart + step) / np.maximum(union + step, 1)
            holding = self.shares * (apart - step) / np.maximum(union, 1)
            costs.append(lacking.sum() + (holders @ (holding - lacking))[moves])
        return np.asarray(np.where(np.isin(moves, center.indices), costs[1], costs[0]))


METRIC = Jaccard
