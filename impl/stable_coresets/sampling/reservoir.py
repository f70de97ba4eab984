"""A uniform sample of rows that arrive in blocks and are seen once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.draws import Seed, draw, generator_for, require_size

Row = TypeVar("Row")


class Reservoir(Generic[Row]):
    """After each block, holds a sample of all the rows so far. Its time does not grow with them.

    A single block gives the rows that `draw` gives for the same seed.
    """

    def __init__(self, size: int, seed: Seed, replace: bool) -> None:
        self._size, self._replace = require_size(size), replace
        self._generator = generator_for(seed)
        self._rows: Array = np.empty(0, dtype=object)
        self.n = 0
        self.total_weight = 0.0

    def offer(
        self, count: int, take: Callable[[Array], Iterable[Row]], weights: Array | None = None
    ) -> None:
        """A block of `count` rows, of which `take` gives copies of those asked for."""
        mass = count if weights is None else float(weights.sum())
        if mass > 0:
            if weights is None:
                fresh, chosen = self._uniformly(count)
            else:
                fresh, chosen = self._by_weight(weights, mass)
            rows = np.empty(fresh.size, dtype=object)
            rows[~fresh] = self._generator.permutation(self._rows)[: fresh.size - chosen.size]
            if chosen.size:
                rows[fresh] = np.fromiter(take(chosen), dtype=object, count=chosen.size)
            self._rows = rows
        self.n += count
        self.total_weight += mass

    def rows(self) -> list[Row]:
        if self.total_weight == 0:
            raise InputError("the data is empty")
        if self._rows.size < self._size:
            raise InputError(f"cannot draw {self._size} of {self.n} rows without replacement")
        return list(self._rows)

    def _uniformly(self, count: int) -> tuple[Array, Array]:
        """Draw from old and new rows together. The held sample stands in for the old ones."""
        n = self.n + count
        size = self._size if self._replace else min(self._size, n)
        drawn = draw(n, size, self._generator, self._replace, None)
        fresh = drawn >= self.n
        return fresh, drawn[fresh] - self.n

    def _by_weight(self, weights: Array, mass: float) -> tuple[Array, Array]:
        drawn = draw(weights.size, self._size, self._generator, self._replace, weights)
        fresh = self._generator.random(self._size) < mass / (self.total_weight + mass)
        return fresh, drawn[fresh]
