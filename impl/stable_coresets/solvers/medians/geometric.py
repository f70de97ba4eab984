"""The geometric median: Weiszfeld's steps, sped up by Newton's, and a bound from convexity."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics import Costs
from stable_coresets.metrics.weiszfeld import weiszfeld_step
from stable_coresets.solvers.medians.separable import lower_medians
from stable_coresets.solvers.medians.solution import Solution

_STEPS = 200
_QUICK_STEPS = 4
_NEWTON_DIMENSIONS = 300
_DAMPING = np.array([[1.0], [0.5], [0.1]])
_FLAT = 1e-11


def centered(costs: Costs) -> tuple[Array, Costs]:
    """An origin amid the points, and the costs measured from it, so that no offset eats digits."""
    origin = lower_medians(costs.points, costs.weights)
    return origin, costs.metric.costs(costs.points - origin, costs.weights)


def restored(found: Solution, origin: Array, shifted: Costs) -> Solution:
    """Undoes `centered`, which moved each point by one rounding of its distance to the origin."""
    rounding = 2.0**-51 * float(shifted(np.zeros_like(origin))[0])
    return replace(found, center=found.center + origin, floor=max(0.0, found.floor - rounding))


def geometric_median(costs: Costs, quick: bool) -> Solution:
    origin, shifted = centered(costs)
    center = np.zeros_like(origin)
    for _ in range(_QUICK_STEPS if quick else _STEPS):
        if (following := _step(shifted, center, quick)) is None:
            break
        center = following
    floor = 0.0 if quick else shifted.floor(center)
    method = "Weiszfeld's and Newton's steps, with a dual bound"
    return restored(Solution(center, method, floor=floor), origin, shifted)


def _step(costs: Costs, center: Array, quick: bool) -> Array | None:
    """The best of several steps, or None at an optimum. The nearest point is one of them."""
    distances = costs.metric.distances(costs.points, center)[:, 0]
    step = weiszfeld_step(costs.points, costs.shares, center, distances)
    if step.slope <= _FLAT:
        return None
    lengths = np.where(distances > 0, distances, np.inf)
    tried = [costs.points[lengths.argmin()][None]]
    if not quick and costs.metric.d <= _NEWTON_DIMENSIONS:
        units, pulls = (costs.points - center) / lengths[:, None], costs.shares / lengths
        descent = step.displacement * pulls.sum()
        hessian = pulls.sum() * (1 + 1e-12) * np.eye(costs.metric.d) - units.T * pulls @ units
        tried.append(center + _DAMPING * np.linalg.lstsq(hessian, descent)[0])
    tried.append(center + step.displacement / _DAMPING)
    centers = np.vstack(tried)
    values = costs(centers)
    # Near the optimum costs differ by less than their rounding, and Newton's step is the better.
    best = centers[(values <= values.min() * (1 + 1e-14)).argmax()][None]
    return None if (best == center).all() else best
