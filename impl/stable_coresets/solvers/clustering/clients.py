"""The weighted points that centers serve."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.core.draws import spaced_draws
from stable_coresets.core.seeding import seed_centers
from stable_coresets.metrics.protocol import Metric, Points, row_blocks

_CACHED = 1 << 15
_FEWEST_ROWS = 256


@dataclass(frozen=True)
class Assignment:
    """Each point's nearest center, the distance to it, and the average of those."""

    centers: Points
    labels: Array
    distances: Array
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
        labels, distances = nearest(self.metric, self.points, centers)
        return Assignment(
            centers, labels, distances, float(np.einsum("i,i", self.shares, distances))
        )

    def sample(
        self, size: int, rng: np.random.Generator, distances: Array | None = None
    ) -> Clients:
        """Unbiased for every cost. With `distances`, half of the draws go by distance."""
        if len(self) <= size:
            return self
        chances = self.shares
        if distances is None and chances.min() == chances.max():  # Unweighted medians are faster.
            rows = np.sort(rng.choice(len(self), size, replace=False, shuffle=False))
            return Clients(self.metric, self.points[rows], np.full(size, chances.sum() / size))
        if distances is not None:
            chances = chances * (1 + distances / np.einsum("i,i", chances, distances)) / 2
        rows, counts = np.unique(spaced_draws(chances, size, rng), return_counts=True)
        shares = counts / size * (self.shares[rows] / chances[rows])
        return Clients(self.metric, self.points[rows], shares)

    def seeds(self, k: int, rng: np.random.Generator) -> Points:
        """Each is drawn by its distance to those before. Fewer than k if no other point is left."""

        def distances_to(row: int) -> Array:
            return self.metric.distances(self.points, self.points[[row]])[:, 0]

        return self.points[seed_centers(distances_to, self.shares, k, rng)]


def nearest(metric: Metric, points: Points, centers: Points) -> tuple[Array, Array]:
    """The nearest center of each point, the first among equals, and the distance to it."""
    n, k = points.shape[0], centers.shape[0]
    labels, distances = np.empty(n, np.intp), np.empty(n)
    # A call may cost as much as the space is large, as in a tree.
    for part in row_blocks(n, k, max(_CACHED, k * max(_FEWEST_ROWS, metric.d))):
        table = metric.distances(points[part], centers)
        labels[part] = table.argmin(axis=1)
        distances[part] = table.ravel()[labels[part] + np.arange(0, table.size, k)]
    return labels, distances
