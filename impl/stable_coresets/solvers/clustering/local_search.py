"""The default method: seed, search on a small sample, and refine on larger ones."""

from __future__ import annotations

from operator import attrgetter

import numpy as np

from stable_coresets.metrics.protocol import Points
from stable_coresets.solvers.clustering.clients import Assignment, Clients
from stable_coresets.solvers.clustering.refining import Refiner
from stable_coresets.solvers.clustering.swaps import Swaps

# The sizes of the samples on which centers are swapped, compared and refined.
_SEARCHED, _COMPARED, _REFINED = 600, 1_500, 8_000
_CANDIDATES, _LISTED = 120, 1_000
_STARTS, _SMALL_STARTS = 3, 12
_SMALL, _MAX_TRANSFERS = 60, 100
# A swap must promise this much on a sample before all the data is read again.
_WORTH_A_PASS = 0.97
_COST = attrgetter("cost")


def search(clients: Clients, seeds: Points, rng: np.random.Generator) -> Assignment:
    """As many centers as `seeds`, which are distinct points."""
    k = seeds.shape[0]
    if k == 1:
        return Refiner(clients, quick=False).alternate(seeds, 1)
    if len(clients) <= _SMALL:
        return _thorough(clients, seeds, rng)
    large = clients.sample(max(_REFINED, 100 * k), rng)
    compared = Refiner(large.sample(max(_COMPARED, 40 * k), rng), quick=True)
    starts = (
        _swapped(large.sample(max(_SEARCHED, 10 * k), rng), seeds, rng) for _ in range(_STARTS)
    )
    best = min((compared.alternate(start, 3) for start in starts), key=_COST)
    best = Refiner(large, quick=True).alternate(best.centers, 30 if large is clients else 4)
    return _with_far_points(clients, clients.assign(best.centers), rng)


def _swapped(sample: Clients, fallback: Points, rng: np.random.Generator) -> Points:
    k = fallback.shape[0]
    seeds = sample.seeds(k, rng)
    swaps = Swaps(sample, sample.sample(_CANDIDATES + k // 4, rng).points)
    return swaps.improve(seeds if seeds.shape[0] == k else fallback)


def _thorough(clients: Clients, seeds: Points, rng: np.random.Generator) -> Assignment:
    """Few points leave time for many starts, and for swaps with every center of a small space."""
    k, listed = seeds.shape[0], clients.metric.listing(clients.points, _LISTED)
    swaps = Swaps(clients, clients.points if listed is None else listed)
    refiner, found = Refiner(clients, quick=True), {}
    for _ in range(_SMALL_STARTS):
        drawn = clients.seeds(k, rng)
        starts = [drawn, swaps.improve(drawn)] if drawn.shape[0] == k else [seeds]
        for start in starts:
            result = refiner.alternate(start, 30)
            found[result.cost, result.labels.tobytes()] = result
    results = sorted(found.values(), key=_COST)
    if (moves := len(clients) * k) <= _MAX_TRANSFERS:
        results = [refiner.transfer(result) for result in results[: 3 * _MAX_TRANSFERS // moves]]
    return Refiner(clients, quick=False).alternate(min(results, key=_COST).centers, 3)


def _with_far_points(clients: Clients, best: Assignment, rng: np.random.Generator) -> Assignment:
    """A uniform sample misses small, distant clusters. One drawn by distance finds them."""
    k = best.centers.shape[0]
    for _ in range(k):
        if best.cost == 0:
            break
        sample = clients.sample(max(_SEARCHED, 10 * k), rng, best.distances)
        before = sample.assign(best.centers)
        candidates = sample.sample(_CANDIDATES, rng, before.distances if before.cost else None)
        swapped = Swaps(sample, candidates.points).improve(best.centers)
        if sample.assign(swapped).cost >= _WORTH_A_PASS * before.cost:
            break
        large = clients.sample(max(_REFINED, 100 * k), rng, best.distances)
        after = clients.assign(Refiner(large, quick=True).alternate(swapped, 4).centers)
        if after.cost >= best.cost:
            break
        best = after
    return best
