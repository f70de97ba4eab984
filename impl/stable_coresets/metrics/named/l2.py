"""ℓ2: the Euclidean distance."""

from __future__ import annotations

from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.metrics.protocol import Costs, Points
from stable_coresets.metrics.vectors import VectorCosts, Vectors
from stable_coresets.metrics.weiszfeld import weiszfeld_step

# The square of a difference between values above this does not underflow.
MIN_MAGNITUDE = 1e-120
_WEISZFELD_STEPS = 12


class L2(Vectors):
    """Of negative type, with no exact map into ℓ1 of finite dimension."""

    name = "l2"
    negative_type = True
    kernel = "euclidean"

    def read(self, points: Any, label: str = "the data") -> Points:
        rows = super().read(points, label)
        if ((abs(rows) < MIN_MAGNITUDE) & (rows != 0)).any():
            raise InputError(
                f"{label} has values between 0 and ±{MIN_MAGNITUDE}; round or rescale them"
            )
        return rows

    def exact_distances(self, points: Points, center: Points) -> None:
        return None

    def costs(self, points: Points, weights: Array | None = None) -> Costs:
        return L2Costs(self, points, weights)

    def probes(self, data: Costs, coreset: Costs, eps: float) -> Points:
        medians = [_near_median(costs) for costs in (data, coreset)]
        return np.vstack([super().probes(data, coreset, eps), *medians])


class L2Costs(VectorCosts):
    """The cost is convex, so its slope at one center bounds it everywhere."""

    def floor(self, center: Points) -> float:
        """An optimum is within 2·cost of the center, and the least subgradient bounds the fall."""
        distances = self.metric.distances(self.points, center)[:, 0]
        away = distances > 0
        gradient = (self.shares[away] / distances[away]) @ (center - self.points[away])
        slope = max(0.0, float(np.linalg.norm(gradient) - self.shares[~away].sum()))
        return max(0.0, float(self.shares @ distances) * (1 - 2 * slope - 16 * self.error))


def _near_median(costs: Costs) -> Points:
    center = (costs.shares @ costs.points)[None]
    for _ in range(_WEISZFELD_STEPS):
        distances = costs.metric.distances(costs.points, center)[:, 0]
        center = center + weiszfeld_step(costs.points, costs.shares, center, distances).displacement
    return center


METRIC = L2
