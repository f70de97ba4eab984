"""Grow a mixture until the audit certifies it, then shrink it, learning from each witness."""

from __future__ import annotations

from collections.abc import Callable

from scipy.linalg.blas import dgemm

from stable_coresets.core.arrays import Array
from stable_coresets.core.report import Center
from stable_coresets.sampling.smallest.herding import WeightedSupport
from stable_coresets.sampling.smallest.pool import Pool

# Rows of the data and their weights, in any unit.
Choice = tuple[Array, Array]
# Audits a choice: None if it is certified, and otherwise the worst pair of centers.
Judge = Callable[[Choice], tuple[Center, Center] | None]

MAX_ROWS = 400
# Shrinking stops after this many audits. One of a wide coreset counts as several.
_AUDITS = 150
_VALUES_PER_AUDIT = 20_000
_PATIENCE = 40
_SWAPS = 6
_MEMORY = 0.95


class Search:
    """The kernel is the energy distance plus the squared errors at recent witnesses."""

    def __init__(self, pool: Pool, judge: Judge) -> None:
        self._pool, self._judge = pool, judge
        self._kernel = pool.energy_kernel()
        self._faded = (1 - _MEMORY) * self._kernel
        self._audits = 0.0
        self._certified: list[Choice] = []

    def run(self) -> list[Choice]:
        """The certified choices, smallest first. There is none if the pool does not suffice."""
        best = self._grow()
        if best is None:
            return []
        step, self._audits = max(1, len(best) // 6), 0
        while len(best) > 1 and step:
            smaller = self._attempt(best, max(1, len(best) - step), max(8, _PATIENCE // step))
            if smaller is None:
                step //= 2
            else:
                best = smaller
        return self._certified[::-1]

    def _grow(self) -> WeightedSupport | None:
        mixture = WeightedSupport(self._kernel, self._kernel.diagonal().argmin(0, keepdims=True))
        size, most = 1, min(MAX_ROWS, len(self._pool.rows))
        while True:
            mixture = WeightedSupport(self._kernel, mixture.support).resized(size).swapped(_SWAPS)
            if self._passes(mixture):
                return mixture
            if size == most:
                self._audits = 0
                return self._attempt(mixture, size, 8)
            size = min(most, size + 1 + size // 3)

    def _attempt(self, mixture: WeightedSupport, size: int, rounds: int) -> WeightedSupport | None:
        for _ in range(rounds):
            if self._audits >= _AUDITS:
                break
            mixture = WeightedSupport(self._kernel, mixture.support).resized(size).swapped(_SWAPS)
            if self._passes(mixture):
                return mixture
        return None

    def _passes(self, mixture: WeightedSupport) -> bool:
        values = self._pool.d + len(mixture) * self._pool.values_per_row
        self._audits += max(1, values / _VALUES_PER_AUDIT)
        choice = self._pool.rows[mixture.support], mixture.shares
        witness = self._judge(choice)
        if witness is None:
            self._certified.append(choice)
            return True
        errors = self._pool.errors(witness, mixture.support, mixture.shares)
        # One witness says less about the next when there are many coordinates.
        attention = 2 / self._pool.d**0.5
        update = dgemm(attention, errors, errors.T, _MEMORY, self._kernel.T, overwrite_c=True)
        self._kernel = update.T
        self._kernel += self._faded
        return False
