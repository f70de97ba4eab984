"""The sets of a batch, and the pools of centers over which its quantifiers range."""

from __future__ import annotations

import functools
import itertools
import math
from dataclasses import dataclass, field

import numpy as np

from coreset_checks.engines.climbing import optima
from coreset_checks.engines.climbing.batch import Array, Batch, TooLarge
from coreset_checks.engines.climbing.geometry import Geometry, Listed, Normed

MAX_HALVED = 9
"""The most points whose midpoints join a pool."""
MAX_ENTRIES = 1_500_000
"""The most entries that one array may have for each instance."""


@dataclass(frozen=True)
class Care:
    """How hard to look in ℝᵈ for an optimum, and for a center that breaks a "for all".

    There are `scattered` more centers in the pool, and the best is then improved for `rounds`
    rounds of `tries` steps. A difference much smaller than `noise` scores little.
    """

    effort: int = 1
    scattered: int = 0
    rounds: int = 0
    tries: int = 0
    noise: float = 1e-12


QUICK = Care()
WARY = Care(effort=2, scattered=8, rounds=7, tries=10)
CAREFUL = Care(effort=8, scattered=100, rounds=25, tries=40)
SCEPTICAL = Care(effort=30, scattered=600, rounds=80, tries=150, noise=1.0)


@dataclass(frozen=True)
class Centers:
    """`sites` has the axes (…, k, coordinate, instance), and `gaps` (…, k, point, instance)."""

    sites: Array
    gaps: Array
    costs: dict[object, Array] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.sites)

    def on_axis(self, depth: int) -> Centers:
        """A pool, laid along an axis of its own in front of `depth` others."""
        spread = (slice(None), *[None] * depth)
        return Centers(self.sites[spread], self.gaps[spread])

    def chosen(self, index: Array) -> Centers:
        """The members of a pool that `index` names, which has the axes (…, instance)."""
        instances = np.arange(self.sites.shape[-1])
        sites, gaps = (np.moveaxis(a[index, :, :, instances], -3, -1) for a in self.arrays)
        return Centers(sites, gaps)

    @property
    def arrays(self) -> tuple[Array, Array]:
        return self.sites, self.gaps


