"""Each term of the margin against a plain computation, and near misses that use the terms."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linprog

from coreset_checks.engines.climbing import transport
from coreset_checks.engines.climbing.geometry import Metric, Normed
from coreset_checks.engines.climbing.problem import Problem
from coreset_checks.engines.climbing.scene import Scope
from coreset_checks.engines.climbing.search import find
from coreset_theory import (
    Center,
    Count,
    Instance,
    Points,
    ceil,
    claim,
    dist,
    exp,
    expectation,
    log,
    mix,
    sqrt,
    wasserstein,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.errors import Unreadable
from coreset_theory.logic import tree


def least_coupling(costs, first, second):
    size = len(costs)
    sums = np.vstack([np.kron(np.eye(size), np.ones(size)), np.kron(np.ones(size), np.eye(size))])
    return linprog(costs.ravel(), A_eq=sums, b_eq=np.concatenate([first, second])).fun


@pytest.mark.parametrize("size", [1, 2, 4, 9])
@pytest.mark.parametrize(("dimension", "power"), [(1, 1), (1, 3), (2, 1), (3, 2)])
def test_couplings_agree_with_a_linear_program(size, dimension, power):
    rng = np.random.default_rng(size)
    points, weights = rng.integers(4, size=(size, dimension, 8)), rng.integers(3, size=(2, size, 8))
    weights[:, 0] += 1
    first, second = weights / weights.sum(1, keepdims=True)
    costs = np.abs(points[:, None] - points).sum(2) ** power
    wanted = [least_coupling(costs[..., j], first[:, j], second[:, j]) for j in range(8)]
    assert transport.cheapest(costs, first, second) == pytest.approx(wanted)
    if dimension == 1:
        assert transport.on_a_line(points[:, 0], first, second, power) == pytest.approx(wanted)


def read(statement):
    """The left side of a claim on random instances, with each one's distances, sets and counts."""
    conjecture, rng = conjecture_of(statement), np.random.default_rng(1)
    problem = Problem(conjecture)
    geometry = Normed(conjecture.space) if conjecture.space.has_coordinates else Metric()
    batch = problem.drawn(geometry.random(4, 2, 12, rng), rng)
    batch = replace(batch, parameters=rng.uniform(0, 3.4, batch.parameters.shape))
    reading = problem.reading(geometry, batch := problem.mended(geometry, batch))
    scope = Scope({x: reading.scene.listed(1).on_axis(0) for x in conjecture.centers}, 1)
    with np.errstate(all="ignore"):
        values = reading.value(conjecture.body.left, scope)
    for j in range(len(batch)):
        weights = batch.weights[..., j] / batch.weights[..., j].sum(1, keepdims=True)
        yield values[..., j], reading.scene.gaps[..., j], *weights, *batch.parameters[:, j]


def best(d, w, k, power):
    return min(w @ d[list(c)].min(0) ** power for c in itertools.combinations(range(len(d)), k))


@pytest.mark.parametrize(
    ("term", "plainly"),
    [
        (lambda P, Q: P.mean_distance(Q, power=3), lambda d, p, q: p @ d**3 @ q),
        (lambda P, Q: wasserstein(P, Q, 2), lambda d, p, q: least_coupling(d**2, p, q)),
        (
            lambda P, Q: P.cost(P.optimum(k=2, power=3), power=3) + Q.opt,
            lambda d, p, q: best(d, p, 2, 3) + best(d, q, 1, 1),
        ),
        (
            lambda P, Q: P.average(
                lambda a: 1 / (1 + mix(P, Q, 0.25).average(lambda b: dist(a, b)))
            ),
            lambda d, p, q: p @ (1 / (1 + d @ (p + 3 * q) / 4)),
        ),
        (
            lambda P, Q: sqrt(P.opt) + log(1 + Q.opt) * exp(P.opt) + ceil(Q.opt + 0.123),
            lambda d, p, q: (
                math.sqrt(a := best(d, p, 1, 1))
                + math.log(1 + (b := best(d, q, 1, 1))) * math.exp(a)
                + math.ceil(b + 0.123)
            ),
        ),
    ],
)
def test_terms_of_two_sets(term, plainly):
    @claim()
    def statement(P: Points, Q: Points):
        return term(P, Q) <= 0

    for value, *instance in read(statement):
        assert value == pytest.approx(plainly(*instance))


def test_a_point_of_weight_0_does_not_spoil_an_average():
    @claim()
    def statement(P: Points, x: Center):
        return P.average(lambda p: 1 / dist(p, x)) <= 0

    for values, d, p in read(statement):
        wanted = [np.nan if p[x] else p[p > 0] @ (1 / d[x, p > 0]) for x in range(4)]
        assert values == pytest.approx(wanted, nan_ok=True)


@pytest.mark.parametrize("space", ["any", "l2"])
def test_an_expectation_sums_over_the_ordered_draws(space):
    @claim(space=space, sample_size=lambda m: m, importance=lambda x, p: 1 + dist(p, x))
    def statement(i: Instance, x: Center, m: Count):
        return expectation(i.cost_q(x) ** 2 + i.mass_q**3) <= 0

    for values, d, p, m in read(statement):
        for x, value in enumerate(values):
            chances, wanted = p * (1 + d[x]) / (p @ (1 + d[x])), 0
            for draws in map(list, itertools.product(np.flatnonzero(p), repeat=int(m))):
                weights = p[draws] / chances[draws] / m
                wanted += chances[draws].prod() * (
                    (weights @ d[x, draws]) ** 2 + weights.sum() ** 3
                )
            assert value == pytest.approx(wanted)


def test_an_unknown_term_is_refused():
    @claim()
    def statement(P: Points):
        return P.opt >= 0

    conjecture = conjecture_of(statement)
    provided = tree.Provided(conjecture.body, conjecture.body.left)
    with pytest.raises(Unreadable, match="Provided"):
        find(conjecture.saying(replace(conjecture.body, left=provided)))
