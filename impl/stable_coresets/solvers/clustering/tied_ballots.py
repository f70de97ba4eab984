"""Ballots with ties or unranked items, each of which goes to one center whole."""

from __future__ import annotations

from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics.named.kendall import Kendall
from stable_coresets.metrics.protocol import Metric, Points
from stable_coresets.metrics.rankings import positions
from stable_coresets.solvers.medians import best_center
from stable_coresets.solvers.rankings.profile import Profile


class TiedBallots(Metric):
    """A point is two rankings side by side that break a ballot's ties in opposite ways.

    As a center it stands for the first of them. A distance counts the pairs that the ballot orders
    and the center reverses. The tied pairs add `tie_costs` at every center, so the search can
    ignore them. This is not symmetric, and serves only k-median's local search.
    """

    name = "kendall"

    def __init__(self) -> None:
        self._kendall = Kendall()

    def read(self, points: Any, label: str = "the data") -> Points:
        assert isinstance(points, Profile)
        rankings, _, ballots = points.split()
        rankings, n = self._kendall.read(rankings, label), ballots.max() + 1
        self.d = self._kendall.d
        pairs = np.tile(rankings[:n], 2)
        pairs[ballots[n:], self.d :] = rankings[n:]
        return pairs

    def write(self, center: Points) -> Any:
        return self._kendall.write(center[:, : self.d])

    def tie_costs(self, points: Points) -> Array:
        """Half the number of pairs that each ballot ties."""
        first, second = (positions(half) for half in np.hsplit(points, 2))
        differ = (
            (first[:, [a]] < first[:, a + 1 :]) != (second[:, [a]] < second[:, a + 1 :])
            for a in range(self.d)
        )
        return np.asarray(sum(pairs.sum(axis=1) for pairs in differ) / 2)

    def distances(self, points: Points, centers: Points) -> Array:
        first, second = (
            self._kendall.distances(half, centers[:, : self.d]) for half in np.hsplit(points, 2)
        )
        return np.asarray((first + second) / 2 - self.tie_costs(points)[:, None])

    def listing(self, points: Points, limit: int) -> Points | None:
        rankings = self._kendall.listing(points, limit)
        return None if rankings is None else np.tile(rankings, 2)

    def moves(self, center: Points, points: Points, rng: np.random.Generator) -> Points:
        """The rankings that are one move of an item away."""
        ranking = center[:, : self.d]
        return np.tile(self._kendall.moved(ranking, self._kendall.moves(ranking, ranking, rng)), 2)

    def median(self, points: Points, weights: Array | None, quick: bool) -> Points:
        halves = np.vstack(np.hsplit(points, 2))
        weights = None if weights is None else np.tile(weights, 2)
        return np.tile(best_center(self._kendall, halves, weights, quick=quick), 2)
