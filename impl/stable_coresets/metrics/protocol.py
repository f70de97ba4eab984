"""What every metric offers to the audit and the solvers."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Self

import numpy as np

from stable_coresets.core.arrays import Array

# What `Metric.read` returns: a 2-D array, or a CSR matrix for sets, with a row per point.
# Count with `.shape[0]` and select with `points[indices]`. One center is a `Points` of one row.
Points = Any
_BLOCK = 1 << 21


def row_blocks(rows: int, values_each: int, values: int = _BLOCK) -> Iterator[slice]:
    """Slices that cover range(rows) with about `values` values in each."""
    step = max(1, values // max(1, values_each))
    return (slice(start, start + step) for start in range(0, rows, step))


class Metric(ABC):
    """A metric space. The first `read` fixes its dimension, and later ones must agree.

    Functions that take `metric=` read with a `fresh` copy, so one object serves any data sets.
    Only `read` takes the caller's form of points, and only `write` returns it.
    """

    name: str
    negative_type = False
    # Coordinates, items, elements or vertices.
    d = 0
    # What the centers range over, to complete "over all …".
    centers_are: str

    def fresh(self) -> Self:
        """A copy for another data set. Override it if `read` changes a container in place."""
        return copy.copy(self)

    @abstractmethod
    def read(self, points: Any, label: str = "the data") -> Points:
        """Check the caller's points and encode them, or raise `InputError`."""

    def write(self, center: Points) -> Any:
        """One center in the caller's form, so that `read([write(center)])` is that center."""
        return center[0].copy()

    @abstractmethod
    def distances(self, points: Points, centers: Points) -> Array:
        """Floats, with a row per point and a column per center."""

    def exact_distances(self, points: Points, center: Points) -> list[Fraction] | None:
        """From each point to one center, or None where distances are irrational."""
        return [Fraction(value) for value in self.distances(points, center)[:, 0].tolist()]

    def costs(self, points: Points, weights: Array | None = None) -> Costs:
        """The average distance to these points, prepared for many centers."""
        return Costs(self, points, weights)

    def embed(self, points: Points) -> Any:
        """The points under an exact map into ℓ1, or None if no practical one exists."""
        return None

    def listing(self, points: Points, limit: int) -> Points | None:
        """Every center that these points can tell apart, or None if there are over `limit`."""
        return None

    @abstractmethod
    def moves(self, center: Points, points: Points, rng: np.random.Generator) -> Any:
        """Local moves from a center, a row each: all of them, or a random few thousand."""

    def moved(self, center: Points, moves: Any) -> Points:
        """Where each move leads. By default a move is its own destination."""
        return moves

    def probes(self, data: Costs, coreset: Costs, eps: float) -> Points | None:
        """Centers from which a search for differences between two costs should start."""
        return None

    def join(self, parts: list[Points]) -> Points:
        """Several sets of points as one."""
        return np.concatenate(parts)

    def distinct(self, points: Points, weights: Array | None = None) -> tuple[Points, Array]:
        """Each point once, with its total weight."""
        rows = np.ascontiguousarray(points)
        keys = rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1]))).ravel()
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        return points[first], np.bincount(group, weights).astype(float)


class Costs:
    """Average distances to a weighted set. They add non-negative terms, so errors are relative."""

    def __init__(self, metric: Metric, points: Points, weights: Array | None) -> None:
        self.metric, self.points, self.weights = metric, points, weights
        n = points.shape[0]
        self.shares: Array = np.full(n, 1 / n) if weights is None else weights / weights.sum()
        # Roughly the operations that one center takes.
        self.work = int(points.size + 4 * n)

    @property
    def move_work(self) -> int:
        """Roughly the operations that one move takes in `after`."""
        return self.work

    @property
    def error(self) -> float:
        """A bound on the relative error of each cost."""
        terms = self.points.shape[0] + self.points.shape[1] ** 2 + self.metric.d + 16
        return float(4 * terms * 2.0**-53)

    def __call__(self, centers: Points) -> Array:
        """The cost of each center."""
        costs = np.zeros(centers.shape[0])
        for part in row_blocks(self.points.shape[0], centers.shape[0]):
            costs += self.shares[part] @ self.metric.distances(self.points[part], centers)
        return costs

    def after(self, center: Points, moves: Any) -> Array:
        """The cost after each move. It guides searches, and `error` does not cover it."""
        return self(self.metric.moved(center, moves))

    def exact(self, center: Points) -> Fraction | None:
        """The cost of one center, with no rounding, or None where distances are irrational."""
        distances = self.metric.exact_distances(self.points, center)
        if distances is None:
            return None
        if self.weights is None:
            return sum(distances, Fraction(0)) / len(distances)
        weights = [Fraction(weight) for weight in self.weights.tolist()]
        total = sum((w * each for w, each in zip(weights, distances, strict=True)), Fraction(0))
        return total / sum(weights)

    def guesses(self) -> list[Points]:
        """Likely medians, from which a local search should start."""
        return []

    def floor(self, center: Points) -> float:
        """A proved lower bound on every center's cost, given a good center. It may be 0."""
        return 0.0
