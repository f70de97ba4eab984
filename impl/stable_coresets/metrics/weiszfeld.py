"""One step towards the geometric median: Weiszfeld's, with Vardi and Zhang's rule at a point."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from stable_coresets.core.arrays import Array


class WeiszfeldStep(NamedTuple):
    """What to add to the center, and how fast the cost falls that way. Both are 0 at a median."""

    displacement: Array
    slope: float


def weiszfeld_step(points: Array, weights: Array, center: Array, distances: Array) -> WeiszfeldStep:
    """The step for the cost Σ weights·distances, where `distances` are Euclidean, from `center`.

    Each point pulls the center with its weight, and the weight at the center itself holds it back.
    """
    away = distances > 0
    pulls = weights / np.where(away, distances, np.inf)
    resultant = pulls @ (points - center)
    force = float(np.linalg.norm(resultant))
    slope = force - float(weights[~away].sum())
    if slope <= 0:
        return WeiszfeldStep(np.zeros_like(resultant), 0.0)
    return WeiszfeldStep(resultant * (slope / force) / pulls.sum(), slope)
