"""What a sample's geometric median is worth on the data, from one pass over the data.

Let c be that median, G the sample's cost, and x at distance r from c. For a point p at distance δ
from c, let u be the unit vector from p to c, and split x − p into a along u and b across it. Then
|x − p| − a = b²/(|x − p| + a) ≥ b²/(2(δ + r)). Averaging over the sample,

    G(x) − G(c) ≥ −r·|∇G(c)| + r²/2 · (the least eigenvalue of the mean of (I − uuᵀ)/(δ + r)).

If that exceeds ε·G(c), then by convexity every center within 1 + ε of the sample's optimum lies
within r of c, and so costs at most r more than c on the data.
"""

from __future__ import annotations

import math

import numpy as np

from stable_coresets.core.arrays import SMALLEST, Array
from stable_coresets.metrics import Costs

_RADII = (1e-3, 1e-2)
# Far above the relative rounding of any sum here, which has at most some 10⁸ terms.
_ROUNDING_ERROR = 1e-6


def weak_eta(data: Costs, sample: Costs, center: Array, eps: float) -> float:
    """An η for which the sample is a weak (ε, η) coreset. Infinite if it is nearly collinear."""
    cost = float(sample(center)[0])
    if cost < SMALLEST:
        return math.inf
    for radius in (cost * share for share in _RADII):
        if least_rise(sample, center, radius) > eps * cost * (1 + _ROUNDING_ERROR):
            floor = data.floor(center)
            most = (float(data(center)[0]) + radius) * (1 + _ROUNDING_ERROR)
            return most / floor - 1 if floor > 0 else math.inf
    return math.inf


def least_rise(sample: Costs, center: Array, radius: float) -> float:
    """A lower bound on G(x) − G(c) at this distance. A point at c adds the whole distance."""
    offsets = center - sample.points
    distances = np.linalg.norm(offsets, axis=1)
    away = distances > radius * _ROUNDING_ERROR / 8
    units, shares = offsets[away] / distances[away, None], sample.shares[away]
    slope = sample.shares[~away].sum() - np.linalg.norm(shares @ units) - _ROUNDING_ERROR
    pulls = shares * radius / (distances[away] + radius)
    along = np.linalg.norm(units * np.sqrt(pulls)[:, None], 2) ** 2 if away.any() else 0.0
    return float(radius * (slope + (pulls.sum() * (1 - _ROUNDING_ERROR) - along) / 2))
