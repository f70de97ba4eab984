"""The three kinds of space: every finite metric, ℝᵈ under a norm, and a listed space.

A *site* is a place for a center, with the axes (coordinate, instance). Where there are no
coordinates, its one entry is a row of a table of distances.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from coreset_checks.engines.climbing.batch import Array, exact
from coreset_checks.engines.climbing.optima import length
from coreset_theory.evaluation.example import Example
from coreset_theory.spaces import Space, space_named

ORDERS = {"l1": 1.0, "l2": 2.0, "linf": np.inf}
MAX_COMPARED = 128
"""The most members of a listed space whose distances are computed one at a time."""
MAX_LISTED = 720
SHORT_EMBEDDING = 32

Counts = Mapping[str, Sequence[int]]
Setting = Mapping[str, Fraction]


@dataclass(frozen=True)
class Metric:
    """Any finite metric. A point is its row of the distance matrix."""

    def sites(self, points: Array) -> Array:
        size, _, count = points.shape
        return np.asarray(np.arange(size)[:, None] + size * np.arange(count))[:, None]

    def distance(self, points: Array, a: Array, b: Array) -> Array:
        size = len(points)
        return np.asarray(points[a[..., 0, :] % size, b[..., 0, :] % size, a[..., 0, :] // size])

    def random(self, size: int, dimension: int, count: int, rng: Generator) -> Array:
        lengths = rng.integers(1, rng.choice([3, 4, 9], count), (size, size, count))
        return closed(lengths.astype(float))

    def moved(self, points: Array, step: Array, rng: Generator) -> Array:
        """Stretch one distance, several, or all of one point's."""
        size, _, count = points.shape
        rate = rng.choice([1.5 / size**2, 0.3, 1.0], count)
        noise = rng.normal(size=points.shape) * (rng.random(points.shape) < rate)
        shift = (np.arange(size)[:, None] == rng.integers(size, size=count)) * rng.normal(
            size=count
        )
        pendant = points + (shift[:, None] + shift[None]) * step * points.mean((0, 1))
        moved = np.where(rng.random(count) < 0.3, pendant, points * np.exp(step * noise))
        return closed(np.maximum(moved, 1e-4 * points.max((0, 1))))

    def extent(self, points: Array) -> Array:
        longest = points.max((0, 1))
        return np.where(longest > 0, longest, 1.0)

    def snapped(self, points: Array, unit: Array) -> Array:
        """In whole multiples of `unit`, counted in that unit."""
        return closed(np.maximum(np.round(points / unit), 1))

    def keeping(self, points: Array, kept: Array) -> Array:
        return np.asarray(points[kept][:, kept])

    def example(self, points: Array, counts: Counts, setting: Setting) -> Example:
        return Example(space_named("any"), tuple(map(exact, points)), counts, setting)


@dataclass(frozen=True)
class Normed:
    """ℝᵈ under a norm. A point is its coordinates."""

    space: Space

    @property
    def order(self) -> float:
        return ORDERS[self.space.name]

    def sites(self, points: Array) -> Array:
        return points

    def distance(self, points: Array, a: Array, b: Array) -> Array:
        return length(a - b, self.order)

    def random(self, size: int, dimension: int, count: int, rng: Generator) -> Array:
        reach = rng.choice([2, 3, 5, 12], count) + (size if dimension == 1 else 0)
        return rng.integers(0, reach, (size, dimension, count)).astype(float)

    def moved(self, points: Array, step: Array, rng: Generator) -> Array:
        """Move one point or all, or copy one coordinate from a point to another."""
        size, dimension, count = points.shape
        one = (np.arange(size)[:, None] == rng.integers(size, size=count))[:, None]
        axis = np.arange(dimension)[:, None] == rng.integers(dimension, size=count)
        other = points[rng.integers(size, size=count), :, np.arange(count)].T
        kind = rng.random(count)
        # A step in proportion to a neighbour's distance can rearrange a cluster that is tight.
        reach = np.abs((points * one).sum(0) - other).max(0)
        reach = np.where((reach > 0) & (kind > 0.3), reach, self.extent(points) / 2)
        chosen = (one | (kind < 0.2)) & (axis | (rng.random(count) < 0.6))
        moved = points + chosen * step * reach * rng.normal(size=points.shape)
        return np.where((kind > 0.85) & (dimension > 1), np.where(one & axis, other, points), moved)

    def extent(self, points: Array) -> Array:
        widest = np.ptp(points, axis=0).max(0)
        return np.where(widest > 0, widest, 1.0)

    def snapped(self, points: Array, unit: Array) -> Array:
        """In whole multiples of `unit`, counted in that unit."""
        return np.asarray(np.round((points - points.min(0)) / unit))

    def keeping(self, points: Array, kept: Array) -> Array:
        return np.asarray(points[kept])

    def example(self, points: Array, counts: Counts, setting: Setting) -> Example:
        rows, merged = _distinct(list(map(exact, points)), counts)
        return Example(self.space, tuple(rows), merged, setting)


