"""Hill climbing on the margin: a few chains, each of which moves to the best of its children."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from coreset_checks.engines.climbing.batch import Array, Batch, joined
from coreset_checks.engines.climbing.geometry import Geometry, Listed, Normed
from coreset_checks.engines.climbing.problem import MAX_PICK, Problem
from coreset_checks.engines.climbing.scene import CAREFUL, QUICK, WARY, Care

POSITIVE = 1e-7
CHAINS = 4
MAX_CHILDREN = 24
STEP_WORK = 600_000
"""The work that a step aims for. Large instances get fewer children."""
MEMORY = 10
WIDENING = 8
"""Steps that go on after a violation is found, so that it survives coarser rounding."""


@dataclass(frozen=True)
class Start:
    """Where a climb begins, and what it may change.

    With `orbits` the points stay in their shape, and point a has the weights of point `orbits[a]`.
    `floor` is the least share of its set's largest weight that a point may have. `pinned` holds
    each ε at the far end of its range, as a near miss otherwise draws it to 0.
    """

    geometry: Geometry
    batch: Batch
    steps: int
    orbits: Array | None = None
    floor: float = 0.01
    pinned: bool = False


@dataclass(frozen=True)
class Summit:
    """The best instance of a climb."""

    geometry: Geometry
    instance: Batch
    margin: float
    care: Care = QUICK

    @property
    def violates(self) -> bool:
        return self.margin > POSITIVE


def climb(problem: Problem, start: Start, rng: Generator) -> Summit:
    """In ℝᵈ, a violation that a closer look undoes is climbed on from with that closer look."""
    summit = _climbed(problem, start, QUICK, rng)
    if not summit.violates or not isinstance(start.geometry, Normed):
        return summit
    if problem.margin(start.geometry, summit.instance, CAREFUL)[0] > summit.margin / 2:
        return summit
    again = replace(start, batch=joined([summit.instance, start.batch]), steps=start.steps // 3)
    summit = _climbed(problem, again, WARY, rng)
    return replace(summit, margin=problem.margin(start.geometry, summit.instance, CAREFUL)[0])


def affordable(problem: Problem, geometry: Geometry, batch: Batch, care: Care = QUICK) -> int:
    """How many instances like these can be scored in one step."""
    readings = [problem.reading(geometry, batch.take([0] * count), care) for count in (1, 2)]
    for reading in readings:
        reading.margin()
        problem.work += reading.scene.work
    each = readings[1].scene.work - readings[0].scene.work
    return max(4, STEP_WORK // max(each, 1))


def _climbed(problem: Problem, start: Start, care: Care, rng: Generator) -> Summit:
    geometry = start.geometry
    batch = _tidied(problem, start, start.batch)
    width = min(affordable(problem, geometry, batch, care), CHAINS * MAX_CHILDREN)
    batch = batch.take(np.arange(min(len(batch), 2 * width)))
    margins = problem.margin(geometry, batch, care)
    chosen = np.argsort(-margins, kind="stable")[: min(CHAINS, 1 + width // MAX_CHILDREN)]
    chains, margins = batch.take(chosen), margins[chosen]
    children = width // len(chains)
    widened = stalled = 0
    trail = deque([chains], maxlen=MEMORY)
    for _ in range(start.steps):
        earlier = trail[rng.integers(len(trail))]
        brood = _carried_on(geometry, earlier.repeated(children), chains.repeated(children), rng)
        brood = _tidied(problem, start, _changed(problem, start, brood, rng))
        scores = problem.margin(geometry, brood, care).reshape(len(chains), children)
        best, top = brood.take(scores.argmax(1) + children * np.arange(len(chains))), scores.max(1)
        gained = top > margins + 0.01 * np.abs(margins) + 1e-6
        stalled = 0 if gained.any() else stalled + 1
        pairs = zip(best.arrays, chains.arrays, strict=True)
        chains = Batch(*(np.where(top >= margins, new, old) for new, old in pairs))
        margins = np.maximum(margins, top)
        trail.append(chains)
        widened += int(margins.max() > POSITIVE)
        if widened > WIDENING or stalled > 2 + start.steps // 8:
            break
    return Summit(geometry, chains.take([int(margins.argmax())]), float(margins.max()), care)


def _carried_on(geometry: Geometry, earlier: Batch, now: Batch, rng: Generator) -> Batch:
    """Some instances go further the way that they came. Tight hypotheses leave only a ridge."""
    further = (rng.random(len(now)) < 0.3) * 10 ** rng.uniform(-1, 0.5, len(now))

    def extended(old: Array, new: Array) -> Array:
        ratio = np.divide(new, old, out=np.ones_like(new), where=old * new > 0)
        return np.asarray(new * np.clip(ratio, 0.1, 10) ** further)

    points = now.points
    if isinstance(geometry, Normed):
        points = points + further * (points - earlier.points)
    weights = extended(earlier.weights, now.weights)
    return Batch(points, weights, extended(earlier.parameters, now.parameters), now.picks)


def _changed(problem: Problem, start: Start, batch: Batch, rng: Generator) -> Batch:
    """Each instance gets one kind of change, and sometimes others with it."""
    count = len(batch)
    step = 10 ** rng.uniform(-3, 0.3, count)
    free = start.orbits is None
    shares = np.array([4 * free, 4 * bool(problem.names), 2 * bool(len(batch.parameters)), 0.5])
    kind = rng.choice(4, count, p=shares / shares.sum())
    moves, weighs, tunes, picks = (kind == np.arange(4)[:, None]) | (rng.random((4, count)) < 0.2)
    points = batch.points
    if free:
        points = np.where(moves, start.geometry.moved(points, step, rng), points)
    if not isinstance(start.geometry, Listed):
        points = _rescaled(start, points, step, rng)
    repicked = picks & (rng.random(batch.picks.shape) < 0.4)
    return Batch(
        points,
        np.where(weighs, _reweighed(start, batch.weights, step, rng), batch.weights),
        np.where(tunes, _retuned(problem, batch.parameters, step, rng), batch.parameters),
        np.where(repicked, rng.integers(MAX_PICK, size=batch.picks.shape), batch.picks),
    )


def _rescaled(start: Start, points: Array, step: Array, rng: Generator) -> Array:
    """Now and then the whole instance grows or shrinks, or its points snap to a coarse grid."""
    geometry, count = start.geometry, len(step)
    assert not isinstance(geometry, Listed)
    extent, kind = geometry.extent(points), rng.random(count)
    if start.orbits is None:
        unit = extent / rng.choice([1, 2, 3, 4, 6, 12], count)
        points = np.where(kind < 0.06, geometry.snapped(points, unit) * unit, points)
    scaled = np.clip(extent * np.exp(2 * step * rng.normal(size=count) * (kind > 0.92)), 0.01, 1e5)
    return np.asarray(points * (scaled / extent))


def _reweighed(start: Start, weights: Array, step: Array, rng: Generator) -> Array:
    """Rescale, drop, add or equalise weights, in one set or in all."""
    sets, size, count = weights.shape
    if not sets:
        return weights
    candidates = np.arange(size) if start.orbits is None else np.unique(start.orbits)
    point = np.arange(size)[:, None] == rng.choice(candidates, count)
    one_set = (np.arange(sets)[:, None] == rng.integers(sets, size=count))[:, None]
    chosen = one_set | (rng.random(count) < 0.35)
    other_point = weights[:, rng.choice(candidates, count), np.arange(count)][:, None]
    other_set = weights[rng.integers(sets, size=count), :, np.arange(count)].T
    changes = [
        weights * np.exp(step * point * rng.normal(size=count)),
        weights * np.exp(step * rng.normal(size=(size, count))),
        weights * np.exp(step * rng.normal(size=weights.shape)),
        np.where(point, np.where(weights > 0, 0, np.minimum(step, 1)), weights),
        np.where(point, other_point, weights),
        (weights > 0) * 1.0,
        np.broadcast_to(other_set, weights.shape),
    ]
    kind = rng.choice(len(changes), count, p=[0.3, 0.15, 0.2, 0.15, 0.1, 0.05, 0.05])
    return np.where(chosen, np.choose(kind, changes), weights)


def _retuned(problem: Problem, values: Array, step: Array, rng: Generator) -> Array:
    """Rescale or shift parameters, or set one to a simple value or the end of its range."""
    simple = problem.settings[:, rng.integers(problem.settings.shape[1], size=len(step))]
    noise, kind = step * rng.normal(size=values.shape), rng.random(values.shape)
    changed = np.where(
        kind < 0.75, values * np.exp(noise), np.where(kind < 0.88, values + noise, simple)
    )
    changed = np.where(problem.counts & (kind < 0.3), values + np.sign(noise), changed)
    return np.where(rng.random(values.shape) < 0.6, changed, values)


def _tidied(problem: Problem, start: Start, batch: Batch) -> Batch:
    """Keeps weights and parameters away from 0, where most claims become ties."""
    weights = batch.weights if start.orbits is None else batch.weights[:, start.orbits]
    weights = weights / (weights.max(1, keepdims=True) + 1e-300)
    weights = np.where(weights > 0, np.maximum(weights, start.floor), 0)
    largest = np.abs(problem.settings).max(1, keepdims=True)
    least = np.minimum(3 * start.floor * np.minimum(5 * largest, 1), largest / 2)
    values = np.sign(batch.parameters) * np.clip(np.abs(batch.parameters), least, 1e9)
    if start.pinned:
        values = np.where(problem.bounded, problem.widest, values)
    return problem.mended(start.geometry, replace(batch, weights=weights, parameters=values))
