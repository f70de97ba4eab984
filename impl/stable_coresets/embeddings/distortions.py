"""How far an embedding moves given distances, and what Proposition 5.1 makes of that."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.parameters import Parameter, exact_parameter
from stable_coresets.core.sample import points_of
from stable_coresets.embeddings.maps import Embedding
from stable_coresets.l1.distances import distances_to
from stable_coresets.metrics import Points

MAX_PAIRS = 100_000_000


@dataclass(frozen=True)
class Distortion:
    """The least and greatest of (distance in ℓ1)/(distance), over the `pairs` measured.

    It is measured in floating point, and says nothing about any other pair. Pairs at distance 0
    are not counted.
    """

    least: float
    greatest: float
    pairs: int

    @property
    def value(self) -> float:
        """The D² of Proposition 5.1, at the best scale. Infinite if two points were merged."""
        return self.greatest / self.least if self.least > 0 else math.inf

    def parameters(self, eps: Parameter, eta: Parameter) -> tuple[float, float]:
        """(ε′, η′): stable (ε, η) in ℓ1 gives this in the metric, for the centers measured."""
        slack, error = 1 + exact_parameter(eps, "eps"), 1 + exact_parameter(eta, "eta")
        if not slack > self.value:
            raise InputError(
                f"Proposition 5.1 needs 1 + eps above the distortion, which is {self.value:.6g}; "
                "raise eps, or embed in more dimensions"
            )
        square = Fraction(self.value)
        return float(slack / square - 1), float(square * error - 1)


def measure_distortion(embedding: Embedding, X: Any, Y: Any) -> Distortion:
    """The distortion of the distance from X[k] to Y[k], over all k."""
    x, y = embedding.metric.read(points_of(X), "X"), embedding.metric.read(points_of(Y), "Y")
    if x.shape[0] != y.shape[0]:
        raise InputError(f"pairs need as many rows in X as in Y, not {x.shape[0]} and {y.shape[0]}")
    rows = (slice(k, k + 1) for k in range(x.shape[0]))
    before = np.array([embedding.metric.distances(x[row], y[row])[0, 0] for row in rows])
    return _over([(before, _lengths(embedding.image(x) - embedding.image(y)))])


def terminal_distortion(embedding: Embedding, P: Any, centers: Any) -> Distortion:
    """The distortion of the distances from every point of P to every one of the centers."""
    space = embedding.metric
    points, others = space.read(points_of(P)), space.read(points_of(centers), "the centers")
    n, k = points.shape[0], others.shape[0]
    if n * k > MAX_PAIRS:
        raise InputError(f"that is {n * k:,} pairs, and the limit is {MAX_PAIRS:,}")
    images, targets = embedding.image(points), embedding.image(others)
    return _over(
        (space.distances(points, others[j : j + 1])[:, 0], distances_to(images, targets[j : j + 1]))
        for j in range(k)
    )


def _lengths(differences: Points) -> Array:
    return np.asarray(abs(differences).sum(axis=1)).ravel()


def _over(batches: Iterable[tuple[Array, Array]]) -> Distortion:
    least, greatest, pairs = math.inf, 0.0, 0
    for before, after in batches:
        # Equal points have equal images, though a matrix product may round them differently.
        ratios = after[before > 0] / before[before > 0]
        least, greatest = ratios.min(initial=least), ratios.max(initial=greatest)
        pairs += len(ratios)
    if pairs == 0:
        raise InputError("every pair is at distance 0, so there is no distortion to measure")
    return Distortion(float(least), float(greatest), pairs)
