"""Counterexamples end as small as a person would write them."""

from fractions import Fraction

from coreset_checks.instances.shrinking import smaller_ones
from coreset_theory import Center, Points, Real, claim, dist, exists, forall, implies
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.evaluation.counterexample import refutes
from coreset_theory.evaluation.example import Example
from coreset_theory.spaces import space_named


def some_point_is_optimal(P: Points):
    return exists(lambda p: P.cost(p) <= P.opt, among=P)


def smallest(function, example, **options):
    conjecture = conjecture_of(claim(space=example.space.name, **options)(function))
    steps = [example, *smaller_ones(conjecture, example)]
    assert all(refutes(conjecture, step) for step in steps)
    return steps[-1]


def in_coordinates(space, rows, counts, **parameters):
    exact = tuple(tuple(map(Fraction, row)) for row in rows)
    return Example(space_named(space), exact, {"P": counts}, parameters)


def test_three_voters_on_four_items_suffice():
    swaps = [(*range(a), a + 1, a, *range(a + 2, 6)) for a in range(5)]
    large = Example.of_points(space_named("kendall"), 6, swaps, {"P": [7, 8, 9, 8, 7]})
    small = smallest(some_point_is_optimal, large)
    assert (small.size, list(small.counts["P"])) == (4, [1, 1, 1])


def test_a_whole_listing_shrinks_to_its_voters():
    hamming = space_named("hamming")
    rows, labels = hamming.listing(4)
    counts = [3 if index in (1, 2, 4, 8) else 0 for index in range(16)]
    small = smallest(some_point_is_optimal, Example(hamming, rows, {"P": counts}, {}, labels))
    assert (small.size, list(small.counts["P"])) == (3, [1, 1, 1])


def test_coordinates_become_few_and_small():
    rows = [(103, 7, 5), (211, 13, 5), (148, 95, 6), (150, 40, 90)]
    small = smallest(some_point_is_optimal, in_coordinates("l2", rows, [31, 29, 30, 2]))
    assert list(small.counts["P"]) == [1, 1, 1]
    assert len(small.rows[0]) == 2
    assert {x for row in small.rows for x in row} <= {-1, 0, 1}


def test_a_far_point_comes_near():
    large = in_coordinates("l2", [(0,), (1,), (5000,)], [1, 1, 1])
    small = smallest(some_point_is_optimal, large, k=2, power=2)
    assert sorted(small.rows) == [(-1,), (0,), (1,)]


def test_a_length_shrinks_with_the_points():
    def ball_is_narrow(P: Points, c: Center, r: Real):
        inside = forall(lambda p: dist(p, c) <= r, among=P)
        return implies(inside, forall(lambda p, q: dist(p, q) <= 1.9 * r, among=P))

    large = in_coordinates("l1", [(0, 0), (700, 300)], [4, 9], r=Fraction(501))
    small = smallest(ball_is_narrow, large)
    assert max(abs(x) for row in small.rows for x in row) == 1
    assert small.parameters["r"] <= 1
