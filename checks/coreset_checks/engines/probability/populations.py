"""The data sets P on which a statement about samples is tried."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

import stable_coresets as sc
from coreset_checks import strategies
from coreset_checks.instances import templates
from coreset_theory import InputError
from coreset_theory.spaces import Space

DIMENSIONS = (1, 2, 3, 10, 100, 1000)
MAX_ENTRIES = 6_000
MAX_SIMPLEX = 300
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
        return tuple(map(tuple, self.array.tolist()))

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
    def is_small(self) -> bool:
        """Whether the exact reference decides a formula on it in milliseconds."""
        most_axes = 2 if self.space.name == "l1" else 1
        return not self.space.has_coordinates or (self.array.size <= 8 and self.d <= most_axes)

    def __str__(self) -> str:
        has_d = self.space.has_coordinates or self.size
        where = f"d = {self.d}" if has_d else f"a space of {self.d} points"
        return f"{self.family}, {np.count_nonzero(self.counts)} distinct points, {where}"


def on_a_line(
    space: Space, places: tuple[int, ...], counts: tuple[int, ...], family: str
) -> Population:
    """Points of the real line or, in a listed space, its first point and those farthest from it."""
    if space.points:
        array, labels = _listed(space, space.sizes[-1])
        order = np.argsort(array[0], kind="stable")
        spread = np.zeros(len(array), dtype=np.int64)
        np.add.at(spread, order[[0, *[1] * (len(places) - 2), -1]], counts)
        return Population(space, array, tuple(spread.tolist()), family, labels, space.sizes[-1])
    rows = [[place] for place in places] if space.has_coordinates else templates.line(*places)
    return Population(space, np.array(rows, dtype=np.int64), counts, family)


def hard_cases(space: Space, m: int) -> Iterator[Population]:
    """Two points at many proportions, a simplex, and outliers that m draws meet now and then."""
    for counts in ((1, 1), (2, 1), (3, 2), (9, 1)):
        yield on_a_line(space, (0, 1), counts, "two points")
    if space.has_coordinates and 2 * m <= MAX_SIMPLEX:  # most of whose corners the sample misses
        yield Population(space, 2 * np.eye(2 * m, dtype=np.int64), (1,) * (2 * m), "a simplex")
    scale = 10 ** len(str(m))
    rarities = [scale * k // 100 for k in (1, 3, 10, 30, 100, 200, 300, 500, 1000, 3000)]
    for rarity in (r for r in rarities if 10 < r < 10**12):
        yield on_a_line(space, (0, 1), (rarity - 1, 1), "one rare point")
    for rarity, far in itertools.product(rarities[2::2], (1, 30)):
        if 10 < rarity < 10**10:
            counts3 = (rarity // 2, rarity // 2, 1)
            yield on_a_line(space, (0, 1, far * rarity), counts3, "a far outlier")


@st.composite
def populations(draw: st.DrawFn, space: Space, small: bool) -> Population:
    """Hypothesis picks the family and its parameters. `small` keeps to what is decided exactly."""
    if not space.has_coordinates:
        which = draw(st.sampled_from(space.sizes)) if space.points else None
        if which:
            array, labels = _listed(space, which)
        else:
            array, labels = np.array(draw(strategies.finite_metrics(2, 8, 50))), ()
        counts = tuple(draw(strategies.multiplicities(len(array))))
        return Population(space, array, counts, "uneven weights", labels, which)
    few_dimensions = (1, 2) if space.name == "l1" else (1,)
    family = draw(st.sampled_from(sorted(_FAMILIES)))
    d = draw(st.sampled_from(few_dimensions if small else DIMENSIONS))
    size = draw(st.integers(2, 4 if small else min(60, MAX_ENTRIES // d)))
    generator = np.random.default_rng(draw(st.integers(0, 2**32)))
    bulk = draw(st.sampled_from([1, 10, 1000, 10**6]))
    points = np.clip(_FAMILIES[family](generator, size, d), -(10**9), 10**9).astype(np.int64)
    array, first, repeats = np.unique(points, axis=0, return_index=True, return_counts=True)
    rare = family in ("far outliers", "two points")
    weights = repeats * np.where(first == 0, 1, bulk if rare else 1)
    return Population(space, array, tuple(weights.tolist()), family)


@cache
def _listed(space: Space, size: int) -> tuple[Array, tuple[str, ...]]:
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
