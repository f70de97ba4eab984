"""Metrics that sit in ℓ1 with few values per coordinate, so that a histogram sums up any set."""

from __future__ import annotations

from abc import abstractmethod

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.l1.sorting import summable_parts
from stable_coresets.metrics.protocol import Costs, Metric, Points


class Tallied(Metric):
    """Each coordinate of `embed` takes one of the ascending `levels`."""

    negative_type = True

    @property
    @abstractmethod
    def levels(self) -> Array:
        """The values that a coordinate can take."""

    @abstractmethod
    def tally(self, points: Points, weights: Array | None) -> Array:
        """The weight at each coordinate (row) and level. The weights must sum without rounding."""

    @abstractmethod
    def costs(self, points: Points, weights: Array | None = None) -> TalliedCosts:
        """Costs in a time that does not depend on the number of points."""


class TalliedCosts(Costs):
    """The last axis of `masses` has an exact tally for each of the weights' `summable_parts`."""

    def __init__(self, metric: Tallied, points: Points, weights: Array | None) -> None:
        super().__init__(metric, points, weights)
        parts = [None] if weights is None else summable_parts(weights)
        self.levels = metric.levels
        self.masses = np.stack([metric.tally(points, part) for part in parts], axis=-1)
        total = len(points) if weights is None else weights.sum()
        self.histogram: Array = self.masses.sum(axis=-1) / total
        self.work = 4 * metric.d


def absent_and_present(present: Array, points: Points, weights: Array | None) -> Array:
    """The tally of coordinates with two levels, from the weight at the upper one."""
    total = len(points) if weights is None else weights.sum()
    return np.stack([total - present, present], axis=1).astype(float)
