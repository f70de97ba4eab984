"""Symmetric configurations, on which inequalities tend to be tight. Each family can grow."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from coreset_checks.engines.climbing.batch import Array
from coreset_checks.engines.climbing.geometry import closed
from coreset_checks.engines.climbing.optima import length

SIZES = (2, 3, 4, 5, 6, 8, 11, 16, 24, 32, 48, 64, 104)
MAX_POINTS = 110
FAR = 50


@dataclass(frozen=True)
class Shape:
    """Coordinates or a distance matrix. Points of one kind are alike under its symmetries."""

    rows: Array
    kinds: tuple[int, ...]
    has_coordinates: bool = True

    def orbits(self, singled: int = 0) -> Array:
        """For each point the first of its kind, where the first `singled` points stand alone."""
        kinds = [(a if a < singled else -1, kind) for a, kind in enumerate(self.kinds)]
        return np.array([kinds.index(kind) for kind in kinds])

    def metric(self, order: float) -> Shape:
        """The finite metric of these points, hub included, under a norm."""
        if not self.has_coordinates:
            return self
        matrix = length((self.rows[:, None] - self.rows)[..., None], order)[..., 0]
        return Shape(matrix, self.kinds, has_coordinates=False)

    def with_far_points(self, count: int) -> Shape:
        """With more points, each of which needs a center to itself."""
        kinds = (*self.kinds, *[max(self.kinds) + 1] * count)
        far = FAR * np.ptp(self.rows) * np.arange(1, count + 1)
        if self.has_coordinates:
            outliers = self.rows[0] + far[:, None] * np.eye(self.rows.shape[1])[0]
            return Shape(np.concatenate([self.rows, outliers]), kinds)
        size = len(self.rows)
        lengths = np.full((size + count, size + count), np.inf)
        lengths[:size, :size], lengths[0, size:] = self.rows, far
        return Shape(closed(lengths[..., None])[..., 0], kinds, has_coordinates=False)


Family = Callable[[int], Shape]


def line(size: int) -> Shape:
    """Evenly spaced points."""
    return Shape(np.arange(size)[:, None] * 1.0, tuple(min(a, size - 1 - a) for a in range(size)))


def near_tie(size: int) -> Shape:
    """Points on a line whose gaps are almost equal."""
    return Shape(np.cumsum([0.0, *range(10, 9 + size)])[:, None], tuple(range(size)))


def star(size: int) -> Shape:
    """The unit vectors and the origin. In ℓ1 it is a star with so many leaves."""
    return _with_hub(np.eye(size), np.zeros(size))


def simplex(size: int) -> Shape:
    """Equidistant points and their centroid."""
    return _with_hub(size * np.eye(size), np.ones(size))


def cross_polytope(size: int) -> Shape:
    """±e₁, ±e₂, … and the origin."""
    dimension = (size + 1) // 2
    return _with_hub(np.kron(np.eye(dimension), [[1], [-1]]), np.zeros(dimension))


def cube(size: int) -> Shape:
    """A cube's corners, of two kinds by parity, and its middle. In ℓ∞ it is a star."""
    corners = np.array(list(itertools.product((0, 2), repeat=(size - 1).bit_length())))
    kinds = (*(corners.sum(1) // 2 % 2).tolist(), 2)
    return Shape(np.vstack([corners, np.ones(corners.shape[1])]), kinds)


def polygon(size: int) -> Shape:
    """A regular polygon and its middle."""
    angles = 2 * np.pi * np.arange(size) / size
    return _with_hub(np.stack([np.cos(angles), np.sin(angles)], axis=1), np.zeros(2))


def uniform(size: int) -> Shape:
    """The complete graph."""
    return _graph(np.ones((size, size), dtype=bool), (0,) * size)


def cycle(size: int) -> Shape:
    """The cycle. If it is even, its points alternate in kind."""
    steps = np.abs(np.arange(size)[:, None] - np.arange(size))
    kinds = tuple(a % 2 if size % 2 == 0 else 0 for a in range(size))
    return _graph((steps == 1) | (steps == size - 1), kinds)


def bipartite(size: int) -> Shape:
    """The complete bipartite graph, with sides as equal as can be."""
    side = np.arange(size) >= size // 2
    return _graph(side[:, None] != side, tuple(side.astype(int).tolist()))


def crown(size: int) -> Shape:
    """The complete bipartite graph without a perfect matching: each point has one far opposite."""
    half = max(3, size // 2)
    side, place = np.divmod(np.arange(2 * half), half)
    return _graph((side[:, None] != side) & (place[:, None] != place), tuple(side.tolist()))


WITH_COORDINATES: tuple[Family, ...] = (
    line,
    near_tie,
    star,
    cross_polytope,
    simplex,
    cube,
    polygon,
)
GRAPHS: tuple[Family, ...] = (uniform, bipartite, cycle, crown)


def growing(family: Family) -> Iterator[Shape]:
    """Ever larger members of a family."""
    last = 0
    for size in SIZES:
        shape = family(size)
        if last < len(shape.rows) <= MAX_POINTS:
            last = len(shape.rows)
            yield shape


def _with_hub(rim: Array, hub: Array) -> Shape:
    return Shape(np.vstack([rim, hub]), (*[0] * len(rim), 1))


def _graph(edges: Array, kinds: tuple[int, ...]) -> Shape:
    return Shape(
        closed(np.where(edges, 1.0, np.inf)[..., None])[..., 0], kinds, has_coordinates=False
    )
