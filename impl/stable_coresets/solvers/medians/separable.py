"""Costs that are a sum over coordinates or places, and so have an exact median at any size."""

from __future__ import annotations

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.l1.sorting import in_slices, transposed
from stable_coresets.metrics import Costs
from stable_coresets.metrics.named.footrule import FootruleCosts
from stable_coresets.metrics.named.hamming import HammingCosts
from stable_coresets.solvers.medians.solution import Solution

COORDINATE_MEDIAN = "the lower median of each coordinate"


def lower_medians(points: Array, weights: Array | None) -> Array:
    """One row. Rounding in the weights' sums moves its cost by no more than a cost's own error."""
    if weights is None or weights.min() == weights.max():
        return _partitioned(points)[1].T.astype(points.dtype)
    columns = np.array(points.T, order="C")
    order = columns.argsort()
    below = weights[order].cumsum(axis=1)
    middles, each = (2 * below >= below[:, -1:]).argmax(axis=1), np.arange(len(columns))
    return np.asarray(columns[each, order[each, middles]][None])


def unsorted_median(points: Array) -> tuple[Array, float]:
    """The lower medians of unweighted points and their cost, by selection. NaN passes through."""
    columns, medians = _partitioned(points)
    sums = np.empty(len(columns), columns.dtype)

    def add_up(part: slice) -> None:
        gaps = columns[part]
        with np.errstate(all="ignore"):
            gaps -= medians[part]
            sums[part] = np.abs(gaps, out=gaps).mean(axis=1)

    in_slices(add_up, *columns.shape)
    with np.errstate(over="ignore"):
        return medians[:, 0], float(sums.sum())


def _partitioned(points: Array) -> tuple[Array, Array]:
    columns, middle = transposed(points), (len(points) - 1) // 2
    in_slices(lambda part: columns[part].partition(middle), *columns.shape)
    return columns, columns[:, [middle]]


def coordinate_median(costs: Costs, quick: bool) -> Solution:
    return Solution(lower_medians(costs.points, costs.weights), COORDINATE_MEDIAN, exact=True)


def plurality(costs: HammingCosts, quick: bool) -> Solution:
    absent = costs.histogram[:, 0].reshape(-1, costs.metric.d)
    center = absent.argmin(axis=0).astype(costs.points.dtype)[None]
    return Solution(center, "the most frequent symbol in each place", exact=True)


def matching(costs: FootruleCosts, quick: bool) -> Solution:
    from scipy.optimize import linear_sum_assignment

    items = linear_sum_assignment(costs.table.T)[1].astype(costs.points.dtype)
    return Solution(items[None], "the cheapest matching of items to places", exact=True)
