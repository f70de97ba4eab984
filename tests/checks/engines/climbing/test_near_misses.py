"""Each claim is false at its first constant, and true at its second."""

import pytest

from coreset_checks.engines.climbing.search import BUDGET, find, findings
from coreset_theory import (
    Center,
    Count,
    Instance,
    Points,
    claim,
    dist,
    exists,
    expectation,
    forall,
    implies,
    sqrt,
    wasserstein,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.errors import Unreadable
from coreset_theory.evaluation.counterexample import refutes


def nested_averages(c):
    @claim()
    def bound(P: Points, x: Center):
        return P.average(lambda p: P.average(lambda q: dist(p, q) ** 2)) <= c * P.cost(x, power=2)

    return bound


def roots_of_costs(c):
    @claim(power=2)
    def bound(P: Points, x: Center, y: Center):
        return sqrt(P.cost(x)) <= sqrt(P.cost(y)) + c * dist(x, y)

    return bound


def nearest_of_two(c):
    @claim(k=2)
    def bound(P: Points, C: Center):
        return forall(lambda x: dist(x, C) <= c * P.cost(x) + P.cost(C), k=1)

    return bound


def mean_as_median(c):
    @claim(space="l2")
    def bound(P: Points):
        return P.cost(P.optimum(power=2)) <= c * P.opt

    return bound


def squared_couplings(c):
    @claim(space="l2", dimension=2)
    def bound(P: Points, Q: Points, R: Points):
        return wasserstein(P, R, 2) <= c * (wasserstein(P, Q, 2) + wasserstein(Q, R, 2))

    return bound


def variance(c):
    @claim(sample_size=lambda m: m)
    def bound(i: Instance, x: Center, m: Count):
        error = expectation((i.cost_q(x) - i.cost_p(x)) ** 2)
        return implies(m >= 3, error <= c * i.P.cost(x, power=2) / m)

    return bound


def median_of_a_sample(c):
    @claim(sample_size=2)
    def bound(i: Instance):
        return expectation(i.cost_p(i.Q.median)) <= c * i.opt_p

    return bound


def medoid(dimension, space="l1"):
    @claim(space=space, dimension=dimension)
    def bound(P: Points):
        return exists(lambda p: P.cost(p) <= 1.6 * P.opt, among=P)

    return bound


@pytest.mark.parametrize(
    ("family", "false", "true"),
    [
        (nested_averages, 3.5, 4),
        (roots_of_costs, 0.97, 1),
        (nearest_of_two, 0.95, 1),
        (mean_as_median, 1.9, 2),
        (squared_couplings, 1.9, 2),
        (variance, 0.9, 1),
        (median_of_a_sample, 2.2, 3),
        (medoid, 3, 2),
    ],
)
def test_only_the_false_one_is_reported(family, false, true):
    conjecture = conjecture_of(family(false))
    assert refutes(conjecture, find(conjecture))
    assert list(findings(conjecture_of(family(true)), 0, BUDGET // 10)) == []


def test_a_space_that_is_too_large_to_list_is_declined():
    with pytest.raises(Unreadable, match="too many members"):
        find(conjecture_of(medoid(12, "kendall")))
