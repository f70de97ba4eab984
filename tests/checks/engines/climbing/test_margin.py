"""The float margin against the exact reference."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import minimize

from coreset_checks.engines.climbing import optima
from coreset_checks.engines.climbing.geometry import Listed, Metric, Normed
from coreset_checks.engines.climbing.problem import Problem
from coreset_checks.engines.climbing.scene import CAREFUL
from coreset_theory import (
    Center,
    Centers,
    Instance,
    Points,
    Real,
    Undecided,
    approximation,
    claim,
    dist,
    exists,
    forall,
    implies,
    maximum,
    minimum,
    mix,
    named,
    rcda,
    stable,
    strong,
    weak,
)  # fmt: skip
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.evaluation.counterexample import replay


def is_strong(i: Instance, eps: Real):
    return implies(eps > 0, strong(i, eps))


def is_weak(i: Instance):
    return weak(i, 0, Fraction(1, 20))


def is_stable_on_a_region(i: Instance, A: Centers):
    return stable(i.restrict(A), 0, Fraction(1, 20))


def has_a_good_data_point(P: Points):
    return exists(lambda p: P.cost(p) <= P.opt, among=P) & (P.opt != 0)


def mixes_cheaply(P: Points, Q: Points, t: Real):
    return named("both", mix(P, Q, t).opt) <= maximum(P.opt, Q.opt) / 2 + minimum(P.opt, Q.opt)


def shares_its_median(i: Instance):
    return (i.cost_q(i.median) == i.opt_q) | ~i.P.within(i.Q)


def is_near(P: Points, Q: Points, x: Center):
    near = forall(
        lambda p: exists(lambda q: dist(p, q) ** 2 < P.mean_distance(Q), among=Q), among=P
    )
    return implies(P.support.contains(x), near | (abs(P.cost(x) - Q.cost(x)) >= P.opt / 2))


def keeps_differences(i: Instance):
    return rcda(i, Fraction(1, 4))


def keeps_thresholds(i: Instance):
    return approximation(i, Fraction(1, 4))


FOR_ANY_K = [is_strong, is_weak, is_stable_on_a_region, has_a_good_data_point, mixes_cheaply]
FOR_ONE_CENTER = [*FOR_ANY_K, shares_its_median, is_near, keeps_differences]


def outcomes(function, space, k, power, dimension, count=10):
    """For random instances, whether the margin says false and whether the reference does."""
    conjecture = conjecture_of(claim(space=space, k=k, power=power)(function))
    problem, rng = Problem(conjecture), np.random.default_rng(0)
    space = conjecture.space
    geometry = Listed(space, 3) if space.points else Normed(space) if space.distance else Metric()
    batch = problem.drawn(geometry.random(k + 2, dimension, count, rng), rng)
    batch = problem.mended(geometry, replace(batch, weights=np.ceil(np.minimum(batch.weights, 5))))
    for index, margin in enumerate(problem.margin(geometry, batch, CAREFUL)):
        one = batch.take([index])
        example = problem.example(geometry, one)
        try:
            fails = not example.world(k, power).truth(conjecture.closed, {})
        except Undecided:
            continue
        if fails and margin <= 0 and space.has_coordinates:
            # The pool may lack a witness. A climb moves a point of weight 0 there.
            shown = replay(conjecture, example).example
            points = np.array(shown.rows, dtype=float)[..., None]
            weights = np.array([shown.counts[n] for n in problem.names], dtype=float)[..., None]
            (margin,) = problem.margin(
                geometry, replace(one, points=points, weights=weights), CAREFUL
            )
        yield bool(margin > 0), fails


@pytest.mark.parametrize(
    ("space", "k", "power", "dimension"),
    [
        ("any", 1, 1, 0), ("any", 2, 3, 0), ("any", 4, 4, 0), ("kendall", 1, 1, 0),
        ("hamming", 2, 2, 0), ("jaccard", 1, 2, 0), ("l1", 1, 1, 2), ("l2", 1, 2, 2),
        ("linf", 1, 1, 1),
    ],
)  # fmt: skip
def test_the_margin_is_positive_exactly_where_the_claim_fails(space, k, power, dimension):
    functions = [*(FOR_ONE_CENTER if k == 1 else FOR_ANY_K), *[keeps_thresholds] * (space == "l1")]
    compared = [
        (f.__name__, *o) for f in functions for o in outcomes(f, space, k, power, dimension)
    ]
    assert [case for case in compared if case[1] != case[2]] == []
    failing = sum(fails for _, _, fails in compared)
    assert min(failing, len(compared) - failing) >= 8


@pytest.mark.parametrize("order", [1, 2, np.inf])
@pytest.mark.parametrize("power", [1, 2, 3, 4])
def test_no_other_method_finds_a_better_optimum(order, power):
    rng = np.random.default_rng(power)
    points, weights = rng.normal(size=(5, 3)), rng.random(5)

    def cost(center):
        return weights @ np.linalg.norm(points - center, order, axis=1) ** power

    found = optima.optimum(points[..., None], weights[None, :, None], order, power, 30)[0, :, 0]
    others = [minimize(cost, start, method="Nelder-Mead").fun for start in (found, points[0])]
    assert cost(found) <= min(others) * (1 + 1e-6)


def test_partitions_are_counted_by_stirling_numbers():
    assert [len(optima.partitions(5, k)) for k in (1, 2, 3, 4)] == [1, 16, 41, 51]
