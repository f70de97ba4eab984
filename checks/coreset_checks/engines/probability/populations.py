"""The data sets P on which a statement about samples is tried."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

import stable_coresets as sc
from coreset_checks import strategies
from coreset_theory import InputError
from coreset_theory.errors import Unreadable
from coreset_theory.spaces import Space

DIMENSIONS = (1, 2, 3, 10, 100, 1000)
MAX_ENTRIES = 6_000
Array = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Population:
    """Distinct points with counts. `sample_size` and `probability` get this as `p`."""

    space: Space
    array: Array
    """Coordinates if the space has them, and otherwise the matrix of distances."""
    counts: tuple[int, ...]
    family: str
    labels: tuple[str, ...] = ()
    size: int | None = None
    """Which space of a listed family this is, such as the number of items in a ranking."""

    @cached_property
    def rows(self) -> Any:
        """The array's own numbers. Whole ones are fast, but must not be divided by each other."""
        return tuple(map(tuple, self.array.tolist()))

    @cached_property
    def fractions(self) -> Any:
        """The rows, as fractions."""
        return tuple(tuple(map(Fraction, row)) for row in self.rows)

    @property
    def n(self) -> int:
        """The number of points of P, with repeats."""
        return sum(self.counts)

    @property
    def d(self) -> int:
        """The dimension, the number of items ranked and the like, or else the space's size."""
        return self.size or int(self.array.shape[1])

    @property
    def space_size(self) -> int:
        """The number of points in a finite space."""
        if self.space.has_coordinates:
            raise InputError(f"{self.space.name} is infinite, so p has no space_size; use p.d")
        return len(self.array)

    @cached_property
    def whole_distances(self) -> tuple[NDArray[np.object_], int]:
        """A finite space's distances, times the least number that makes them whole; and that."""
        if self.array.dtype != object:
            return self.array.astype(object), 1
        scale = math.lcm(*(entry.denominator for row in self.rows for entry in row))
        whole = [[e.numerator * (scale // e.denominator) for e in row] for row in self.rows]
        return np.array(whole, dtype=object), scale

    @cached_property
    def dispersion(self) -> Fraction:
        """The least C ≥ 1 for which P is C-dispersed."""
        present = np.flatnonzero(self.counts)
        if self.space.has_coordinates and self.space.name != "l1":
            counted = np.array(self.counts)
            return Fraction(
                sc.dispersion(self.array, metric=self.space.name, weights=counted).upper
            )
        if self.space.has_coordinates:
            points = self.array[present]
            between = np.abs(points[:, None] - points).sum(axis=2)
        else:
            between = self.whole_distances[0][np.ix_(present, present)]
        counts = np.array(self.counts, dtype=object)[present]
        total = counts @ between.astype(object) @ counts
        return Fraction(int(between.max()) * self.n**2, total) if total else Fraction(1)

    @property
    def distinct(self) -> int:
        """The number of different points of P."""
        return int(np.count_nonzero(self.counts))

    @property
    def leaves_the_line(self) -> bool:
        """Whether no points of a line have the distances that P's points have."""
        present = np.flatnonzero(self.counts)
        if self.space.has_coordinates:
            points = self.array[present].astype(float)
            order = {"l1": 1, "l2": 2, "linf": np.inf}[self.space.name]
            between = np.array([np.linalg.norm(points - p, order, axis=1) for p in points])
        else:
            between = self.array[np.ix_(present, present)].astype(float)
        places = between[between[0].argmax()]  # on a line, the distances from one end
        return not np.allclose(np.abs(places[:, None] - places), between, atol=1e-9 * places.max())

    @property
    def is_small(self) -> bool:
        """Whether the exact reference decides a formula on it in milliseconds."""
        if not self.space.has_coordinates:
            return True
        return self.array.size <= 10 and self.d <= (2 if self.space.name == "l1" else 1)

    def padded(self, dimension: int | None) -> Population:
        """The same points with zeros for the coordinates that they lack."""
        if dimension is None or not self.space.has_coordinates or dimension <= self.d:
            return self
        return replace(self, array=np.pad(self.array, ((0, 0), (0, dimension - self.d))))

    def __str__(self) -> str:
        has_d = self.space.has_coordinates or self.size
        where = f"d = {self.d}" if has_d else f"a space of {self.d} points"
        return f"{self.family}, {self.distinct} distinct points, {where}"


def in_size(space: Space, dimension: int | None) -> Space:
    """The space or, of a listed family, only the one with this many items."""
    if dimension is None or space.has_coordinates:
        return space
    if not space.points or dimension > max(space.sizes) or len(listed(space, dimension)[0]) < 2:
        raise Unreadable(f"samples of {space.name} in dimension {dimension}")
    return replace(space, sizes=(dimension,))


@st.composite
def populations(
    draw: st.DrawFn, space: Space, small: bool, dimension: int | None = None
) -> Population:
    """Hypothesis picks the family and its parameters. `small` keeps to what is decided exactly."""
    if not space.has_coordinates:
        which = draw(st.sampled_from(space.sizes)) if space.points else None
        if which:
            array, labels = listed(space, which)
        else:
            array, labels = np.array(draw(strategies.finite_metrics(2, 8, 50))), ()
        counts = tuple(draw(strategies.multiplicities(len(array))))
        return Population(space, array, counts, "uneven weights", labels, which)
    few_dimensions = (1, 2) if space.name == "l1" else (1,)
    family = draw(st.sampled_from(sorted(_FAMILIES)))
    d = dimension or draw(st.sampled_from(few_dimensions if small else DIMENSIONS))
    most = 8 if dimension and space.name == "l2" else 60  # exact sums of roots are slow
    size = draw(st.integers(2, 4 if small else min(most, MAX_ENTRIES // d)))
    generator = np.random.default_rng(draw(st.integers(0, 2**32)))
    bulk = draw(st.sampled_from([1, 10, 1000, 10**6]))
    points = np.clip(_FAMILIES[family](generator, size, d), -(10**9), 10**9).astype(np.int64)
    array, first, repeats = np.unique(points, axis=0, return_index=True, return_counts=True)
    rare = family in ("far outliers", "two points")
    weights = repeats * np.where(first == 0, 1, bulk if rare else 1)
    return Population(space, array, tuple(weights.tolist()), family)


@cache
def listed(space: Space, size: int) -> tuple[Array, tuple[str, ...]]:
    """The distances and the labels of a listed space's points."""
    rows, labels = space.listing(size)
    return np.array(rows, dtype=object), labels


def _outliers(generator: np.random.Generator, n: int, d: int) -> Array:
    points = generator.integers(0, 10, (n, d))
    points[0] = 10 ** generator.integers(2, 9)
    return points


_FAMILIES: dict[str, Any] = {
    "heavy tails": lambda generator, n, d: 100 * generator.standard_cauchy((n, d)),
    "far outliers": _outliers,
    "ties": lambda generator, n, d: generator.integers(0, 3, (n, d)),
    "two points": lambda generator, n, d: np.arange(2)[:, None] * generator.integers(1, 10, d),
    "a simplex": lambda generator, n, d: np.eye(n, d),
    "a bell curve": lambda generator, n, d: generator.normal(0, 1000, (n, d)),
}
