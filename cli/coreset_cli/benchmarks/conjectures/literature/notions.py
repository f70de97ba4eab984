"""Conditions that several topics use."""

from fractions import Fraction

from coreset_theory import Center, Formula, Points, Real, dist, exists, forall

Number = Real | Fraction | float


def in_range(eps: Real, top: Number = 1) -> Formula:
    """0 < ε ≤ top."""
    return (0 < eps) & (eps <= top)


def in_ball(P: Points, center: Center, radius: Number) -> Formula:
    """Every point of P is within the radius of the center."""
    return forall(lambda p: dist(p, center) <= radius, among=P)


def diameter_at_most(P: Points, D: Real) -> Formula:
    """No two points of P are more than D apart."""
    return forall(lambda p, q: dist(p, q) <= D, among=P)


def covered(P: Points, Q: Points, d: Real) -> Formula:
    """Every point of P is within d of a point of Q."""
    return forall(lambda p: exists(lambda q: dist(p, q) <= d, among=Q), among=P)


def data_point_within(P: Points, factor: Number) -> Formula:
    """Some center made of points of P is within this factor of optimal."""
    return exists(lambda p: P.cost(p) <= factor * P.opt, among=P)


def centroid_lemma(P: Points) -> Formula:
    """A center costs opt, and its squared distance from the optimal center."""
    return forall(lambda x: P.cost(x) == P.opt + dist(x, P.median) ** 2)
