"""Lloyd's method under limits: the cheapest fair assignment, then better centers, and again."""

from __future__ import annotations

from operator import attrgetter
from typing import NamedTuple

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.core.seeding import seed_centers
from stable_coresets.fair.assignment.assigner import Assigner, center_costs
from stable_coresets.fair.assignment.program import Limits
from stable_coresets.fair.inputs import Grouped
from stable_coresets.metrics.weiszfeld import weiszfeld_step

_STARTS = 10
_FINALISTS = 3
_ALIKE = 1e-3  # Optima whose costs differ by less than this share are taken to be one.
_BEHIND = 0.05  # An optimum that costs this much more than the best is dropped.
_ROUNDS = 100
_PROGRESS = 1e-4
_WEISZFELD_STEPS = 5


class _Optimum(NamedTuple):
    cost: float
    centers: Array


def fair_centers(
    data: Grouped, limits: Limits, z: int, rng: np.random.Generator, rough: Grouped | None = None
) -> Array:
    """The best of several local optima.

    With `rough`, a smaller summary of the same classes, they are sought there, and only the best
    few are then improved on the data.
    """
    origin, k = data.points[data.weights.argmax()], len(limits.lower)
    first = _Descent(rough or data, origin, limits, z)
    optima = [first.run(_seeds(first.points, first.weights, k, z, rng)) for _ in range(_STARTS)]
    if rough:
        optima = list(map(_Descent(data, origin, limits, z).run, _finalists(optima)))
    return np.asarray(origin + min(optima, key=attrgetter("cost")).centers)


def _finalists(optima: list[_Optimum]) -> list[Array]:
    """The centers of the cheapest few. Two that cost nearly the same are taken to be one."""
    kept: list[_Optimum] = []
    for optimum in sorted(optima, key=attrgetter("cost")):
        if not kept or kept[-1].cost * (1 + _ALIKE) < optimum.cost < kept[0].cost * (1 + _BEHIND):
            kept.append(optimum)
    return [optimum.centers for optimum in kept[:_FINALISTS]]


class _Descent:
    def __init__(self, data: Grouped, origin: Array, limits: Limits, z: int) -> None:
        self.points, self.weights = data.points - origin, data.weights
        self._assigner, self._z = Assigner(data, limits), z

    def run(self, centers: Array) -> _Optimum:
        best = _Optimum(np.inf, centers)
        for _ in range(_ROUNDS):
            found = self._assigner.assign(center_costs(self.points, centers, self._z))
            stalled = found.cost >= best.cost * (1 - _PROGRESS)
            if found.cost < best.cost:
                best = _Optimum(found.cost, centers)
            if stalled:
                break
            centers = _moved(self.points, found.fractions * self.weights, centers, self._z)
        return best


def _seeds(points: Array, weights: Array, k: int, z: int, rng: np.random.Generator) -> Array:
    """k of the points. Some repeat if fewer than k are distinct, as in a small coreset."""
    rows = seed_centers(lambda row: center_costs(points, points[[row]], z)[0], weights, k, rng)
    return np.asarray(points[np.resize(rows, k)])


def _moved(points: Array, flows: Array, centers: Array, z: int) -> Array:
    """The means, or steps towards the geometric medians (Weiszfeld; Vardi and Zhang)."""
    if z == 2:
        return _means(points, flows, centers)
    for _ in range(_WEISZFELD_STEPS):
        distances = center_costs(points, centers, 1)
        steps = [
            weiszfeld_step(points, flow, center, lengths).displacement
            for flow, center, lengths in zip(flows, centers, distances, strict=True)
        ]
        centers = centers + np.array(steps)
    return centers


def _means(points: Array, masses: Array, centers: Array) -> Array:
    """A center with no mass stays where it is."""
    totals = masses.sum(axis=1, keepdims=True)
    return np.asarray(np.divide(masses @ points, totals, out=centers.copy(), where=totals > 0))
