"""The breakpoint distance: neighbouring pairs of one order that are not neighbours in the other.

Genes are unsigned and the chromosome is linear, so an order and its reverse are at distance 0.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics.protocol import Points, row_blocks
from stable_coresets.metrics.rankings import Rankings
from stable_coresets.metrics.tallies import TalliedCosts, absent_and_present


class Breakpoint(Rankings):
    """A move (i, j) reverses the places i…j if i < j, and otherwise moves one gene forward."""

    name = "breakpoint"
    centers_are = "orders of the genes"
    levels = np.array([0.0, 0.5])

    def distances(self, points: Points, centers: Points) -> Array:
        shared = (self.embed(points) @ self.embed(centers).T).toarray()
        return np.asarray(self.d - 1 - 4 * shared)

    def embed(self, points: Points) -> Any:
        from scipy.sparse import csr_array

        pairs, starts = adjacencies(points).ravel(), np.arange(len(points) + 1) * (self.d - 1)
        shape = (len(points), self.d * (self.d - 1) // 2)
        return csr_array((np.full(len(pairs), 0.5), pairs, starts), shape)

    def tally(self, points: Points, weights: Array | None) -> Array:
        present = np.zeros(self.d * (self.d - 1) // 2)
        for part in row_blocks(len(points), self.d):
            each = None if weights is None else np.repeat(weights[part], self.d - 1)
            present += np.bincount(adjacencies(points[part]).ravel(), each, len(present))
        return absent_and_present(present, points, weights)

    def costs(self, points: Points, weights: Array | None = None) -> BreakpointCosts:
        return BreakpointCosts(self, points, weights)

    def listing(self, points: Points, limit: int) -> Points | None:
        orders = super().listing(points, 2 * limit)
        return None if orders is None else orders[orders[:, 0] <= orders[:, -1]]

    def moved(self, center: Points, moves: Array) -> Points:
        i, j, place = moves[:, :1], moves[:, 1:], np.arange(self.d)
        reversals = center[0][np.where((i <= place) & (place <= j), i + j - place, place)]
        return np.where(i < j, reversals, super().moved(center, moves))


class BreakpointCosts(TalliedCosts):
    """Each pair of neighbours costs the share of the orders that lack it."""

    def __call__(self, centers: Points) -> Array:
        costs: Array = self.histogram[adjacencies(centers), 0].sum(axis=1)
        return costs

    def floor(self, center: Points) -> float:
        """An order is a spanning tree, in which every gene but two has two neighbours."""
        from scipy.sparse.csgraph import minimum_spanning_tree

        d, lacking = self.metric.d, self.histogram[:, 0]
        if d < 3:
            return 0.0
        lengths = np.zeros((d, d))
        lengths[np.triu_indices(d, 1)] = 1 + lacking  # SciPy takes a length of 0 for no edge.
        tree = minimum_spanning_tree(lengths).sum()
        lengths += lengths.T + np.diag(np.full(d, np.inf))
        nearest, second = np.partition(lengths, 1, axis=1)[:, :2].T
        degrees = (nearest.sum() + np.sort(second)[:-2].sum()) / 2
        return max(0.0, float(max(tree, degrees)) * (1 - 2 * self.error) - (d - 1))


def adjacencies(orders: Points) -> Array:
    """The neighbouring pairs of each order, numbered as in `np.triu_indices(d, 1)`."""
    a = np.minimum(orders[:, :-1], orders[:, 1:]).astype(np.int32)
    b = np.maximum(orders[:, :-1], orders[:, 1:])
    pairs: Array = a * (2 * orders.shape[1] - a - 3) // 2 + b - 1
    return pairs


METRIC = Breakpoint
