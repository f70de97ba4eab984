"""The data in any metric, and the choice between listing the centers and searching them."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.auditing.general.candidates import Candidates
from stable_coresets.auditing.general.listed import Listed
from stable_coresets.auditing.general.searched import Searched
from stable_coresets.auditing.general.upper_bounds import Ceilings
from stable_coresets.core.arrays import as_weights, column_names, is_sparse
from stable_coresets.core.report import Center
from stable_coresets.metrics import Costs, Metric, Points
from stable_coresets.metrics.finite import Finite
from stable_coresets.metrics.spreads import spread
from stable_coresets.metrics.tallies import Tallied

MOST_LISTED = 400_000
_LISTING_WORK = 10**9
# No product of two shares and a distance underflows within this ratio of weights.
_WEIGHT_RANGE = 1e60


class MetricData:
    """The data's costs, prepared once."""

    def __init__(self, metric: Metric, P: Any, weights: Any, centers: Any) -> None:
        points = metric.read(P)
        self.n, self.d = points.shape[0], metric.d
        self._metric, self._costs = metric, weighted_costs(metric, points, weights, "weights")
        self._allowed = None if centers is None else metric.read(centers, "the list of centers")
        self._spread = functools.cache(lambda: spread(self._costs))

    def compare(self, Q: Any, weights: Any) -> tuple[int, Listed | Searched]:
        metric, data = self._metric, self._costs
        points = metric.read(Q, "the coreset")
        coreset = weighted_costs(metric, points, weights, "coreset_weights")
        centers, scope = self._allowed, "allowed centers"
        if centers is None:
            limit = min(MOST_LISTED, _LISTING_WORK // (data.work + coreset.work))
            both = metric.join([data.points, coreset.points])
            centers = metric.listing(both, metric.d if isinstance(metric, Finite) else limit)
            scope = metric.centers_are
        if centers is None:
            return points.shape[0], Searched(data, coreset, Ceilings(data, coreset, self._spread))
        return points.shape[0], Listed(Candidates(data, coreset, centers), scope)

    def position(self, center: Any) -> Points | None:
        if center is None:
            return None
        is_table = is_sparse(center) or column_names(center) or getattr(center, "ndim", 0) == 2
        if hasattr(center, "to_frame") and hasattr(center, "keys"):  # A Series named by column.
            center, is_table = center.to_frame().T, True
        position = self._metric.read(center if is_table else [center], "the reference")
        if position.shape[0] != 1:
            raise InputError(f"the reference must be one point, not {position.shape[0]}")
        return position

    def center(self, position: Points) -> Center:
        return self._metric.write(position)


def weighted_costs(metric: Metric, points: Points, given: Any, label: str) -> Costs:
    """Costs without the rows of weight zero, and with repeated rows merged where that is exact."""
    weights = as_weights(given, points.shape[0], label)
    if weights is not None:
        kept = np.flatnonzero(weights)
        points, weights = points[kept], weights[kept]
        if weights.max() > _WEIGHT_RANGE * weights.min():
            raise InputError(f"the positive {label} differ by a factor above {_WEIGHT_RANGE}")
        if weights.min() == weights.max():
            weights = None
    is_whole = weights is None or (weights.sum() < 2**53 and (weights % 1 == 0).all())
    if is_whole and not isinstance(metric, Tallied):
        points, weights = metric.distinct(points, weights)
    return metric.costs(points, weights)
