"""The sets of a batch, and the pools of centers over which its quantifiers range."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from coreset_checks.engines.climbing import optima, transport
from coreset_checks.engines.climbing.batch import Array, Batch, TooLarge
from coreset_checks.engines.climbing.geometry import Geometry, Listed, Normed
from coreset_theory.logic import tree

MAX_HALVED = 9
"""The most points whose midpoints join a pool."""
MAX_COUPLED = 17
"""The most points between which a coupling is sought, except on a line."""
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


@dataclass(frozen=True)
class Scope:
    """The centers that are bound so far, and the number of axes that they take up."""

    centers: Mapping[tree.Node, Centers]
    depth: int = 0

    def binding(self, variable: tree.Node, centers: Centers, axes: int = 0) -> Scope:
        return Scope({**self.centers, variable: centers}, self.depth + axes)


class Scene:
    """Distances and costs in one batch. `work` counts the array entries that were computed."""

    def __init__(self, geometry: Geometry, batch: Batch, care: Care) -> None:
        self.geometry, self.batch, self.care = geometry, batch, care
        self.most_entries = MAX_ENTRIES
        self._listed: dict[int, Centers] = {}
        self.sites = geometry.sites(batch.points)
        self.rng = np.random.default_rng(0)
        self.work = 0

    def spend(self, entries: int) -> None:
        """Account for an array with this many entries for each instance."""
        if entries > self.most_entries:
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
        gaps = centers.gaps[..., 0, :, :] if centers.gaps.shape[-3] == 1 else centers.gaps.min(-3)
        return np.asarray(np.einsum("...nb,nb->...b", gaps if power == 1 else gaps**power, weights))

    def inside(self, weights: Array, centers: Centers) -> Array:
        """Whether each site of a center is a point of positive weight."""
        return np.asarray(((centers.gaps == 0) & (weights > 0)).any(-2).all(-2))

    @functools.cached_property
    def gaps(self) -> Array:
        """The distance between each two points."""
        return self.distance(self.sites[:, None], self.sites)

    def coupling_cost(self, first: Array, second: Array, power: int) -> Array:
        """The least average of the distance, to the power, over the couplings of two sets."""
        size, dimension, _ = self.sites.shape
        if isinstance(self.geometry, Normed) and dimension == 1:
            self.spend(4 * size**2)
            self.work += 30_000
            return transport.on_a_line(self.sites[:, 0], first, second, power)
        if size > MAX_COUPLED:
            raise TooLarge
        self.spend(25 * size**3)
        self.work += 20_000 * size**2
        return transport.cheapest(self.gaps**power, first, second)

    def listed(self, k: int) -> Centers:
        """The centers that are made of at most k of the instance's points."""
        if k not in self._listed:
            self._listed[k] = self._made_of(self.sites, k)
        return self._listed[k]

    def pool(self, k: int, objectives: list[tuple[Array, int, int]]) -> Centers:
        """Every center of a finite space. In ℝᵈ, likely ones, with an optimum of each objective.

        An objective is a weighting, a number of centers that is at most k, and a power.
        """
        if isinstance(self.geometry, Listed):
            members = np.arange(len(self.geometry.members))[:, None, None]
            return self._made_of(np.repeat(members, len(self.batch), axis=-1), k)
        if not isinstance(self.geometry, Normed):
            return self.listed(k)
        middle = self.sites.mean(0)
        far = middle + 16 * self.geometry.extent(self.sites)
        others = np.stack([middle, far, self.sites.min(0), self.sites.max(0)])
        found = [self._optima(self.geometry, *objective) for objective in objectives]
        filled = [each[:, np.arange(k) % each.shape[1]] for each in (*found, others[:, None])]
        return _both(self.listed(k), self.placed(np.concatenate(filled)))

    def widened(self, pool: Centers, most: int) -> Centers:
        """The pool of ℝᵈ with midpoints, distant centers, and at most `most` scattered ones."""
        assert isinstance(self.geometry, Normed)
        size, dimension, _ = self.sites.shape
        count, k = min(self.care.scattered, most), pool.sites.shape[-3]
        # A corner takes each coordinate from some point. In ℓ1, costs bend only at corners.
        corners = self.sites[self.rng.integers(size, size=(count, k, dimension)), range(dimension)]
        pairs = self.sites[self.rng.integers(size, size=(2, count, k))].mean(0)
        reach = self.rng.choice([0, 0, 0, 0.1, 0.5, 2, 30, 1e5], (count, k, 1, 1))
        offsets = reach * self.directions((count, k, dimension, 1))
        starts = np.where(self.rng.random((count, k, 1, 1)) < 0.7, corners, pairs)
        distant = np.ones((2, k, dimension, 1)) * np.array([1e6, -1e6])[:, None, None, None]
        extent = self.geometry.extent(self.sites)
        sites = np.concatenate([starts + offsets * extent, self.sites[0] + distant * extent])
        if k == 1 and size <= MAX_HALVED:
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
        return Centers(np.zeros((len(gaps), 1, dimension, count)), gaps)

    def _made_of(self, sites: Array, k: int) -> Centers:
        count = sum(math.comb(len(sites), j) for j in range(1, k + 1))
        self.spend(count * k * (len(self.sites) + sites.shape[1]))
        subsets = _subsets(len(sites), k)
        return Centers(sites[subsets], self.distance(sites[:, None], self.sites)[subsets])

    def _optima(self, geometry: Normed, weights: Array, k: int, power: int) -> Array:
        size, dimension, _ = self.sites.shape
        how = geometry.order, power, self.care.effort
        passes = optima.passes(dimension, *how)
        parts = 1 if k == 1 else 2**size if size <= optima.MAX_PARTITIONED else k
        self.work += passes * (4000 + 3 * parts * self.sites.size)
        if k == 1:
            found = optima.optimum(self.sites, weights[None], *how)
            if (geometry.order, power) == (1, 1):  # the far corner of the box of medians
                found = np.concatenate([found, -optima.optimum(-self.sites, weights[None], *how)])
            return found[:, None]
        if size <= optima.MAX_PARTITIONED:
            return optima.best_partitions(self.sites, weights, *how, k, 3)
        best = self.listed(k).chosen(self.cost(weights, self.listed(k), power).argmin(0))
        clusters = best.gaps.argmin(0) == np.arange(k)[:, None, None]
        return optima.optimum(self.sites, clusters * weights + optima.TINY, *how)[None]


@functools.cache
def _subsets(size: int, k: int) -> Array:
    """Each set of at most k sites, filled up with copies of its first."""
    sets = (c for j in range(1, k + 1) for c in itertools.combinations(range(size), j))
    return np.array([(*c, *[c[0]] * (k - len(c))) for c in sets])


def _both(first: Centers, second: Centers) -> Centers:
    sites, gaps = map(np.concatenate, zip(first.arrays, second.arrays, strict=True))
    return Centers(sites, gaps)
