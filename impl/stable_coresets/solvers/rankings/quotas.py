"""Fairness in whole numbers. `group` holds the group number of each item.

`excess(order, i)` says by how much a quota is broken once the item in place i moves to each
place. Entry i is thus about `order` itself, and 0 means that the quota is met.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from stable_coresets.core.arrays import Array


def passed(values: Array, i: int) -> Array:
    """The sum of the rows that place i passes on its way to each place, negated going up."""
    sums = np.cumsum(values, axis=0)
    sums -= sums[i]
    sums[:i] += values[i] - values[:i]
    return sums


@dataclass(frozen=True)
class PairQuota:
    """Group g wins at most `leads[g, h]` more of its pairs with group h than it loses."""

    group: Array
    leads: Array

    def excess(self, order: Array, i: int) -> Array:
        members = np.eye(len(self.leads), dtype=int)[self.group[order]]
        wins = members.cumsum(axis=0).T @ members
        g = self.group[order[i]]
        members[:, g] = 0
        over = np.maximum(abs(wins - wins.T) - self.leads, 0)
        after = abs(wins[g] - wins[:, g] - 2 * passed(members, i))
        own = np.maximum(after - self.leads[g], 0).sum(axis=1)
        return np.asarray(own + over.sum() // 2 - over[g].sum())


@dataclass(frozen=True)
class TopQuota:
    """Group g holds from `least[g]` to `most[g]` of the first k places."""

    group: Array
    k: int
    least: Array
    most: Array

    def excess(self, order: Array, i: int) -> Array:
        groups, k = self.group[order], self.k
        held = np.bincount(groups[:k], minlength=len(self.least))
        excess = np.full(len(order), self._beyond(held))
        if k < len(order):
            leaves, enters = (i, k) if i < k else (k - 1, i)
            held[groups[leaves]] -= 1
            held[groups[enters]] += 1
            other_side = slice(k, None) if i < k else slice(k)
            excess[other_side] = self._beyond(held)
        return excess

    def _beyond(self, held: Array) -> int:
        return int(abs(held - held.clip(self.least, self.most)).sum())


Quota = PairQuota | TopQuota
