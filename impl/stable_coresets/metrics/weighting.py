"""From the caller's weights to the costs of a set of points."""

from __future__ import annotations

from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import as_weights
from stable_coresets.metrics.protocol import Costs, Metric, Points
from stable_coresets.metrics.tallies import Tallied

# No product of two shares and a distance underflows within this ratio of weights.
_MAX_WEIGHT_RATIO = 1e60


def weighted_costs(metric: Metric, points: Points, given: Any, label: str) -> Costs:
    """Check the weights, drop rows of weight zero, and merge equal rows if that rounds nothing."""
    weights = as_weights(given, points.shape[0], label)
    if weights is not None:
        kept = np.flatnonzero(weights)
        points, weights = points[kept], weights[kept]
        if weights.max() > _MAX_WEIGHT_RATIO * weights.min():
            raise InputError(f"the positive {label} differ by a factor above {_MAX_WEIGHT_RATIO}")
        if weights.min() == weights.max():
            weights = None
    is_whole = weights is None or (weights.sum() < 2**53 and (weights % 1 == 0).all())
    if is_whole and not isinstance(metric, Tallied):
        points, weights = metric.distinct(points, weights)
    return metric.costs(points, weights)
