"""Kendall-tau: the number of pairs of items that two rankings order differently."""

from __future__ import annotations

import itertools

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics.protocol import Points, row_blocks
from stable_coresets.metrics.rankings import Rankings, positions
from stable_coresets.metrics.tallies import TalliedCosts, absent_and_present

# From this many rankings, a call for each pair of items costs less than it saves.
_LONG = 2_000


class Kendall(Rankings):
    """Kemeny's map has a coordinate for each pair a < b, which is 1 where a is above b."""

    name = "kendall"
    levels = np.array([0.0, 1.0])

    def distances(self, points: Points, centers: Points) -> Array:
        result, pairs = np.empty((len(points), len(centers))), self.d * (self.d - 1) // 2
        for columns in row_blocks(len(centers), pairs):
            theirs = 2 * self.embed(centers[columns]).astype(np.float32) - 1
            for rows in row_blocks(len(points), pairs):
                ours = 2 * self.embed(points[rows]).astype(np.float32) - 1
                result[rows, columns] = ours @ theirs.T  # Exact: there are under 2²⁴ pairs.
        return (pairs - result) / 2

    def embed(self, points: Points) -> Array:
        places = np.ascontiguousarray(positions(points).T)
        above: Array = np.concatenate([places[a] < places[a + 1 :] for a in range(self.d)])
        return above.T.view(np.uint8)

    def tally(self, points: Points, weights: Array | None) -> Array:
        above = np.zeros(self.d * (self.d - 1) // 2)
        if weights is None and len(points) >= _LONG:
            places = np.empty((self.d, len(points)), points.dtype)
            for part in row_blocks(len(points), self.d, 1 << 18):
                places[:, part] = positions(points[part]).T
            above[:] = [np.count_nonzero(a < b) for a, b in itertools.combinations(places, 2)]
        else:
            each = np.ones(len(points)) if weights is None else weights
            for part in row_blocks(len(points), len(above)):
                above += each[part] @ self.embed(points[part])
        return absent_and_present(above, points, weights)

    def costs(self, points: Points, weights: Array | None = None) -> KendallCosts:
        return KendallCosts(self, points, weights)


class KendallCosts(TalliedCosts):
    """`above[a, b]` is the share of the rankings that put a above b."""

    def __init__(self, metric: Kendall, points: Points, weights: Array | None) -> None:
        super().__init__(metric, points, weights)
        a, b = np.triu_indices(metric.d, 1)
        self._reversed = np.tri(metric.d, k=-1)
        self.above = np.zeros((metric.d, metric.d))
        self.above[b, a], self.above[a, b] = self.histogram.T
        self.work = 16 + metric.d**2 // 500

    def __call__(self, centers: Points) -> Array:
        costs = np.empty(len(centers))
        for part in row_blocks(len(centers), len(self.histogram)):
            pairs = self.metric.embed(centers[part])
            costs[part] = pairs @ self.histogram[:, 0] + (1 - pairs) @ self.histogram[:, 1]
        return costs

    def guesses(self) -> list[Points]:
        """The items by their mean place."""
        return [self.above.sum(axis=0).argsort(kind="stable").astype(self.points.dtype)[None]]

    def after(self, center: Points, moves: Array) -> Array:
        above, d = self.above.take(center[0], 0).take(center[0], 1), self.metric.d
        # Row i, column j: the change when the item in place i moves to the gap before place j.
        passed = np.zeros((d, d + 1))
        np.cumsum(above - above.T, axis=1, out=passed[:, 1:])
        passed += np.vdot(above, self._reversed) - passed.diagonal()[:, None]
        i, j = moves.T
        return np.asarray(passed.take(i * (d + 1) + j + (j > i)))


METRIC = Kendall