@dataclass(frozen=True)
class Listed:
    """A listed space of one size, such as the rankings of five items. A point is its number."""

    space: Space
    size: int

    @functools.cached_property
    def members(self) -> Sequence[object]:
        assert self.space.points
        return self.space.points(self.size)

    @functools.cached_property
    def table(self) -> Array:
        """The distances between all members."""
        distance, embedding = self.space.distance, self.space.embedding
        if len(self.members) <= MAX_COMPARED or not embedding:
            assert distance
            return np.array([[float(distance(a, b)) for b in self.members] for a in self.members])
        vectors = np.array([embedding(member, self.size) for member in self.members], dtype=float)
        return np.array([np.abs(vectors - vector).sum(1) for vector in vectors])

    def sites(self, points: Array) -> Array:
        return points

    def distance(self, points: Array, a: Array, b: Array) -> Array:
        return np.asarray(self.table[a[..., 0, :], b[..., 0, :]])

    def random(self, size: int, dimension: int, count: int, rng: Generator) -> Array:
        hubs = rng.integers(len(self.members), size=count)
        return self._near(np.broadcast_to(hubs, (size, 1, count)), rng.random(count), rng)

    def moved(self, points: Array, step: Array, rng: Generator) -> Array:
        """Put one point near to where it was, or near to another."""
        size, count = len(points), len(step)
        one = (np.arange(size)[:, None] == rng.integers(size, size=count))[:, None]
        other = points[rng.integers(size, size=count), 0, np.arange(count)]
        origins = np.where(rng.random(count) < 0.3, other, points)
        return np.where(one, self._near(origins, rng.random(count), rng), points)

    def keeping(self, points: Array, kept: Array) -> Array:
        return np.asarray(points[kept])

    def example(self, points: Array, counts: Counts, setting: Setting) -> Example:
        members, merged = _distinct([self.members[int(a)] for a in points[:, 0]], counts)
        return Example.of_points(self.space, self.size, members, merged, setting)

    @functools.cached_property
    def _by_nearness(self) -> Array:
        return np.argsort(self.table, axis=1, kind="stable")

    def _near(self, origins: Array, reach: Array, rng: Generator) -> Array:
        total = len(self.members)
        ranks = rng.random(origins.shape) * np.minimum(3 + total**reach, total)
        return np.asarray(self._by_nearness[origins, ranks.astype(int)])


Geometry = Metric | Normed | Listed


@functools.cache
def listings(space: Space, only: int | None = None) -> list[Listed]:
    """The space at its declared sizes, and then at sizes with twice the members or more.

    With `only`, it is the space at that size, unless that has too many members.
    """
    found = [Listed(space, size) for size in space.sizes]
    last = found[-1]
    largest = last.size
    short = space.embedding and len(space.embedding(last.members[0], last.size)) <= SHORT_EMBEDDING
    for size in itertools.count(last.size + 1):
        larger = Listed(space, size)
        if len(larger.members) > (MAX_LISTED if short else MAX_COMPARED) or size > MAX_COMPARED:
            break
        largest = size
        if len(larger.members) >= 2 * len(found[-1].members):
            found.append(larger)
    if only is None:
        return found
    return [Listed(space, only)] if only <= largest else []


def closed(lengths: Array) -> Array:
    """The shortest-path metric of the edges above the diagonal."""
    above = np.triu(np.ones(lengths.shape[:2], dtype=bool), 1)[:, :, None]
    matrix = np.where(above, lengths, 0.0)
    matrix = matrix + matrix.swapaxes(0, 1)
    for via in range(len(matrix)):
        matrix = np.minimum(matrix, matrix[:, via, None] + matrix[via])
    return np.asarray(matrix)


Point = TypeVar("Point")


def _distinct(points: list[Point], counts: Counts) -> tuple[list[Point], Counts]:
    """Each point once, with the counts of its copies added up."""
    distinct = list(dict.fromkeys(points))
    merged = {name: [0] * len(distinct) for name in counts}
    for name, row in counts.items():
        for point, count in zip(points, row, strict=True):
            merged[name][distinct.index(point)] += count
    return distinct, merged
