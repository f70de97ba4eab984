"""Quantifiers over all of ℝᵈ, against dense grids of centers."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from coreset_theory import (
    Instance,
    Points,
    Real,
    Undecided,
    claim,
    dist,
    exists,
    forall,
    mix,
    stable,
    strong,
    weak,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.floors import floor
from coreset_theory.evaluation.intervals import lower
from coreset_theory.evaluation.norms import Objective

ORDERS = {"l1": 1, "l2": 2, "linf": np.inf}


def some_points(rng, n, d):
    chosen = rng.sample(list(itertools.product(range(5), repeat=d)), n)
    return tuple(tuple(map(Fraction, point)) for point in chosen)


def grid_distances(points, norm, k, power):
    """A row for each center of a grid that holds the points and reaches far out."""
    P = np.array(points, dtype=float)
    steps = {1: 161, 2: 49 if k == 1 else 13}[P.shape[1]]
    axis = [*np.linspace(-1, 5, steps), -1e4, -30, -6, -3, 7, 10, 30, 1e4]
    centers = np.array(list(itertools.product(axis, repeat=P.shape[1])))
    gaps = np.linalg.norm(centers[:, None] - P, ORDERS[norm], axis=2) ** power
    return gaps if k == 1 else np.minimum(gaps[:, None], gaps).reshape(-1, len(P))


@pytest.mark.parametrize(
    ("norm", "d", "k", "power", "is_tight"),
    [
        ("l2", 2, 1, 2, True),
        ("l2", 1, 2, 2, True),
        ("linf", 2, 1, 1, True),
        ("l2", 2, 1, 1, False),
        ("l1", 2, 2, 1, False),
    ],
)
def test_floors_of_signed_sums(norm, d, k, power, is_tight):
    rng, outcomes = random.Random(0), Counter()
    for _ in range(60):
        points = some_points(rng, 4, d)
        signed = [rng.randint(2, 6), rng.randint(1, 6), rng.choice([-1, 2]), -rng.randint(1, 2)]
        least = (grid_distances(points, norm, k, power) @ signed).min()
        for margin in (Fraction(-1, 2), Fraction(1, 100)):
            goal = Fraction(least) + margin
            terms = list(zip(points, map(Fraction, signed), strict=True))
            bound = floor(terms, Objective(norm, k, power), goal).value
            reached = bound is not None and lower(bound) >= goal
            outcomes[margin > 0, reached] += 1
    assert outcomes[True, True] == 0
    assert outcomes[False, True] >= (50 if is_tight else 3)


def truth(function, norm, k, power, points, counts, **parameters):
    conjecture = conjecture_of(claim(space=norm, k=k, power=power)(function))
    values = {name: Fraction(value) for name, value in parameters.items()}
    try:
        world = Example(conjecture.space, points, counts, values).world(k, power)
        return world.truth(conjecture.closed, {})
    except Undecided:
        return None


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("norm", ORDERS)
def test_enclosing_balls(norm, power):
    def fits(P: Points, r: Real):
        return exists(lambda c: forall(lambda p: dist(p, c) ** power <= r, among=P))

    rng = random.Random(3)
    for _ in range(8):
        points = some_points(rng, 4, 2)
        radius = grid_distances(points, norm, 1, 1).max(axis=1).min()
        for slack, expected in ((0.01, True), (-0.13, False)):
            r = (radius + slack) ** power
            assert truth(fits, norm, 1, 1, points, {"P": [1] * 4}, r=r) is expected


def is_strong(i: Instance, e: Real):
    return strong(i, e)


def is_weak(i: Instance, e: Real):
    return weak(i, 0, e)


def is_stable(i: Instance, e: Real):
    return stable(i, Fraction(1, 10), e)


def mix_is_close(i: Instance, e: Real):
    blend = mix(i.P, i.Q, Fraction(1, 3))
    return forall(lambda x: abs(blend.cost(x) - i.cost_p(x)) <= e * i.cost_p(x))


def least_error(function, p, q):
    """The least e at which no center of the grid is a witness."""
    if function is is_weak:
        return p[q <= q.min() * (1 + 1e-12)].max() / p.min() - 1
    if function is is_stable:
        order = np.argsort(q)
        within = np.searchsorted(q[order], 1.1 * q, side="right") - 1
        return (np.maximum.accumulate(p[order])[within] / p).max() - 1
    return np.abs(q / p - 1).max() * (1 if function is is_strong else 2 / 3)


@pytest.mark.parametrize("function", [is_strong, is_weak, is_stable, mix_is_close])
def test_coreset_notions(function):
    rng, outcomes = random.Random(4), Counter()
    for norm, k, power in itertools.product(("l2", "linf"), (1, 2), (1, 2, 3)):
        for _ in range(2):
            points = some_points(rng, 4, 2)
            counts = {name: [rng.randint(1, 6) for _ in points] for name in "PQ"}
            gaps = grid_distances(points, norm, k, power)
            error = least_error(function, *(gaps @ c / sum(c) for c in counts.values()))
            # A grid only comes near an optimal center, so it knows less about `weak`.
            doubt = 0.3 if function is is_weak else 1e-6
            for e in (error * 0.6 - doubt, error + doubt, 4 * error + 2):
                found = truth(function, norm, k, power, points, counts, e=e)
                outcomes[found] += 1
                if e < error:
                    assert found is not True
                elif e > error + 1:
                    assert found is not False
    assert outcomes[True] >= 15
    assert outcomes[False] >= 15


def test_two_centers_that_exist():
    def cheap(P: Points, r: Real):
        return exists(lambda x: P.cost(x) <= r)

    points = tuple((Fraction(x), Fraction(y)) for x, y in ((0, 0), (2, 0), (9, 9), (9, 11)))
    assert truth(cheap, "l2", 2, 2, points, {"P": [1] * 4}, r=1) is True
    assert truth(cheap, "l2", 2, 2, points, {"P": [1] * 4}, r="0.999999") is False
