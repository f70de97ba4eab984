"""A search over centers and constraints for a fair coreset's largest error."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.core.draws import Seed, generator_for
from stable_coresets.core.parameters import whole_number
from stable_coresets.core.seeding import seed_centers
from stable_coresets.fair.assignment.assigner import center_costs, check_size
from stable_coresets.fair.cost import grouped_cost
from stable_coresets.fair.errors.prices import CostRatio, cost_ratio
from stable_coresets.fair.errors.random_centers import MAX_TRIALS, Coreset
from stable_coresets.fair.errors.sets import (
    ErrorLowerBound,
    FairWitness,
    as_coreset_of,
    as_set,
)
from stable_coresets.fair.inputs import Grouped, check_power

_TRIALS_PER_START = 100
_ROUNDS = 3


def fair_attack(
    X: Any,
    groups: Any,
    coreset: Coreset,
    k: int,
    z: int = 1,
    trials: int = 2000,
    seed: Seed = 0,
    *,
    weights: Any = None,
) -> ErrorLowerBound:
    """A lower bound on the coreset's error: a small result proves nothing about the coreset.

    A trial is one pass over the data. The witness's two costs come from `fair_cost`.
    """
    data = as_set(X, groups, weights)
    small = as_coreset_of(data, coreset)
    whole_number(k, "k", most=len(data.points))
    whole_number(trials, "the number of trials", most=MAX_TRIALS)
    check_power(z)
    check_size(data, k)
    generator, witnesses = generator_for(seed), []
    for cheap, costly in ((small, data), (data, small)):
        best = _Search(cheap, costly, small.points, z, generator).run(k, trials // 2)
        centers, quotas = best.centers, best.cheap.quotas
        costs = grouped_cost(data, centers, quotas, z), grouped_cost(small, centers, quotas, z)
        witnesses.append(FairWitness(centers, quotas, *costs))
    return ErrorLowerBound(max(witnesses, key=lambda witness: witness.error), trials)


@dataclass(frozen=True)
class _Search:
    """Hill climbing on centers and prices, to make `costly` cost more than `cheap`."""

    cheap: Grouped
    costly: Grouped
    sites: Array
    z: int
    generator: np.random.Generator

    def run(self, k: int, trials: int) -> CostRatio:
        """Each round has a third of the trials, and passes on the best third of its climbers."""
        climbers = [self._start(k) for _ in range(max(1, trials // _TRIALS_PER_START))]
        trials -= len(climbers)
        for _ in range(_ROUNDS):
            steps = trials // (_ROUNDS * len(climbers))
            climbers = [self._climb(each, steps) for each in climbers]
            climbers.sort(key=lambda each: -each.ratio)
            del climbers[max(1, len(climbers) // _ROUNDS) :]
        return climbers[0]

    def _start(self, k: int) -> CostRatio:
        """Centers by distance sampling, since the relative error is large where cost is small."""
        points, first = self.cheap.points, self.generator.choice(self.sites, 1)
        rows = seed_centers(
            lambda row: center_costs(points, points[[row]], self.z)[0],
            self.cheap.weights,
            k - 1,
            self.generator,
            costs=center_costs(points, first, self.z)[0],
        )
        # Centers repeat if fewer than k points are distinct.
        centers = np.resize(np.vstack([first, points[rows]]), (k, points.shape[1]))
        free = np.zeros((k, self.cheap.memberships.shape[1]))
        return cost_ratio(self.cheap, self.costly, centers, free, self.z, 1)

    def _climb(self, best: CostRatio, steps: int) -> CostRatio:
        moves = self._jump, self._shake, self._slide, self._reprice, self._follow_quotas
        for move in self.generator.choice(len(moves), steps, p=[0.15, 0.1, 0.35, 0.2, 0.2]):
            found = cost_ratio(self.cheap, self.costly, *moves[move](best), self.z, best.ratio)
            if found.ratio > best.ratio:
                best = found
        return best

    def _jump(self, at: CostRatio) -> tuple[Array, Array]:
        centers, is_far = at.centers.copy(), self.generator.random() < 0.5
        site = self._far_point(at.cheap.costs) if is_far else self.generator.choice(self.sites)
        centers[self.generator.integers(len(centers))] = site
        return centers, at.prices

    def _shake(self, at: CostRatio) -> tuple[Array, Array]:
        centers = at.centers.copy()
        way = self.generator.choice(self.sites) - self.generator.choice(self.costly.points)
        centers[self.generator.integers(len(centers))] += way * self._step() * self._sign()
        return centers, at.prices

    def _slide(self, at: CostRatio) -> tuple[Array, Array]:
        """Moves one center along the ratio's gradient, scaled as a Lloyd or Weiszfeld step."""
        centers = at.centers.copy()
        moved = self.generator.integers(len(centers))
        pulls, stiffness = [], 0.0
        for points, chosen in ((self.cheap, at.cheap), (self.costly, at.costly)):
            rows = np.flatnonzero((chosen.labels == moved) & (chosen.costs > 0))
            strengths = points.weights[rows] / (chosen.costs[rows] if self.z == 1 else 1)
            pulls.append(strengths @ (points.points.take(rows, axis=0) - centers[moved]))
            stiffness += strengths.sum()
        if stiffness and 0 < at.ratio < np.inf:
            way = (pulls[0] - pulls[1] / at.ratio) / stiffness
            centers[moved] += 300 * self._step() * way
        return centers, at.prices

    def _reprice(self, at: CostRatio) -> tuple[Array, Array]:
        """Changes one cluster's price for one group, or for all."""
        prices = at.prices.copy()
        cluster, group = self.generator.integers(prices.shape)
        chosen = group if self.generator.random() < 0.5 else slice(None)
        prices[cluster, chosen] += self._sign() * self._price_step(at)
        return at.centers, prices

    def _follow_quotas(self, at: CostRatio) -> tuple[Array, Array]:
        """The gradient in the prices is the difference between the two sets' quotas."""
        way = at.cheap.quotas - at.costly.quotas
        if not way.any():
            return self._reprice(at)
        return at.centers, at.prices + self._price_step(at) * way / np.abs(way).max()

    def _far_point(self, costs: Array) -> Array:
        chances = (costs * self.cheap.weights).cumsum()
        row = chances.searchsorted(self.generator.random() * chances[-1])
        return np.asarray(self.cheap.points[row])

    def _price_step(self, at: CostRatio) -> float:
        return 10 * self._step() * at.costly.total / float(self.costly.weights.sum())

    def _step(self) -> float:
        return float(10 ** self.generator.uniform(-2.5, 0))

    def _sign(self) -> int:
        return 1 if self.generator.random() < 0.5 else -1
