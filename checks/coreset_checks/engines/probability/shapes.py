"""Populations that are known to be hard for sampling, in each kind of space."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from coreset_checks.engines.probability.populations import Array, Population, listed
from coreset_theory.spaces import Space

MAX_SIMPLEX = 300
FEW_DRAWS = 20
MAX_FINITE = 64
"""Every pair of a finite space's points may have to be judged, for each sample."""


def on_a_line(
    space: Space, places: Sequence[int], counts: tuple[int, ...], family: str
) -> Population:
    """Points of the real line or, in a listed space, its first point, some near it and one far."""
    if space.points:
        array, labels = listed(space, space.sizes[-1])
        order = np.argsort(array[0], kind="stable")
        spread = np.zeros(len(array), dtype=np.int64)
        np.add.at(spread, order.take([*range(len(places) - 1), len(order)], mode="clip"), counts)
        return Population(space, array, tuple(spread.tolist()), family, labels, space.sizes[-1])
    return _of_points(space, np.array(places, dtype=np.int64)[:, None], counts, family)


def equidistant(space: Space, n: int) -> Population:
    """Corners of a simplex. In ℓ1 they are the leaves of a star."""
    if space.points:
        array, labels = listed(space, space.sizes[-1])
        counts = tuple(int(site < n) for site in range(len(array)))
        return Population(space, array, counts, "equal weights", labels, space.sizes[-1])
    if space.has_coordinates:
        return Population(space, 2 * np.eye(n, dtype=np.int64), (1,) * n, "a simplex")
    return Population(space, 1 - np.eye(n, dtype=np.int64), (1,) * n, "equidistant points")


def star(space: Space, leaves: int, on_hub: int) -> Population:
    """A hub, and leaves at ±1 on the axes."""
    axes = np.eye((leaves + 1) // 2, dtype=np.int64)
    points = np.vstack([0 * axes[:1], axes, -axes])[: leaves + 1]
    return _of_points(space, points, (on_hub, *[1] * leaves), "a star")


def triangle(space: Space) -> Population:
    """Three points off the line, whose distances are whole in every norm."""
    if not space.has_coordinates:
        return equidistant(space, 3)
    return Population(space, np.array([[0, 0], [6, 0], [3, 4]]), (1, 1, 1), "a triangle")


def lines(space: Space, k: int, m: int) -> Iterator[Population]:
    """Two points, outliers that m draws meet now and then, and clusters."""
    for counts in ((1, 1), (9, 1)):
        yield on_a_line(space, (0, 1), counts, "two points")
    scale = 10 ** len(str(m))
    rarities = [scale * share // 100 for share in (1, 3, 10, 30, 100, 200, 300, 500, 1000, 3000)]
    for rarity in (r for r in rarities[:: 1 if k > 1 else 4] if 10 < r < 10**12):
        yield on_a_line(space, range(k + 1), (*[rarity - 1] * k, 1), "one rare point")
    for rarity, far in itertools.product(rarities[2::2], (1, 30)):
        if 10 < rarity < 10**10:
            places, weights = (*range(k + 1), far * rarity), (*[rarity // 2] * (k + 1), 1)
            yield on_a_line(space, places, weights, "a far outlier")
    if k > 1:
        for pair in ((1, 1), (2, 1), (9, 1)):
            places = (0, 1, *range(100, 100 * k, 100))
            yield on_a_line(space, places, (*pair, *[sum(pair)] * (k - 1)), "far clusters")


def off_the_line(space: Space, k: int, m: int) -> Iterator[Population]:
    """Symmetric families, which grow until a sample misses most of their points."""
    yield triangle(space)
    if space.has_coordinates:
        corners = np.array([[0, 0], [6, 0], [0, 8], [6, 8], [3, 4]])
        yield Population(space, corners, (1, 1, 1, 1, int(k > 3)), "a rectangle")
    most = MAX_SIMPLEX if space.has_coordinates else MAX_FINITE
    if k > 1:  # a center is one of the k-subsets
        most = 8
    sizes = {k + 3, 2 * m, *((12, 40) if m < FEW_DRAWS else ())}
    for n in sorted(n for n in sizes if 3 < n <= most):
        yield equidistant(space, n)
        if not space.points and n <= MAX_FINITE and m < FEW_DRAWS:
            yield star(space, n, 0)
            yield star(space, n, n)


def _of_points(space: Space, points: Array, counts: tuple[int, ...], family: str) -> Population:
    """The points themselves or, for every metric space, their distances in ℓ1."""
    if not space.has_coordinates:
        points = np.abs(points[:, None] - points).sum(axis=2)
    return Population(space, points, counts, family)
