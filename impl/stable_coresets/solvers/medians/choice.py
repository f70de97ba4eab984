"""Which solver suits which metric. One with no solver of its own is listed or searched."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.core.draws import Seed, generator_for
from stable_coresets.metrics import Costs, Metric, Points, metric_for
from stable_coresets.solvers.medians import chebyshev, geometric, search, separable
from stable_coresets.solvers.medians.solution import Solution

_SOLVERS: dict[str, Callable[[Any, bool], Solution]] = {
    "l1": separable.coordinate_median,
    "hamming": separable.plurality,
    "footrule": separable.matching,
    "l2": geometric.geometric_median,
    "linf": chebyshev.chebyshev_median,
}


def solve(costs: Costs, rng: np.random.Generator, quick: bool = False) -> Solution:
    """The best center that can be found. The weights must be positive."""
    solver = _SOLVERS.get(costs.metric.name)
    return solver(costs, quick) if solver else search.list_or_search(costs, rng, quick)


def best_center(
    metric: str | Metric,
    points: Points,
    weights: Array | None = None,
    seed: Seed = 0,
    quick: bool = False,
) -> Points:
    """A 1-median of points that `metric.read` returned, as one row of the same form.

    `quick` is for inner loops: the closed forms stay exact, and the other solvers stop early.
    """
    # Not a fresh copy: the object that read the points knows their symbols.
    space = metric if isinstance(metric, Metric) else metric_for(metric)
    space.d = space.d or points.shape[1]
    if weights is not None:
        kept = np.flatnonzero(weights)
        points, weights = points[kept], np.asarray(weights, float)[kept]
    return solve(space.costs(points, weights), generator_for(seed), quick).center
