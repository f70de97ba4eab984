"""Puts a rounded violation to the exact reference."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from coreset_checks.engines.climbing.batch import Array, Batch
from coreset_checks.engines.climbing.climb import POSITIVE
from coreset_checks.engines.climbing.geometry import Geometry, Normed
from coreset_checks.engines.climbing.optima import MAX_PARTITIONED
from coreset_checks.engines.climbing.problem import Problem
from coreset_checks.engines.climbing.scene import CAREFUL, SCEPTICAL
from coreset_theory import Undecided
from coreset_theory.evaluation.counterexample import refutes
from coreset_theory.evaluation.example import Example

CLEAR = 1e-3
"""The least margin that is reported without an exact replay."""
MAX_CLEAR_EXTENT = 100
MAX_CLEAR_PARAMETER = 10**4
MAX_CLEAR_DIMENSION = 4
REPLAY_WORK = 6_000_000


@dataclass(frozen=True)
class Finding:
    """An instance that refutes the claim or, if it is not `confirmed`, clearly seems to."""

    example: Example
    confirmed: bool


def examined(
    problem: Problem, geometry: Geometry, one: Batch, suspecting: bool, rng: Generator
) -> Finding | None:
    """What an instance shows. Only when `suspecting` is an unconfirmed violation of interest."""
    conjecture = problem.conjecture
    if isinstance(geometry, Normed):
        one = _padded(one, min(conjecture.dimension or 0, MAX_CLEAR_DIMENSION))
        suspecting = suspecting and conjecture.dimension in (None, one.points.shape[1])
        reading = problem.reading(geometry, one, CAREFUL)
        reading.witnesses = []
        margin = reading.margin()[0]
        problem.work += reading.scene.work
        if margin <= POSITIVE:
            return None
        example = problem.example(geometry, _with_centers(one, reading.witnesses))
    else:
        example = problem.example(geometry, one)
    problem.work += REPLAY_WORK
    if refutes(conjecture, example):
        return Finding(example, confirmed=True)
    if not suspecting or not isinstance(geometry, Normed):
        return None
    if _is_undecided(problem, example) and _is_clear(problem, geometry, one, rng):
        return Finding(problem.example(geometry, one), confirmed=False)
    return None


def _padded(one: Batch, dimension: int) -> Batch:
    """With zeros for the coordinates that the points lack."""
    return one.at(
        np.pad(one.points, ((0, 0), (0, max(dimension - one.points.shape[1], 0)), (0, 0)))
    )


def _with_centers(one: Batch, witnesses: list[Array]) -> Batch:
    """The witnesses as points of weight 0, which the reference tries as centers."""
    points = np.concatenate([one.points, *(witness[None] for witness in witnesses)])
    padding = ((0, 0), (0, len(witnesses)), (0, 0))
    return replace(one, points=points, weights=np.pad(one.weights, padding))


def _is_undecided(problem: Problem, example: Example) -> bool:
    conjecture = problem.conjecture
    try:
        example.world(conjecture.k, conjecture.power).decide(conjecture.closed, {})
    except Undecided:
        return True
    return False


def _is_clear(problem: Problem, geometry: Normed, one: Batch, rng: Generator) -> bool:
    """Whether the violation is wide, under the closest look, and rests on no tie.

    A tie, such as a whole face of optimal centers, is where a pool is most likely to miss one.
    So the violation must also survive a small random change of the points and the weights.
    """
    extent = geometry.extent(one.points)[0]
    if np.abs(one.parameters).max(initial=0) > MAX_CLEAR_PARAMETER:
        return False
    exact_optima = problem.k == 1 or one.size <= MAX_PARTITIONED
    if extent > MAX_CLEAR_EXTENT or one.points.shape[1] > MAX_CLEAR_DIMENSION or not exact_optima:
        return False
    if problem.margin(geometry, one, SCEPTICAL)[0] < CLEAR:
        return False
    near = one.repeated(6)
    points = near.points + 1e-4 * extent * rng.normal(size=near.points.shape)
    weights = near.weights * np.exp(1e-3 * rng.normal(size=near.weights.shape))
    near = problem.mended(geometry, replace(near, points=points, weights=weights))
    hopeful = near.take([int(problem.margin(geometry, near, CAREFUL).argmax())])
    return bool(problem.margin(geometry, hopeful, SCEPTICAL)[0] >= CLEAR)
