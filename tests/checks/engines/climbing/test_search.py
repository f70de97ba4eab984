"""What the search finds, and what it must not report."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from coreset_checks.engines.climbing import engine, lifting, shapes
from coreset_checks.engines.climbing.search import BUDGET, find, findings
from coreset_checks.engines.task import Task
from coreset_theory import (
    Center,
    Instance,
    Points,
    Real,
    claim,
    dist,
    exists,
    forall,
    implies,
    stable,
    strong,
    weak,
)  # fmt: skip
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.evaluation.counterexample import refutes
from coreset_theory.spaces import space_named


def data_point(factor, **options):
    @claim(**options)
    def is_good(P: Points):
        return exists(lambda p: P.cost(p) <= factor * P.opt, among=P)

    return is_good


def ball(factor, space):
    @claim(space=space)
    def is_small(P: Points, D: Real):
        diameter = forall(lambda p, q: dist(p, q) <= D, among=P)
        return implies(
            diameter, exists(lambda c: forall(lambda p: dist(p, c) <= factor * D, among=P))
        )

    return is_small


@claim(k=2, power=3)
def narrowly_not_weak(i: Instance, eps: Real):  # the truth is 2.22·ε
    return implies((0 < eps) & (eps <= 0.1) & strong(i, eps), weak(i, 0, 2.2 * eps))


@claim(space="linf")
def negative_type(P: Points, Q: Points):
    return P.mean_distance(P) + Q.mean_distance(Q) <= 2 * P.mean_distance(Q)


@claim
def on_an_equation(P: Points, x: Center, y: Center, r: Real):
    return implies((dist(x, y) == 3 * r) & (P.cost(x) == r), P.cost(y) <= 3.9 * r)


@claim(space="l1")
def with_constant_lengths(P: Points, x: Center):
    return implies((P.cost(x) <= 500) & (P.opt >= 100), P.cost(x) <= 4.9 * P.opt)


FALSE = {
    "a star of 21 leaves": data_point(1.9),
    "a star and far points": data_point(1.7, k=3),
    "a cross-polytope": data_point(1.3, space="l2"),
    "three means": data_point(1.9, space="l2", k=3, power=2),
    "rankings of six items": data_point(1.5, space="kendall"),
    "footrule": data_point(1.4, space="footrule"),
    "hamming": data_point(1.7, space="hamming"),
    "jaccard": data_point(1.2, space="jaccard"),
    "breakpoint": data_point(1.1, space="breakpoint"),
    "tree": data_point(1.25, space="tree"),
    "Jung": ball(0.5, "l2"),
    "a ridge": narrowly_not_weak,
    "a bipartite graph": negative_type,
    "an equation": on_an_equation,
    "constant lengths": with_constant_lengths,
}


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_falls(name):
    conjecture = conjecture_of(FALSE[name])
    example = find(conjecture)
    assert example is not None
    assert refutes(conjecture, example)


@claim(space="l2", power=3)
def optimum_is_unique(P: Points, x: Center):
    return implies(P.cost(x) <= P.opt, x == P.median)


@claim(space="l2")
def far_centers_fix_the_mass(i: Instance, eps: Real, w: Real):
    close = forall(lambda x: abs(w * i.cost_q(x) - i.cost_p(x)) <= eps * i.cost_p(x))
    return implies((0 < eps) & (eps <= 1) & close, abs(w - 1) <= eps)


@claim(space="l2", k=2, power=2)
def strong_is_stable(i: Instance, eps: Real):
    return implies((0 < eps) & (eps <= 0.2) & strong(i, eps), stable(i, eps, 4 * eps))


@claim(space="l2")
def every_cost_is_attained(P: Points, r: Real):
    return implies(r > P.opt, exists(lambda x: P.cost(x) == r))


TIGHT = {
    "a distant center on an equation": every_cost_is_attained,
    "a flat optimum": optimum_is_unique,
    "a center at infinity": far_centers_fix_the_mass,
    "a hypothesis on all centers": strong_is_stable,
    "a center that is in no pool": ball(0.5, "linf"),
    "Jung's bound": ball(0.71, "l2"),
}


@pytest.mark.parametrize("budget", [300, pytest.param(BUDGET, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", TIGHT)
def test_a_true_claim_is_not_even_suspected(name, budget):
    assert list(findings(conjecture_of(TIGHT[name]), 0, budget)) == []


def test_a_violation_that_cannot_be_replayed_is_unknown_and_shown():
    @claim(space="l2")
    def beyond_replay(P: Points):
        # True, but a product of costs at every center of the plane is not decided exactly.
        product = forall(lambda x, y: P.cost(x) * P.cost(y) + dist(x, y) >= P.cost(x) * P.opt)
        return implies(product, exists(lambda p: P.cost(p) <= P.opt, among=P))

    result = next(engine.run(Task(beyond_replay)))
    assert (result.verdict, result.suspected) == ("unknown", True)
    assert "unconfirmed" in result.scope
    assert "P = {" in result.scope
    assert result.counterexample is None


def test_a_seed_fixes_the_result():
    first, second = (find(conjecture_of(negative_type), seed=3) for _ in range(2))
    assert (first.rows, first.counts) == (second.rows, second.counts)


def test_a_budget_ends_the_search():
    assert find(conjecture_of(data_point(1.9)), budget=5) is None


@pytest.mark.parametrize("space", ["l1", "linf", "kendall", "hamming", "footrule"])
def test_a_lifted_star_keeps_its_distances(space):
    matrix = shapes.star(3).metric(1).rows
    ((geometry, points),) = lifting.copies(matrix, space_named(space))
    sites = points[..., None]
    distances = geometry.distance(sites, sites[:, None], sites)[..., 0]
    assert np.allclose(distances / distances.max(), matrix / matrix.max())


def test_the_engine_ends_on_the_fewest_leaves():
    *_, result = engine.run(Task(data_point(Fraction(7, 4))))
    assert (result.verdict, result.provisional) == ("refuted", False)
    assert sum(result.counterexample.example.counts["P"]) == 9


def test_loading_the_engine_does_not_import_numpy():
    code = "import sys, coreset_checks.engines.climbing.engine; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
