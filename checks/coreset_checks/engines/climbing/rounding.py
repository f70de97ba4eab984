"""Turns a violation in floats into instances in small whole numbers that still violate."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from coreset_checks.engines.climbing.batch import Array, Batch, joined
from coreset_checks.engines.climbing.climb import POSITIVE, Summit, affordable
from coreset_checks.engines.climbing.geometry import Listed, Normed
from coreset_checks.engines.climbing.problem import Problem
from coreset_checks.engines.climbing.scene import CAREFUL

GRIDS = ((1, 2, 3, 4, 5, 6), (4, 6, 8, 10, 12, 20), (20, 30, 60, 100), (1000,), (10**5,))
"""Rounds of ever finer grids. Each number is a width, a largest count or a denominator."""
ROUNDINGS = 128


def rounded(problem: Problem, summit: Summit, rng: Generator) -> Iterator[Batch]:
    """The simplest instance that survives each round of grids."""
    summit = trimmed(problem, summit)
    geometry = summit.geometry
    count = min(ROUNDINGS, 2 * affordable(problem, geometry, summit.instance, summit.care))
    for level, grids in enumerate(GRIDS):
        coarser = [grid for earlier in GRIDS[:level] for grid in earlier]
        chances = np.array([1 / len(coarser) for _ in coarser] + [2 / len(grids)] * len(grids))
        choice = rng.choice([*coarser, *grids], (3, count), p=chances / chances.sum())
        batch = problem.mended(geometry, _on_grids(problem, summit, choice, rng))
        survivors = np.flatnonzero(problem.margin(geometry, batch, summit.care) > POSITIVE)
        for index in survivors[np.argsort(choice.prod(0)[survivors], kind="stable")][:2]:
            yield trimmed(problem, replace(summit, instance=batch.take([index]))).instance


def trimmed(problem: Problem, summit: Summit) -> Summit:
    """Without the points and axes that the violation does not need."""
    enough = max(POSITIVE, min(summit.margin / 20, 1e-3))
    while summit.instance.size > 1:
        for smaller in (_without_a_point(summit), _without_an_axis(summit)):
            if smaller:
                batch = problem.mended(summit.geometry, joined(smaller))
                margins = problem.margin(summit.geometry, batch, summit.care)
                best = batch.take([int(margins.argmax())])
                if (
                    margins.max() > enough
                    and problem.margin(summit.geometry, best, CAREFUL) > enough
                ):
                    summit = replace(summit, instance=best)
                    break
        else:
            break
    return summit


def _without_a_point(summit: Summit) -> list[Batch]:
    one = summit.instance
    # Of many points that weigh the same, the first and the last stand for all.
    alike: dict[bytes, list[int]] = {}
    for point in range(one.size):
        alike.setdefault(one.weights[:, point].tobytes(), []).append(point)
    dropped = [
        a for group in alike.values() for a in (group if len(group) <= 8 else (group[0], group[-1]))
    ]
    rests = [np.delete(np.arange(one.size), point) for point in dropped]
    return [
        replace(one, points=summit.geometry.keeping(one.points, rest), weights=one.weights[:, rest])
        for rest in rests
    ]


def _without_an_axis(summit: Summit) -> list[Batch]:
    one = summit.instance
    if not isinstance(summit.geometry, Normed) or one.points.shape[1] == 1:
        return []
    narrowest = np.argsort(one.points[..., 0].std(0), kind="stable")[:6]
    return [one.at(np.delete(one.points, axis, axis=1)) for axis in narrowest]


def _on_grids(problem: Problem, summit: Summit, grids: Array, rng: Generator) -> Batch:
    widths, largest, denominators = grids
    batch = summit.instance.repeated(len(widths))
    points, values = batch.points, batch.parameters
    if not isinstance(summit.geometry, Listed):
        unit = summit.geometry.extent(points) / widths
        # A claim with a constant length in it needs the instance at about its present scale.
        present = np.where(unit > 1, np.round(unit), 1 / np.round(1 / np.clip(unit, 1e-6, 1)))
        digits = np.maximum(np.round(unit * 1e6), 1) / 1e6
        scale = np.choose(rng.choice(3, len(unit), p=[0.7, 0.2, 0.1]), [1, present, digits])
        points = summit.geometry.snapped(points, unit) * scale
        # A parameter may be a ratio, a length or a cost.
        degrees = rng.choice([0, 0, 1, problem.conjecture.power], values.shape) * ~problem.counts
        values = values * (scale / unit) ** degrees
    shaken = rng.random(len(widths)) < 0.5
    values = np.round(values * denominators + shaken * rng.uniform(-0.9, 0.9, values.shape))
    weights = batch.weights / batch.weights.max(1, keepdims=True) * largest
    counts = np.round(weights + shaken * rng.uniform(-0.5, 0.5, weights.shape))
    counts = np.where(weights > 0, np.maximum(counts, rng.random(len(widths)) < 0.7), 0)
    return Batch(points, counts, values / denominators, batch.picks)
