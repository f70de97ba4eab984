"""Counterexamples from the literature replay, read well, and stop working when they are changed."""

import itertools
import json
import random
from fractions import Fraction

import pytest

from coreset_theory import (
    Center,
    InputError,
    Instance,
    Points,
    Real,
    claim,
    dist,
    exists,
    forall,
    implies,
    strong,
    weak,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.evaluation.counterexample import refutes, replay, still_refutes
from coreset_theory.evaluation.example import Example
from coreset_theory.logic import tree
from coreset_theory.logic.notation import TEXT
from coreset_theory.spaces import space_named

TRIANGLE = [(0, 0), (3, 0), (0, 4)]


def data_point(P: Points, c: Real):
    return exists(lambda p: P.cost(p) <= c * P.opt, among=P)


def jung(P: Points, c: Real):
    narrow = forall(lambda p, q: dist(p, q) <= 6, among=P)
    return implies(narrow, exists(lambda x: forall(lambda p: dist(p, x) <= c, among=P)))


def centroid(P: Points, c: Real):
    return forall(lambda x: P.cost(x) <= P.opt + c * dist(x, P.median) ** 2)


def median_is_near(P: Points, c: Real):
    return forall(lambda p: dist(p, P.median) <= c, among=P)


def optima_are_close(P: Points, x: Center, c: Real):
    return implies(P.cost(x) <= P.opt, dist(x, P.median) <= c)


def strong_is_weak(i: Instance, c: Real):
    return implies(strong(i, Fraction(1, 2)), weak(i, 0, c))


def weak_is_strong(i: Instance, c: Real):
    return implies(weak(i, 0, 2), strong(i, c))


def example(statement, rows, counts, c):
    exact = tuple(tuple(map(Fraction, row)) for row in rows)
    counts = counts or {"P": [1] * len(rows)}
    return Example(statement.space, exact, counts, {"c": Fraction(c)})


SIMPLEX = [[int(a == b) for a in range(25)] for b in range(25)]
REWEIGHTED = [(0, 0), (10, 1), (25, 0)], {"P": [10, 100, 10], "Q": [15, 100, 5]}


@pytest.mark.parametrize(
    ("function", "space", "k", "power", "rows", "counts", "false", "true"),
    [
        (data_point, "l2", 1, 1, TRIANGLE, None, "1.034", "1.035"),
        (data_point, "l2", 1, 1, SIMPLEX, None, "1.385", "1.386"),
        (data_point, "l2", 2, 2, [(0,), (1,), (10,)], None, "1.999", 2),
        (data_point, "linf", 4, 3, [(0, 0), (2, 1), (9, 0), (0, 9), (9, 9)], None, "3.999", 4),
        (jung, "l2", 1, 1, [(3, 0), (-3, 0), (0, 4)], None, "3.124", "25/8"),
        (centroid, "l1", 1, 2, [(-1, 0), (1, 0)], None, 1, 10**9),
        (median_is_near, "l2", 1, 1, TRIANGLE, None, "3.388", "3.389"),
        (median_is_near, "l1", 1, 3, [(0, 0), (3, 1), (1, 7)], None, "4.68", "4.69"),
        (optima_are_close, "l1", 1, 2, [(0, 0), (1, 1)], None, 0, 2),
        (strong_is_weak, "l2", 2, 2, *REWEIGHTED, 1, 2),
        (weak_is_strong, "l2", 2, 2, *REWEIGHTED, "0.499", "1/2"),
    ],
)
def test_replays_only_what_is_false(function, space, k, power, rows, counts, false, true):
    statement = claim(space=space, k=k, power=power)(function)
    found = replay(conjecture_of(statement), example(statement, rows, counts, false))
    assert still_refutes(statement, json.loads(json.dumps(found.as_json())))
    assert not refutes(conjecture_of(statement), example(statement, rows, counts, true))


def test_the_explanation_has_roots_bounds_and_centers():
    statement = claim(space="l2")(data_point)
    square = example(statement, [(0, 0), (0, 1), (1, 0), (1, 1)], None, 1)
    lines = replay(conjecture_of(statement), square).as_json()["explanation"]
    assert "cost(p, P) = (2 + √2)/4  >  √2/2 = c·opt(P)" in lines
    assert lines[-1] == "opt(P) = √2/2, attained at (1/2, 1/2)"
    found = replay(conjecture_of(statement), example(statement, TRIANGLE, None, 1))
    assert found.facts[-1].text == "opt(P) ∈ [2.2554, 2.2555], attained at ≈(0.75118, 0.69579)"


def test_the_explanation_says_why_a_hypothesis_holds():
    statement = claim(space="l2", k=2, power=2)(strong_is_weak)
    found = replay(conjecture_of(statement), example(statement, *REWEIGHTED, 1))
    assert found.facts[0].text.startswith("strong(P, Q, 1/2) holds: the weights of each")


def test_five_rankings_of_six_items():
    statement = claim(space="kendall")(data_point)
    conjecture = conjecture_of(statement)
    voters = [(*range(a), a + 1, a, *range(a + 2, 6)) for a in range(5)]
    five = Example.of_points(statement.space, 6, voters, {"P": [1] * 5}, {"c": Fraction(3, 2)})
    found = replay(conjecture, five)
    assert found.facts[-1].text == "opt(P) = 1, attained at a>b>c>d>e>f"
    assert found.setting(TEXT)[0].startswith("P = {b>a>c>d>e>f, ")
    assert still_refutes(statement, json.loads(json.dumps(found.as_json())))
    assert five.keeping([4, 0]).members == (voters[4], voters[0])
    assert not refutes(conjecture, five.keeping(range(4)))
    with pytest.raises(InputError, match="not a point of kendall"):
        Example.of_points(statement.space, 6, [(0, 0, 1, 2, 3, 4)], {"P": [1]})


@pytest.mark.parametrize("name", ["kendall", "jaccard", "tree"])
def test_a_few_members_agree_with_the_whole_matrix(name):
    rng, space, size = random.Random(0), space_named(name), 7 if name == "tree" else 3
    members, (rows, labels), outcomes = space.points(size), space.listing(size), set()
    for k, power, _ in itertools.product((1, 2), (1, 2), range(5)):
        chosen = rng.sample(range(len(members)), 4)
        few = {name: [rng.randint(1, 5) for _ in chosen] for name in "PQ"}
        every = {
            name: [c[chosen.index(a)] if a in chosen else 0 for a in range(len(members))]
            for name, c in few.items()
        }
        values = {"c": Fraction(rng.randint(1, 8), 8)}
        small = Example.of_points(space, size, [members[a] for a in chosen], few, values)
        large = Example(space, rows, every, values, labels)
        opts = {e.world(k, power).opt(tree.Set("P"), ()) for e in (small, large)}
        conjecture = conjecture_of(claim(space=name, k=k, power=power)(weak_is_strong))
        assert len(opts) == 1
        assert refutes(conjecture, small) == refutes(conjecture, large)
        outcomes.add(refutes(conjecture, small))
    assert outcomes == {True, False}
