"""A lower bound on the ratio of two sets' fair costs that needs no linear program.

Pay each point `prices[i, j]` for joining cluster i as a member of group j, and let it choose. The
result is a cheapest assignment for the quotas F that it happens to meet. By weak duality, any other
quotas F' then cost at least its cost + prices · (F' − F).
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.fair.assignment import center_costs
from stable_coresets.fair.inputs import Grouped

# Past this ratio the cheap set's prices are as good as zero.
_LARGEST_DISCOUNT = 1e6


@dataclass(frozen=True)
class Choices:
    labels: Array
    costs: Array
    total: float
    quotas: Array


@dataclass(frozen=True)
class Probe:
    """Under `cheap.quotas`, the dear set costs at least `ratio` times what the cheap set does."""

    centers: Array
    prices: Array
    cheap: Choices
    dear: Choices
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


def probe(
    cheap: Grouped, dear: Grouped, centers: Array, prices: Array, z: int, target: float
) -> Probe:
    """The cheap set is paid prices / `target`: its best reply for a ratio above `target`."""
    low = assign(cheap, centers, prices / min(max(target, 1), _LARGEST_DISCOUNT), z)
    high = assign(dear, centers, prices, z)
    least = high.total + float((prices * (low.quotas - high.quotas)).sum())
    ratio = least / low.total if low.total else np.inf if least > 0 else 1.0
    return Probe(centers, prices, low, high, ratio)
