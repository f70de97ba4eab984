"""Rings, balls and k-center."""

from fractions import Fraction

from coreset_cli.benchmarks.conjectures.literature.notions import (
    covered,
    diameter_at_most,
    in_ball,
    in_range,
)
from coreset_theory import (
    Center,
    Formula,
    Instance,
    Points,
    Real,
    claim,
    dist,
    exists,
    forall,
    implies,
    minimum,
    mix,
    strong,
)


def _farthest_first(
    P: Points, a: Center, b: Center, x: Center, y: Center, r: Real, factor: float
) -> Formula:
    """If b is farthest from a, and x and y cover P within r, a and b do within factor·r."""

    def cover(u: Center, v: Center, radius: Real) -> Formula:
        return forall(lambda p: minimum(dist(p, u), dist(p, v)) <= radius, among=P)

    chosen = P.support.contains(a) & P.support.contains(b) & in_ball(P, a, dist(a, b))
    return implies(chosen & cover(x, y, r), cover(a, b, factor * r))


@claim
def ring_4r(i: Instance, c: Center, x: Center, r: Real) -> Formula:
    """The ring has diameter 4r."""
    given = forall(lambda p: (r <= dist(p, c)) & (dist(p, c) <= 2 * r), among=i.P)
    return implies(given, abs(i.cost_q(x) - i.cost_p(x)) <= 4 * r)


@claim
def ring_3r(i: Instance, c: Center, x: Center, r: Real) -> Formula:
    """P = {-2r × 9, 2r}, Q = {2r}."""
    given = forall(lambda p: (r <= dist(p, c)) & (dist(p, c) <= 2 * r), among=i.P)
    return implies(given, abs(i.cost_q(x) - i.cost_p(x)) <= 3 * r)


@claim
def ring_outer_mass(A: Points, B: Points, c: Center, t: Real, R: Real) -> Formula:
    """Markov; the mass beyond R is at most cost/R."""
    return implies(forall(lambda p: dist(p, c) >= R, among=A), t * R <= mix(A, B, t).cost(c))


@claim
def ring_far_center(i: Instance, c: Center, x: Center, r: Real, eps: Real) -> Formula:
    """Both costs are d(c,x) ± r."""
    given = in_range(eps, Fraction(1, 2)) & in_ball(i.P, c, r) & (eps * dist(c, x) >= r)
    return implies(given, abs(i.cost_q(x) - i.cost_p(x)) <= 4 * eps * i.cost_p(x))


@claim
def center_net(i: Instance, x: Center, r: Real, d: Real) -> Formula:
    """Triangle inequality through the net point."""
    return implies(covered(i.P, i.Q, d) & in_ball(i.Q, x, r), in_ball(i.P, x, r + d))


@claim
def center_from_strong(i: Instance, x: Center, r: Real) -> Formula:
    """A rare point is dropped."""
    return implies(strong(i, Fraction(1, 10)) & in_ball(i.Q, x, r), in_ball(i.P, x, 2 * r))


@claim
def gonzalez_2(P: Points, a: Center, b: Center, x: Center, y: Center, r: Real) -> Formula:
    """Pigeonhole (k = 2, spelled out by hand)."""
    return _farthest_first(P, a, b, x, y, r, 2)


@claim
def gonzalez_19(P: Points, a: Center, b: Center, x: Center, y: Center, r: Real) -> Formula:
    """P = {0, 2, 10}, centers 1 and 10."""
    return _farthest_first(P, a, b, x, y, r, 1.9)


@claim(space="l1")
def radius_half_diameter_l1(P: Points, r: Real) -> Formula:
    """000, 110, 101, 011 have diameter 2 and radius 3/2."""
    return implies(diameter_at_most(P, 2 * r), exists(lambda c: in_ball(P, c, r)))


@claim(space="l2")
def radius_half_diameter_l2(P: Points, r: Real) -> Formula:
    """Jung; (±3,0),(0,4) have diameter 6 and radius 25/8."""
    return implies(diameter_at_most(P, 2 * r), exists(lambda c: in_ball(P, c, r)))


@claim
def ball_bounds_cost(P: Points, c: Center, r: Real) -> Formula:
    """An average is at most the maximum."""
    return implies(in_ball(P, c, r), P.cost(c) <= r)


TRUE = [ring_4r, ring_outer_mass, ring_far_center, center_net, gonzalez_2, ball_bounds_cost]
FALSE = [ring_3r, center_from_strong, gonzalez_19, radius_half_diameter_l1, radius_half_diameter_l2]