class Scene:
    """Distances and costs in one batch. `work` counts the array entries that were computed."""

    def __init__(self, geometry: Geometry, batch: Batch, care: Care, k: int) -> None:
        self.geometry, self.batch, self.care, self.k = geometry, batch, care, k
        self.sites = geometry.sites(batch.points)
        self.rng = np.random.default_rng(0)
        self.work = 0

    def spend(self, entries: int) -> None:
        """Account for an array with this many entries for each instance."""
        if entries > MAX_ENTRIES:
            raise TooLarge
        self.work += entries * len(self.batch)

    def distance(self, a: Array, b: Array) -> Array:
        """The distances between sites."""
        self.spend(math.prod(np.broadcast_shapes(a.shape, b.shape)[:-1]))
        return self.geometry.distance(self.batch.points, a, b)

    def placed(self, sites: Array) -> Centers:
        """The centers at these sites."""
        return Centers(sites, self.distance(sites[..., None, :, :], self.sites))

    def cost(self, weights: Array, centers: Centers, power: int) -> Array:
        """The average of the distance to the nearest site, to the power."""
        self.work += centers.gaps.size
        gaps = centers.gaps[..., 0, :, :] if self.k == 1 else centers.gaps.min(-3)
        return np.asarray(np.einsum("...nb,nb->...b", gaps if power == 1 else gaps**power, weights))

    def inside(self, weights: Array, centers: Centers) -> Array:
        """Whether each site of a center is a point of positive weight."""
        return np.asarray(((centers.gaps == 0) & (weights > 0)).any(-2).all(-2))

    @functools.cached_property
    def listed(self) -> Centers:
        """The centers that are made of the instance's points."""
        return self._made_of(self.sites)

    def pool(self, weightings: list[Array], power: int) -> Centers:
        """Every center of a finite space. In ℝᵈ, likely ones, with an optimum of each weighting."""
        if isinstance(self.geometry, Listed):
            members = np.arange(len(self.geometry.members))[:, None, None]
            return self._made_of(np.repeat(members, len(self.batch), axis=-1))
        if not isinstance(self.geometry, Normed):
            return self.listed
        middle = self.sites.mean(0)
        far = middle + 16 * self.geometry.extent(self.sites)
        others = np.stack([middle, far, self.sites.min(0), self.sites.max(0)])
        found = [self._optima(self.geometry, weights, power) for weights in weightings]
        sites = np.concatenate([*found, np.repeat(others[:, None], self.k, axis=1)])
        return _both(self.listed, self.placed(sites))

    def widened(self, pool: Centers, most: int) -> Centers:
        """The pool of ℝᵈ with midpoints, distant centers, and at most `most` scattered ones."""
        assert isinstance(self.geometry, Normed)
        size, dimension, _ = self.sites.shape
        count = min(self.care.scattered, most)
        # A corner takes each coordinate from some point. In ℓ1, costs bend only at corners.
        corners = self.sites[
            self.rng.integers(size, size=(count, self.k, dimension)), range(dimension)
        ]
        pairs = self.sites[self.rng.integers(size, size=(2, count, self.k))].mean(0)
        reach = self.rng.choice([0, 0, 0, 0.1, 0.5, 2, 30, 1e5], (count, self.k, 1, 1))
        offsets = reach * self.directions((count, self.k, dimension, 1))
        starts = np.where(self.rng.random((count, self.k, 1, 1)) < 0.7, corners, pairs)
        distant = np.ones((2, self.k, dimension, 1)) * np.array([1e6, -1e6])[:, None, None, None]
        extent = self.geometry.extent(self.sites)
        sites = np.concatenate([starts + offsets * extent, self.sites[0] + distant * extent])
        if self.k == 1 and size <= MAX_HALVED:
            first, second = np.triu_indices(size, 1)
            sites = np.concatenate([sites, (self.sites[first] + self.sites[second])[:, None] / 2])
        return _both(pool, self.placed(sites))

    def directions(self, shape: tuple[int, ...]) -> Array:
        """Random steps. Half follow the axes and diagonals, where ℓ1 and ℓ∞ have their ridges."""
        ridges = self.rng.random((shape[0], *[1] * (len(shape) - 1))) < 0.5
        return np.where(ridges, self.rng.integers(-1, 2, shape), self.rng.normal(size=shape))

    def around(self, sites: Array, radius: Array) -> Array:
        """Random centers within about `radius` of each of these, along a new axis."""
        shape = (self.care.tries, *[1] * (sites.ndim - 3), *sites.shape[-3:-1], 1)
        lengths = 10 ** -self.rng.random((shape[0], *[1] * (len(shape) - 1)))
        return np.asarray(sites + self.directions(shape) * lengths * radius[..., None, None, :])

    def thresholds(self) -> Centers:
        """Each threshold x[i] ≤ r that matters, as a center whose gap to a point x is x[i] − r."""
        size, dimension, count = self.sites.shape
        self.spend(size * size * dimension)
        columns = self.sites.swapaxes(0, 1)
        gaps = (columns[:, None] - columns[:, :, None]).reshape(-1, 1, size, count)
        gaps = np.concatenate([gaps, np.ones_like(gaps[:1])])
        return Centers(np.zeros((len(gaps), self.k, dimension, count)), gaps)

    def _made_of(self, sites: Array) -> Centers:
        count = sum(math.comb(len(sites), j) for j in range(1, self.k + 1))
        self.spend(count * self.k * (len(self.sites) + sites.shape[1]))
        subsets = _subsets(len(sites), self.k)
        return Centers(sites[subsets], self.distance(sites[:, None], self.sites)[subsets])

    def _optima(self, geometry: Normed, weights: Array, power: int) -> Array:
        size, dimension, _ = self.sites.shape
        how = geometry.order, power, self.care.effort
        passes = optima.passes(dimension, *how)
        parts = 1 if self.k == 1 else 2**size if size <= optima.MAX_PARTITIONED else self.k
        self.work += passes * (4000 + 3 * parts * self.sites.size)
        if self.k == 1:
            found = optima.optimum(self.sites, weights[None], *how)
            if (geometry.order, power) == (1, 1):  # the far corner of the box of medians
                found = np.concatenate([found, -optima.optimum(-self.sites, weights[None], *how)])
            return found[:, None]
        if size <= optima.MAX_PARTITIONED:
            return optima.best_partitions(self.sites, weights, *how, self.k, 3)
        best = self.listed.chosen(self.cost(weights, self.listed, power).argmin(0))
        clusters = best.gaps.argmin(0) == np.arange(self.k)[:, None, None]
        return optima.optimum(self.sites, clusters * weights + optima.TINY, *how)[None]


@functools.cache
def _subsets(size: int, k: int) -> Array:
    """Each set of at most k sites, filled up with copies of its first."""
    sets = (c for j in range(1, k + 1) for c in itertools.combinations(range(size), j))
    return np.array([(*c, *[c[0]] * (k - len(c))) for c in sets])


def _both(first: Centers, second: Centers) -> Centers:
    sites, gaps = map(np.concatenate, zip(first.arrays, second.arrays, strict=True))
    return Centers(sites, gaps)
