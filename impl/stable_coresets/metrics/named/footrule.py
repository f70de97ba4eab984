"""Spearman's footrule: how many places the items move in all, from one ranking to another."""

from __future__ import annotations

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics.protocol import Points
from stable_coresets.metrics.rankings import Rankings, positions
from stable_coresets.metrics.tallies import TalliedCosts
from stable_coresets.metrics.vectors import pairwise


class Footrule(Rankings):
    """The ℓ1 distance between the items' places. A move (i, j) with i < j is a swap."""

    name = "footrule"

    @property
    def levels(self) -> Array:
        return np.arange(float(self.d))

    def distances(self, points: Points, centers: Points) -> Array:
        return pairwise(positions(points), positions(centers), "cityblock")

    def embed(self, points: Points) -> Array:
        return positions(points).astype(np.int16)

    def moved(self, center: Points, moves: Array) -> Points:
        i, j, place = moves[:, :1], moves[:, 1:], np.arange(self.d)
        swaps = center[0][np.where((place == i) | (place == j), i + j - place, place)]
        return np.where(i < j, swaps, super().moved(center, moves))

    def tally(self, points: Points, weights: Array | None) -> Array:
        by_place = [np.bincount(items, weights, self.d) for items in points.T]
        return np.array(by_place, float).T

    def costs(self, points: Points, weights: Array | None = None) -> FootruleCosts:
        return FootruleCosts(self, points, weights)


class FootruleCosts(TalliedCosts):
    """`table[item, place]` is the cost of putting that item there."""

    def __init__(self, metric: Footrule, points: Points, weights: Array | None) -> None:
        super().__init__(metric, points, weights)
        self.table = self.histogram @ abs(self.levels - self.levels[:, None])

    def __call__(self, centers: Points) -> Array:
        costs: Array = self.table[centers, np.arange(self.metric.d)].sum(axis=1)
        return costs


METRIC = Footrule
