"""A median in any metric: the best of all centers if they can be listed, or else local search."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from stable_coresets.metrics import Costs, Points
from stable_coresets.metrics.protocol import row_blocks
from stable_coresets.metrics.search import (
    MAX_LISTED,
    MAX_LISTING_WORK,
    ClimbLimits,
    all_centers,
    climb,
)
from stable_coresets.solvers.medians.solution import Solution


class _Effort(NamedTuple):
    """Work is as `Costs.work` counts it."""

    max_listed: int
    max_work: int
    points_tried: int
    starts: int
    max_steps: int


_FULL = _Effort(MAX_LISTED, MAX_LISTING_WORK, points_tried=256, starts=8, max_steps=2_000)
_QUICK = _Effort(max_listed=1_000, max_work=10**7, points_tried=16, starts=1, max_steps=40)


def list_or_search(costs: Costs, rng: np.random.Generator, quick: bool) -> Solution:
    metric, effort = costs.metric, _QUICK if quick else _FULL
    centers = all_centers([costs], effort.max_listed, effort.max_work)
    if centers is not None:
        method = f"the best of all {metric.centers_are}"
        return Solution(_cheapest(costs, centers, 1), method, exact=True)
    n = len(costs.shares)
    rows = rng.choice(n, min(n, effort.points_tried), replace=False, p=costs.shares)
    seeds = [costs.points[rows], *costs.guesses()]
    starts = _cheapest(costs, metric.join(seeds), effort.starts)
    limits, ends = ClimbLimits(effort.max_steps, effort.max_work), []
    for k in range(starts.shape[0]):
        path = climb(starts[[k]], [costs], np.negative, rng, limits)
        ends.append(path[-1] if path else starts[[k]])
    center = _cheapest(costs, metric.join(ends), 1)
    return Solution(center, "local search", floor=0.0 if quick else costs.floor(center))


def _cheapest(costs: Costs, centers: Points, count: int) -> Points:
    parts = row_blocks(centers.shape[0], 1, 4096)
    values = np.concatenate([costs(centers[part]) for part in parts])
    return centers[values.argsort(kind="stable")[:count]]
