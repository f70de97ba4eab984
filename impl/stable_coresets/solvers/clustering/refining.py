"""Improves centers by moving each to the median of its cluster."""

from __future__ import annotations

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics.protocol import Points
from stable_coresets.solvers.clustering.clients import Assignment, Clients
from stable_coresets.solvers.clustering.tied_ballots import TiedBallots
from stable_coresets.solvers.medians import best_center

_LEAST_GAIN = 3e-4


class Refiner:
    """Remembers the median of each cluster that it has met."""

    def __init__(self, clients: Clients, quick: bool) -> None:
        self.clients, self._quick = clients, quick
        self._known: dict[bytes, Points] = {}

    def alternate(self, centers: Points, rounds: int) -> Assignment:
        """Lloyd's method with medians. The cost never rises."""
        best = self.clients.assign(centers)
        for _ in range(rounds):
            before, after = best.cost, self._recentered(best.centers, best.labels)
            best = after if after.cost < before else best
            if after.cost >= before * (1 - _LEAST_GAIN):
                break
        return best

    def transfer(self, best: Assignment) -> Assignment:
        """Move single points to other clusters, medians and all, while that gains."""
        k, before = best.centers.shape[0], np.inf
        while best.cost < before * (1 - _LEAST_GAIN):
            before = best.cost
            for row, label in np.ndindex(len(self.clients), k):
                if best.labels[row] == label:
                    continue
                labels = best.labels.copy()
                labels[row] = label
                after = self._recentered(best.centers, labels)
                best = after if after.cost < best.cost else best
        return best

    def _recentered(self, centers: Points, labels: Array) -> Assignment:
        clusters = (np.flatnonzero(labels == j) for j in range(centers.shape[0]))
        medians = [self._median(c) if len(c) else centers[[j]] for j, c in enumerate(clusters)]
        return self.clients.assign(self.clients.metric.join(medians))

    def _median(self, rows: Array) -> Points:
        if (key := rows.tobytes()) not in self._known:
            metric, shares = self.clients.metric, self.clients.shares[rows]
            weights = None if shares.min() == shares.max() else shares
            points = self.clients.points[rows]
            if isinstance(metric, TiedBallots):
                self._known[key] = metric.median(points, weights, self._quick)
            else:
                self._known[key] = best_center(metric, points, weights, quick=self._quick)
        return self._known[key]
