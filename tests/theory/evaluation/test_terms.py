"""Averages, objectives, functions, expectations and couplings, against independent methods."""

import itertools
import math
import random
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest
from scipy.optimize import linear_sum_assignment

from coreset_theory import (
    Center,
    Count,
    Instance,
    Points,
    Real,
    ceil,
    claim,
    dist,
    exists,
    exp,
    expectation,
    forall,
    implies,
    log,
    mix,
    sqrt,
    wasserstein,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.errors import Undecided, Undefined, Unreadable
from coreset_theory.evaluation.counterexample import placed, refutes, replay, still_refutes
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.finite_world import arithmetic
from coreset_theory.evaluation.reference import finite_pair, holds, instance_of, l1_pair, value_of
from coreset_theory.logic import tree
from coreset_theory.spaces import space_named

X, Y = Real(tree.Parameter("x")), Real(tree.Parameter("y"))


def located(space, points, parameters=None, **counts):
    rows = tuple(tuple(map(Fraction, point)) for point in points)
    return Example(space_named(space), rows, counts, parameters or {})


def metric(rng, n):
    rows = [[0] * n for _ in range(n)]
    for a, b in itertools.combinations(range(n), 2):
        rows[a][b] = rows[b][a] = rng.randint(2, 4)
    return rows


def truth(statement, example):
    conjecture = conjecture_of(statement)
    return example.world(conjecture.k, conjecture.power).decide(conjecture.closed, {})


@pytest.mark.parametrize("seed", range(12))
def test_objectives_and_averages_agree_with_plain_sums(seed):
    rng = random.Random(seed)
    d, w = metric(rng, 4), [rng.randint(1, 3) for _ in range(4)]
    i, k, z = finite_pair(d, w, [1, 0, 0, 1]), rng.randint(1, 3), rng.randint(1, 3)

    def mean(f):
        return Fraction(sum(w[p] * f(p) for p in range(4)), sum(w))

    centers = itertools.combinations(range(4), k)
    best = min(mean(lambda p, C=C: min(d[p][c] for c in C) ** z) for C in centers)
    C = i.P.optimum(k=k, power=z)
    assert value_of(i.P.cost(C, power=z)) == best
    assert holds(i.P.average(lambda p: dist(p, C) ** z) == best)
    assert holds(forall(lambda D: i.P.cost(D, power=z) >= best, k=k))
    assert not holds(forall(lambda D: i.P.cost(D, power=z) > best, k=k))
    pairs = mean(lambda p: mean(lambda q: d[p][q] ** z))
    assert value_of(i.P.average(lambda p: i.P.average(lambda q: dist(p, q) ** z))) == pairs
    assert value_of(i.P.mean_distance(i.P, power=z), power=2) == pairs


def test_a_point_without_weight_is_not_averaged():
    i = l1_pair([0], [2, 4])
    assert value_of(i.Q.average(lambda q: 1 / i.P.cost(q))) == Fraction(3, 8)
    with pytest.raises(Undefined):
        value_of(mix(i.P, i.Q, 0.5).average(lambda q: 1 / i.P.cost(q)))


@pytest.mark.parametrize("space", ["l1", "l2", "linf"])
def test_centers_of_another_size_range_over_the_whole_space(space):
    i = instance_of(located(space, [(0, 0), (2, 0), (9, 0)], P=[1, 1, 1], Q=[1, 0, 0]))
    best = Fraction(2, 3)
    assert holds(exists(lambda C: i.P.average(lambda p: dist(p, C) ** 2) <= best, k=2))
    assert not holds(exists(lambda C: i.P.average(lambda p: dist(p, C) ** 2) < best, k=2))
    assert not holds(exists(lambda c: i.P.cost(c, power=2) <= best, k=1), k=2)


@pytest.mark.parametrize("function", [sqrt, log, exp, ceil])
def test_functions_enclose_the_floating_point_value(function):
    rng = random.Random(0)
    for _ in range(30):
        x = Fraction(rng.randint(1, 99), rng.randint(1, 20))
        value = arithmetic({"x": x}).value(function(sqrt(X) + 1).node, {})
        expected = getattr(math, function.__name__)(math.sqrt(x) + 1)
        assert Fraction(expected * (1 - 1e-12)) < value < Fraction(expected * (1 + 1e-12))


def test_ties_of_roots_are_settled_and_others_are_not_guessed():
    world, nested = arithmetic({"x": Fraction(2), "y": Fraction(8)}), sqrt(1 + sqrt(X))
    for tie in (
        sqrt(X) + sqrt(Y) == sqrt(9 * X),
        nested**2 == 1 + sqrt(X),
        sqrt(3 + sqrt(Y)) == 1 + sqrt(X),
        ceil(sqrt(X) * sqrt(Y)) == 4,
        log(X - 1) + exp(X - 2) == 1,
    ):
        assert world.truth(tie.node, {}) is True
    assert world.truth((nested == 1 + sqrt(X)).node, {}) is False
    with pytest.raises(Undecided):
        world.truth((log(Y) < 3 * log(X)).node, {})
    for outside in (sqrt(X - Y), log(X - 2)):
        with pytest.raises(Undefined):
            world.value(outside.node, {})
    with pytest.raises(Unreadable):
        arithmetic({"x": Y}).value(sqrt(X).node, {})


@pytest.mark.parametrize("seed", range(10))
def test_an_importance_sample_agrees_with_the_sum_over_sequences(seed):
    @claim(sample_size=lambda m: m, importance=lambda x, p: dist(p, x) + 1)
    def second_moment(i: Instance, x: Center, m: Count):
        return expectation((i.cost_q(x) + i.mass_q) ** 2 + i.cost_q(x)) >= 0

    rng = random.Random(seed)
    d, w, m = metric(rng, 3), [rng.randint(1, 3) for _ in range(3)], rng.randint(1, 3)
    odds = [w[p] * (d[0][p] + 1) for p in range(3)]
    chance, expected = [Fraction(o, sum(odds)) for o in odds], 0
    for draws in itertools.product(range(3), repeat=m):
        weights = [(Fraction(w[p], sum(w)) / chance[p] / m, p) for p in draws]
        cost, mass = sum(u * d[0][p] for u, p in weights), sum(u for u, _ in weights)
        expected += math.prod(chance[p] for p in draws) * ((cost + mass) ** 2 + cost)
    (term,) = tree.find(tree.Expectation, conjecture_of(second_moment).body)
    world = located("any", d, {"m": Fraction(m)}, P=w).world()
    assert world.value(term, {tree.Variable("x"): (0,)}) == expected


def test_a_tied_median_is_chosen_once_for_each_sample():
    def about(relation):
        @claim(sample_size=2)
        def statement(i: Instance):
            cost = i.cost_p(i.Q.median)
            return relation(expectation(cost), expectation(2 * cost))

        return statement

    # The sample {a, b} has probability 4/9 and either median, so the mean is 10/27 or 14/27.
    example = located("any", [[0, 1], [1, 0]], P=[2, 1])
    low, high = Fraction(10, 27), Fraction(14, 27)
    assert truth(about(lambda e, twice: twice == 2 * e), example)
    assert truth(about(lambda e, _: (e == low) | (e == high)), example)
    assert not truth(about(lambda e, _: e > low), example)
    found = replay(conjecture_of(about(lambda e, _: 2 * e < 1)), example)
    assert any(fact.text.endswith("= 14/27") for fact in found.facts)


def test_infinitely_many_medians_can_refute_but_never_confirm():
    @claim(space="l1", sample_size=2)
    def at_a_point(i: Instance):
        return expectation(i.P.average(lambda p: dist(p, i.Q.median) ** 2)) >= 2

    @claim(space="l1", sample_size=2)
    def optimal(i: Instance):
        return expectation(i.cost_p(i.Q.median)) <= i.opt_p

    with pytest.raises(Undecided):  # it holds at both ends of the tie, and fails between them
        truth(at_a_point, located("l1", [(0,), (2,)], P=[1, 1]))
    assert not truth(optimal, located("l1", [(0,), (2,)], P=[2, 1]))


def test_irrational_importances_and_too_many_samples():
    @claim(space="l2", sample_size=lambda m: m, importance=lambda i, p: i.cost_p(p))
    def near_one(i: Instance, m: Count, gap: Real):
        return abs(expectation(i.mass_q) - 1) < gap

    def example(m, gap):
        values = {"m": Fraction(m), "gap": Fraction(gap)}
        return located("l2", [(0, 0), (1, 1), (3, 0)], values, P=[1, 1, 2])

    assert truth(near_one, example(2, 1e-20))
    assert not truth(near_one, example(2, -1e-20))
    with pytest.raises(Undecided):
        truth(near_one, example(100, 1))


@pytest.mark.parametrize(("space", "order"), [("l1", 1), ("l2", 2)])
@pytest.mark.parametrize("seed", range(8))
def test_wasserstein_agrees_with_an_assignment(space, order, seed):
    rng = random.Random(seed)
    points, z = rng.sample(list(itertools.product(range(5), repeat=2)), 5), rng.randint(1, 3)
    P, Q = (rng.choices(points, k=6) for _ in "PQ")
    costs = [
        [sum(abs(a - b) ** order for a, b in zip(p, q, strict=True)) ** (z / order) for q in Q]
        for p in P
    ]
    best = sum(costs[a][b] for a, b in zip(*linear_sum_assignment(costs), strict=True)) / 6
    example = located(space, points, P=list(map(P.count, points)), Q=list(map(Q.count, points)))
    i = instance_of(example)
    assert float(example.world().value(wasserstein(i.P, i.Q, z).node, {})) == pytest.approx(best)
    assert holds(wasserstein(i.P, i.Q, z) == wasserstein(i.Q, i.P, z))


def test_only_an_example_of_the_claims_dimension_refutes_it():
    def free_in(space, dimension):
        @claim(space=space, dimension=dimension)
        def free(P: Points):
            return P.opt == 0

        return conjecture_of(free)

    plane = located("l1", [(0, 0), (1, 1)], P=[1, 1])
    assert not refutes(free_in("l1", 1), plane)
    assert placed(free_in("l1", 2), plane) is plane
    assert replay(free_in("l1", 3), plane).example.rows[1] == (1, 1, 0)
    hamming = space_named("hamming")
    some = Example.of_points(hamming, 2, hamming.points(2)[:2], {"P": [1, 1]})
    every = Example(hamming, hamming.listing(2)[0], {"P": [1, 1, 0, 0]})
    for example in (some, every):
        assert refutes(free_in("hamming", 2), example)
        assert not refutes(free_in("hamming", 3), example)


def test_a_mass_is_shown_and_replayed():
    @claim(sample_size=1, probability=0.5, importance=lambda i, p: i.cost_p(p))
    def light(i: Instance):
        return implies(i.opt_p > 0, i.mass_q <= 1)

    example = located("any", [[0, 1], [1, 0]], P=[2, 1], Q=[1, 0])
    assert not refutes(conjecture_of(light), example)
    data = replay(conjecture_of(light), replace(example, mass=Fraction(4, 3))).as_json()
    assert data["mass"] == "4/3"
    assert still_refutes(light, data)


@pytest.mark.parametrize("space", ["l1", "l2", "linf"])
@pytest.mark.parametrize("d", [1, 2])
def test_no_quantifier_is_confirmed_that_a_grid_refutes(space, d):
    rng, outcomes = random.Random(d), []
    grid = list(itertools.product(range(-1, 4), repeat=d))
    for _ in range(20):
        a, z, k = rng.choice([1, 2, 6]), rng.randint(1, 2), rng.randint(1, 2)
        left, right = rng.choice(_TERMS), rng.choice(_TERMS)

        @claim(space=space, sample_size=2, importance=rng.choice([None, lambda i, p: i.cost_p(p)]))
        def bound(i: Instance):
            slack = a * expectation(i.mass_q)  # noqa: B023
            return forall(lambda C: left(i, C, z) <= a * right(i, C, z) + slack, k=k)  # noqa: B023

        conjecture, example = conjecture_of(bound), located(space, rng.sample(grid, 3), P=[1, 2, 1])
        with suppress(Undecided):
            outcomes.append(example.world().decide(conjecture.closed, {}))
            world, node = example.world(), conjecture.body
            for center in (rng.sample(grid, k) for _ in range(10 * outcomes[-1])):
                assert world.truth(node.body, {node.variable: tuple(map(world.site, center))})
            assert (replay(conjecture, example) is None) == outcomes[-1]
    assert len(outcomes) >= 8
    assert set(outcomes) == {True, False}


_TERMS = (
    lambda i, C, z: i.P.cost(C, power=z),
    lambda i, C, z: i.P.average(lambda p: dist(p, C) ** z),
    lambda i, C, z: i.P.average(lambda p: dist(p, C) / (1 + i.P.cost(p))),
    lambda i, C, z: sqrt(i.P.cost(C, power=2)),
    lambda i, C, z: expectation(i.cost_q(C) ** z),
    lambda i, C, z: expectation(i.opt_q) + wasserstein(i.P, i.P),
    lambda i, C, z: i.P.cost(i.P.optimum(k=2, power=z), power=z),
)
