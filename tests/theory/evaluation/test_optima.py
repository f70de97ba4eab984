"""opt and optimal centers against SciPy, and against a scan of every partition."""

import itertools
import random
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy.optimize import minimize

from coreset_theory.evaluation.intervals import lower, upper
from coreset_theory.evaluation.norms import Objective
from coreset_theory.evaluation.optima import Ball, optimum
from coreset_theory.evaluation.optimality import Cluster, dual_bound, enclosure, is_optimal

ORDERS = {"l1": 1, "l2": 2, "linf": np.inf}


def exact(*points):
    return tuple(tuple(map(Fraction, point)) for point in points)


def instance(rng, n, d):
    points = exact(*rng.sample(list(itertools.product(range(-3, 5), repeat=d)), n))
    return points, tuple(Fraction(rng.randint(1, 4)) for _ in points)


def scipy_center(points, weights, norm, power):
    """A polyhedral norm becomes linear constraints on a radius for each point."""
    P, w = np.array(points, dtype=float), np.array(weights, dtype=float)
    n, d = P.shape

    def cost(x):
        return w @ np.linalg.norm(P - x, ORDERS[norm], axis=1) ** power

    start = P.mean(axis=0) + 0.01
    if norm == "l2":
        found = minimize(cost, start, method="BFGS", options={"gtol": 1e-9}).x
    else:
        signs = np.array(list(itertools.product((1, -1), repeat=d)))
        signs = signs if norm == "l1" else np.vstack([np.eye(d), -np.eye(d)])
        A = np.array([[*-s, *np.eye(n)[j]] for j in range(n) for s in signs])
        b = (P @ signs.T).ravel()
        scale = cost(start)
        found = minimize(
            lambda v: w @ v[d:] ** power / scale,
            [*start, *np.linalg.norm(P - start, ORDERS[norm], axis=1)],
            method="SLSQP",
            constraints={"type": "ineq", "fun": lambda v: A @ v + b, "jac": lambda v: A},
            options={"ftol": 1e-13, "maxiter": 300},
        ).x[:d]
    best = min([found, *P], key=cost)
    return cost(best), best


@pytest.mark.parametrize("power", [1, 2, 3, 4])
@pytest.mark.parametrize("norm", ORDERS)
def test_one_center(norm, power):
    rng, located = random.Random(power), 0
    for _ in range(12):
        points, weights = instance(rng, rng.randint(3, 6), rng.randint(1, 3))
        best = optimum(points, weights, Objective(norm, 1, power))
        value, center = scipy_center(points, weights, norm, power)
        assert lower(best.value) <= value * (1 + 1e-12)
        assert (lower(best.value), upper(best.value)) == pytest.approx((value, value), rel=2e-5)
        located += bool(best.centers)
        for (ball,) in best.centers:
            if best.complete:
                assert np.array(ball.middle, dtype=float) == pytest.approx(center, abs=2e-3)
            for point in (*points, *exact([9] * len(center))) if ball.anchors else ():
                bounds = ball.distance(Ball(point), norm)
                gap = np.linalg.norm(center - np.array(point, dtype=float), ORDERS[norm])
                assert lower(bounds) - 1e-4 <= gap <= upper(bounds) + 1e-4
    assert located >= 11


@pytest.mark.parametrize(("norm", "power"), [("l1", 1), ("l2", 1), ("l2", 2), ("linf", 2)])
def test_partitions_miss_nothing(norm, power):
    rng = random.Random(1)
    for k, d in itertools.product((2, 3, 4), (1, 2)):
        points, weights = instance(rng, 5, d)

        @cache
        def part_cost(part, points=points, weights=weights):
            chosen = [points[a] for a in part], [weights[a] for a in part]
            return scipy_center(*chosen, norm, power)[0] if len(part) > 1 else 0

        value = min(
            sum(part_cost(tuple(a for a in range(5) if labels[a] == c)) for c in range(k))
            for labels in itertools.product(range(k), repeat=5)
        )
        assert float(optimum(points, weights, Objective(norm, k, power)).value) == pytest.approx(
            value, rel=2e-5
        )


@pytest.mark.parametrize("norm", ORDERS)
def test_any_vectors_give_a_lower_bound(norm):
    rng, positive = random.Random(2), 0
    for power in (1, 2, 3, 4) * 5:
        points, weights = instance(rng, 4, 2)
        vectors = exact(*([-x * rng.uniform(0.2, 1) for x in point] for point in points))
        bound = dual_bound(Cluster(points, weights, norm, power), vectors)
        assert bound <= scipy_center(points, weights, norm, power)[0] * (1 + 1e-12)
        positive += bound > 0
    assert positive >= 12


@pytest.mark.parametrize("power", [1, 2, 3, 4])
@pytest.mark.parametrize("norm", ORDERS)
def test_a_center_beside_the_optimum_is_refused(norm, power):
    cluster = Cluster(exact((1, 0), (-1, 0), (0, 1), (0, -1)), (Fraction(1),) * 4, norm, power)
    middle, beside, far = exact((0, 0), ("1/1000000", 0), ("1/10", 0))
    assert is_optimal(cluster, middle)
    assert not is_optimal(cluster, beside) or (norm, power) == ("linf", 1)
    assert not is_optimal(cluster, exact((2, 0))[0])
    if norm == "l2":
        assert enclosure(cluster, beside) >= beside[0]
        assert enclosure(cluster, far) is None


def test_all_optima_are_listed_or_it_says_so():
    square, even = exact((0, 0), (0, 1), (1, 0), (1, 1)), [Fraction(1)] * 4
    two_means = optimum(square, even, Objective("l2", 2, 2))
    assert (two_means.complete, len(two_means.centers)) == (True, 2)
    assert not optimum(square, even, Objective("l2", 5, 2)).complete
    assert not optimum(square[::3], even[:2], Objective("l2", 1, 1)).complete
    assert not optimum(square[::3], even[:2], Objective("l1", 1, 2)).complete
