"""Kernel herding with optimal weights: a few candidates whose mixture w has a small wᵀKw.

Minimising wᵀKw − 2Σw over w ≥ 0 and then scaling w to sum to 1 solves that problem. In this form
the gain from adding, dropping or swapping a candidate is known exactly, for all candidates at once.
"""

from __future__ import annotations

import numpy as np

from stable_coresets.core.arrays import Array

# Keeps the kernel positive definite when candidates almost coincide.
_RIDGE = 1e-9
# A large mixture takes several rows at a step, since each step costs more.
_ROWS_PER_ADDITION = 64


class WeightedSupport:
    """The best positive weights on `support`, less the candidates that would get none."""

    def __init__(self, kernel: Array, support: Array) -> None:
        while True:
            block = kernel[np.ix_(support, support)]
            self._inverse = np.linalg.inv(block + np.diag(_RIDGE * (1 + abs(block.diagonal()))))
            self._weights = self._inverse.sum(axis=1)
            if len(support) == 1 or self._weights.min() > 0:
                break
            support = np.delete(support, self._weights.argmin())
        self._kernel, self.support = kernel, support
        self._fit = self._weights.sum()
        self.shares: Array = self._weights / self._fit

    def __len__(self) -> int:
        return len(self.support)

    def resized(self, size: int) -> WeightedSupport:
        """Drop the least useful rows or add the most useful, while that helps, to reach `size`."""
        mixture = self
        while len(mixture) > size:
            mixture = WeightedSupport(
                self._kernel, np.delete(mixture.support, mixture._losses().argmin())
            )
        for _ in range(2 * (size - len(mixture))):
            _, residual, novelty = mixture._projection()
            count = min(1 + len(mixture) // _ROWS_PER_ADDITION, size - len(mixture))
            best = np.argsort(-residual / np.sqrt(novelty), kind="stable")[:count]
            best = best[residual[best] > 0]
            if not len(best):
                break
            mixture = WeightedSupport(self._kernel, np.append(mixture.support, best))
        return mixture

    def swapped(self, most: int) -> WeightedSupport:
        """Make the best exchange of one row for another, up to `most` times."""
        mixture = self
        for _ in range(most):
            parts, residual, novelty = mixture._projection()
            scaled = parts / mixture._inverse.diagonal()[:, None]
            gains = np.maximum(residual + scaled * mixture._weights[:, None], 0) ** 2
            gains /= novelty + scaled * parts
            gains[:, mixture.support] = 0
            entering = gains.argmax(axis=1)
            leaving = (gains.max(axis=1) - mixture._losses()).argmax()
            if entering[leaving] in mixture.support:
                break
            support = mixture.support.copy()
            support[leaving] = entering[leaving]
            trial = WeightedSupport(self._kernel, support)
            if trial._fit <= mixture._fit:
                break
            mixture = trial
        return mixture

    def _losses(self) -> Array:
        losses: Array = self._weights**2 / self._inverse.diagonal()
        return losses

    def _projection(self) -> tuple[Array, Array, Array]:
        """Each candidate in terms of the support, its gradient, and the square of what is left."""
        rows, diagonal = self._kernel[self.support], self._kernel.diagonal()
        parts = self._inverse @ rows
        residual = 1 - self._weights @ rows
        residual[self.support] = 0
        novelty = diagonal - np.einsum("ij,ij->j", parts, rows)
        return parts, residual, np.maximum(novelty, _RIDGE * (1 + abs(diagonal)))
