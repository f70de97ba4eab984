"""Local search that swaps one center for a candidate, among finitely many."""

from __future__ import annotations

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics.protocol import Points
from stable_coresets.solvers.clustering.clients import Clients

_MAX_WORK = 300_000_000
_LEAST_GAIN = 1e-4


class Swaps:
    """The distances from the clients to the candidates, prepared for several starts."""

    def __init__(self, clients: Clients, candidates: Points) -> None:
        self.clients, self.candidates = clients, candidates
        self._table = np.ascontiguousarray(clients.metric.distances(clients.points, candidates))
        self._scratch = np.empty_like(self._table)

    def improve(self, centers: Points) -> Points:
        """Make the best swap until none gains. There must be two centers or more."""
        metric, k = self.clients.metric, centers.shape[0]
        own, chosen = metric.distances(self.clients.points, centers), np.arange(k)
        for _ in range(max(1, _MAX_WORK // (self._table.size + 8 * own.size))):
            cost, after = self._costs(own)
            leaving, entering = np.unravel_index(after.argmin(), after.shape)
            if after[leaving, entering] >= cost * (1 - _LEAST_GAIN):
                break
            own[:, leaving], chosen[leaving] = self._table[:, entering], k + entering
        return metric.join([centers, self.candidates])[chosen]

    def _costs(self, own: Array) -> tuple[float, Array]:
        """The cost now, and with each center (row) swapped for each candidate (column)."""
        shares, rows, labels = self.clients.shares, np.arange(len(own)), own.argmin(axis=1)
        first, second = np.partition(own, 1, axis=1).T[:2]
        members = np.zeros(own.shape[::-1])
        members[labels, rows] = shares
        kept = members @ np.minimum(self._table, first[:, None], out=self._scratch)
        lost = members @ np.minimum(self._table, second[:, None], out=self._scratch)
        return float(shares @ first), kept.sum(axis=0) - kept + lost
