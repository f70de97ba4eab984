"""A lower bound on the ratio of two sets' fair costs that needs no linear program.

Pay each point `prices[i, j]` for joining cluster i as a member of group j, and let it choose. The
result is a cheapest assignment for the quotas F that it happens to meet. By weak duality, any other
quotas F' then cost at least its cost + prices · (F' − F).
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.fair.assignment.assigner import center_costs
from stable_coresets.fair.inputs import Grouped

# Past this ratio the cheap set's prices are as good as zero.
_MAX_DISCOUNT = 1e6


@dataclass(frozen=True)
class Choices:
    """The cluster that each point chose, its cost there, and the quotas that this meets."""

    labels: Array
    costs: Array
    total: float
    quotas: Array


@dataclass(frozen=True)
class CostRatio:
    """Under `cheap.quotas`, the costly set costs at least `ratio` times the cheap set."""

    centers: Array
    prices: Array
    cheap: Choices
    costly: Choices
    ratio: float


def assign(points: Grouped, centers: Array, prices: Array, z: int) -> Choices:
    distances = center_costs(points.points, centers, z)
    net = distances - (prices @ points.memberships.T).take(points.classes, axis=1)
    labels = np.zeros(len(points.points), np.intp)
    for center in range(1, len(centers)):  # Several times faster than argmin, for few centers.
        labels = np.maximum(labels, center * (net[center] < net[0]))
        np.minimum(net[0], net[center], out=net[0])
    costs = distances.take(labels * len(labels) + np.arange(len(labels)))
    shape = len(centers), len(points.memberships)
    cells = np.bincount(labels * shape[1] + points.classes, points.weights, shape[0] * shape[1])
    total = float((costs * points.weights).sum())
    return Choices(labels, costs, total, cells.reshape(shape) @ points.memberships)


def cost_ratio(
    cheap: Grouped, costly: Grouped, centers: Array, prices: Array, z: int, target: float
) -> CostRatio:
    """The cheap set is paid prices / `target`: its best reply for a ratio above `target`."""
    low = assign(cheap, centers, prices / min(max(target, 1), _MAX_DISCOUNT), z)
    high = assign(costly, centers, prices, z)
    least = high.total + float((prices * (low.quotas - high.quotas)).sum())
    return CostRatio(centers, prices, low, high, _ratio(least, low.total))


def _ratio(numerator: float, denominator: float) -> float:
    """Two costs of zero count as equal."""
    if denominator:
        return numerator / denominator
    return np.inf if numerator > 0 else 1.0
