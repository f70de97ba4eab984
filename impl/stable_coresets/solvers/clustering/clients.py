"""The weighted points that centers serve."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics.protocol import Metric, Points, row_blocks

_CACHED = 1 << 15
_FEWEST_ROWS = 256


@dataclass(frozen=True)
class Assignment:
    """Each point's nearest center, the distance to it, and the average of those."""

    centers: Points
    labels: Array
    gaps: Array
    cost: float


@dataclass(frozen=True)
class Clients:
    """Encoded points, and their positive shares of the weight."""

    metric: Metric
    points: Points
    shares: Array

    def __len__(self) -> int:
        return len(self.shares)

    def assign(self, centers: Points) -> Assignment:
        labels, gaps = nearest(self.metric, self.points, centers)
        return Assignment(centers, labels, gaps, float(np.einsum("i,i", self.shares, gaps)))

    def sample(self, size: int, rng: np.random.Generator, gaps: Array | None = None) -> Clients:
        """Unbiased for every cost. With `gaps`, half of the draws go by distance."""
        if len(self) <= size:
            return self
        chances = self.shares
        if gaps is None and chances.min() == chances.max():  # Unweighted medians are faster.
            rows = np.sort(rng.choice(len(self), size, replace=False, shuffle=False))
            return Clients(self.metric, self.points[rows], np.full(size, chances.sum() / size))
        if gaps is not None:
            chances = chances * (1 + gaps / np.einsum("i,i", chances, gaps)) / 2
        rows, counts = np.unique(spaced_draws(chances, size, rng), return_counts=True)
        shares = counts / size * (self.shares[rows] / chances[rows])
        return Clients(self.metric, self.points[rows], shares)

    def seeds(self, k: int, rng: np.random.Generator) -> Points:
        """Each is drawn by its distance to those before. Fewer than k if no other point is left."""
        rows: list[int] = []
        gaps = np.ones(len(self))
        while len(rows) < k and gaps.any():
            rows.append(spaced_draws(self.shares * (gaps / gaps.max()), 1, rng)[0])
            new = self.metric.distances(self.points, self.points[rows[-1:]])[:, 0]
            gaps = np.minimum(gaps, new) if len(rows) > 1 else new
        return self.points[rows]


def spaced_draws(masses: Array, size: int, rng: np.random.Generator) -> Array:
    """One row from each of `size` equal slices of the total mass."""
    ends = masses.cumsum()
    marks = (np.arange(size) + rng.random(size)) * (ends[-1] / size)
    return np.asarray(ends.searchsorted(np.minimum(marks, np.nextafter(ends[-1], 0)), "right"))


def nearest(metric: Metric, points: Points, centers: Points) -> tuple[Array, Array]:
    """The nearest center of each point, the first among equals, and the distance to it."""
    n, k = points.shape[0], centers.shape[0]
    labels, gaps = np.empty(n, np.intp), np.empty(n)
    # A call may cost as much as the space is large, as in a tree.
    for part in row_blocks(n, k, max(_CACHED, k * max(_FEWEST_ROWS, metric.d))):
        table = metric.distances(points[part], centers)
        labels[part] = table.argmin(axis=1)
        gaps[part] = table.ravel()[labels[part] + np.arange(0, table.size, k)]
    return labels, gaps
