"""The three ways to look for a violation. Each yields the summit of one climb after another."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np
from numpy.random import Generator

from coreset_checks.engines.climbing import shapes
from coreset_checks.engines.climbing.batch import Array, TooLarge
from coreset_checks.engines.climbing.climb import Start, Summit, climb
from coreset_checks.engines.climbing.geometry import Geometry, Metric, Normed, listings
from coreset_checks.engines.climbing.lifting import copies
from coreset_checks.engines.climbing.problem import CALL_WORK, Problem
from coreset_checks.engines.climbing.rounding import rounded
from coreset_checks.engines.climbing.shapes import Shape
from coreset_theory.spaces import Space, space_named

FRAMES = ((2, 1), (3, 1), (3, 2), (4, 2), (4, 3), (5, 2), (4, 1), (5, 3), (6, 3), (7, 4))
"""Numbers of points and of dimensions. Each further center adds a point."""
MAX_DIMENSION = 8
STEPS = (30, 80, 200)
FLOORS = (0.01, 0.01, 0.0003, 0.1)
DRAWS = 128
SMALL = 7
"""Beyond this many points, a family grows only while its margin does."""
MAX_STALLS = 1
"""A short climb may miss the best weights, so one size without a gain is forgiven."""
EVEN_ROUNDS = 4
"""Sizes at which every family is tried, before any grows further."""
LIFTING_WORK = 1_000_000

Summits = Iterator[Summit | None]
"""None stands for a climb that could not be made."""


def from_random_starts(problem: Problem, rng: Generator, space: Space | None = None) -> Summits:
    """Climbs in which everything moves, on more points and then for more steps."""
    space, only = space or problem.conjecture.space, problem.conjecture.dimension
    for lap in itertools.count():
        for number, (size, dimension) in enumerate(FRAMES):
            geometry = _geometry(space, number + lap, only)
            if only:  # the frame of the most dimensions has all that the claim allows
                dimension = min(only, MAX_DIMENSION if number == len(FRAMES) - 1 else dimension)
            points = geometry.random(size + problem.k - 1, dimension, DRAWS, rng)
            steps, floor = STEPS[min(lap, len(STEPS) - 1)], FLOORS[(lap + number) % len(FLOORS)]
            pinned = (lap + number) % 3 == 1
            start = Start(geometry, problem.drawn(points, rng), steps, floor=floor, pinned=pinned)
            yield _summit(problem, start, rng)


def from_shapes(problem: Problem, rng: Generator) -> Summits:
    """Climbs of the weights on each family's shapes, from the smallest up. The best is set free."""
    for lap in itertools.count():
        families = [_on_a_family(problem, family, lap, rng) for family in _families(problem)]
        for _ in range(EVEN_ROUNDS):
            summits = [next(family, None) for family in families]
            yield from summits
            small = [s for s in summits if s and s.instance.size <= SMALL + problem.k]
            if small:
                best = max(small, key=lambda summit: summit.margin)
                yield _summit(problem, Start(best.geometry, best.instance, STEPS[0]), rng)
        yield from _nearest_first(dict(zip(families, summits, strict=True)))


def _nearest_first(families: dict[Summits, Summit | None]) -> Summits:
    """Large shapes are slow, so the family that is nearest to a violation grows first."""
    margins = {family: last.margin for family, last in families.items() if last}
    while margins:
        family = max(margins, key=margins.__getitem__)
        summit = next(family, None)
        yield summit
        if summit is None:
            del margins[family]
        else:
            margins[family] = summit.margin


def from_finite_metrics(problem: Problem, rng: Generator) -> Summits:
    """Violations in some finite metric, copied into the claim's space and climbed on there."""
    for summit in from_random_starts(problem, rng, space_named("any")):
        yield None
        if not summit or not summit.violates:
            continue
        for one in itertools.islice(rounded(problem, summit, rng), 1):
            problem.work += LIFTING_WORK
            for geometry, points in _placed(Shape(one.points[..., 0], (), False), problem):
                yield _summit(problem, Start(geometry, one.at(points[..., None]), STEPS[0]), rng)


def _families(problem: Problem) -> list[shapes.Family]:
    space = problem.conjecture.space
    if not space.has_coordinates:
        return [shapes.line, shapes.near_tie, shapes.star, shapes.cube, *shapes.GRAPHS]
    # What a graph becomes in ℓ1 or ℓ2 is seldom more than a shape with coordinates.
    return [*shapes.WITH_COORDINATES, *(shapes.GRAPHS if space.name == "linf" else ())]


def _on_a_family(problem: Problem, family: shapes.Family, lap: int, rng: Generator) -> Summits:
    record, stalls = -np.inf, 0
    for shape in shapes.growing(family):
        size = len(shape.rows)
        summits = list(_on_a_shape(problem, shape, lap, rng))
        best = max(summits, key=lambda summit: summit.margin, default=None)
        yield best
        if best is not None and best.margin > record + 1e-5:
            record, stalls = best.margin, 0
        elif size > SMALL:
            stalls += 1
        if stalls > MAX_STALLS or (best is None and size > SMALL):
            return


def _on_a_shape(problem: Problem, shape: Shape, lap: int, rng: Generator) -> Iterator[Summit]:
    """The first lap keeps all of the symmetry, and later laps less and less of it."""
    space, k = problem.conjecture.space, problem.k
    if k > 1 and len(shape.rows) > k and not space.points:
        variants = [shape.with_far_points(k - 1)]
        if len(shape.rows) <= SMALL:
            variants.insert(0, shape)
    else:
        variants = [shape if space.points else shape.with_far_points(k - 1)]
    for variant in variants:
        orbits = variant.orbits(singled=(0, 1, 2, SMALL)[lap % 4])
        for geometry, points in _placed(variant, problem):
            batch = problem.drawn(np.repeat(points[..., None], DRAWS, axis=-1), rng)
            start = Start(
                geometry, batch, 6 + 12 * lap, orbits, FLOORS[lap % len(FLOORS)], lap % 2 == 1
            )
            if summit := _summit(problem, start, rng):
                yield summit


def _placed(shape: Shape, problem: Problem) -> Iterator[tuple[Geometry, Array]]:
    """The copies of a shape that fit in the claim's space. Fewer coordinates fit in more."""
    space, only = problem.conjecture.space, problem.conjecture.dimension
    found: Iterable[tuple[Geometry, Array]] = [(Normed(space), shape.rows)]
    if not (shape.has_coordinates and space.has_coordinates):
        found = copies(shape.metric(1).rows, space, only)
    for geometry, points in found:
        if only is None or not isinstance(geometry, Normed) or points.shape[1] <= only:
            yield geometry, points


def _geometry(space: Space, number: int, only: int | None) -> Geometry:
    if space.points:
        sizes = [listed for listed in listings(space, only) if only or len(listed.members) > 3]
        return sizes[number % len(sizes)]
    return Normed(space) if space.has_coordinates else Metric()


def _summit(problem: Problem, start: Start, rng: Generator) -> Summit | None:
    problem.work += CALL_WORK
    with suppress(TooLarge):
        return climb(problem, start, rng)
    return None
