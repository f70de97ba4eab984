"""Coresets with an offset, an additive error, or another total weight."""

from fractions import Fraction

from coreset_cli.benchmarks.conjectures.literature.notions import in_range
from coreset_theory import (
    Center,
    Formula,
    Instance,
    Points,
    Real,
    claim,
    forall,
    implies,
    pair,
    stable,
    strong,
)


def _with_offset(i: Instance, eps: Real, D: Real) -> Formula:
    return forall(lambda x: abs(i.cost_q(x) + D - i.cost_p(x)) <= eps * i.cost_p(x))


def _lightweight(i: Instance, eps: Real, m: Center) -> Formula:
    return forall(lambda x: abs(i.cost_q(x) - i.cost_p(x)) <= eps / 2 * (i.cost_p(x) + i.cost_p(m)))


def _scaled(i: Instance, eps: Real, w: Real) -> Formula:
    return forall(lambda x: abs(w * i.cost_q(x) - i.cost_p(x)) <= eps * i.cost_p(x))


@claim(k=2, power=2)
def offset_is_stable(i: Instance, eps: Real, D: Real) -> Formula:
    """D ≥ 0 keeps G(x)+D ≤ (1+ε)(G(y)+D); (1+ε)²/(1-ε) ≤ 1+4ε."""
    given = in_range(eps, Fraction(1, 5)) & (D >= 0) & _with_offset(i, eps, D)
    return implies(given, stable(i, eps, 4 * eps))


@claim
def offset_any_sign(P: Points, Q: Points, eps: Real, D: Real) -> Formula:
    """Q = P hung on long pendant edges; D ≪ 0 makes all of P's points near-optimal for Q."""
    given = in_range(eps, Fraction(1, 5)) & forall(
        lambda x: abs(Q.cost(x) + D - P.cost(x)) <= eps * P.cost(x), among=P
    )
    return implies(given, stable(pair(P, Q).restrict(P), eps, 4 * eps))


@claim(k=2, power=2)
def lightweight_4e(i: Instance, m: Center, eps: Real) -> Formula:
    """Bachem-Lucic-Krause theorem; any center m stands for the 1-mean, since opt ≤ cost(m)."""
    given = in_range(eps) & _lightweight(i, eps, m)
    return implies(given, i.cost_p(i.Q.median) <= i.opt_p + 4 * eps * i.cost_p(m))


@claim
def lightweight_1e(i: Instance, eps: Real) -> Formula:
    """Two points, P = (1/2+d, 1/2-d), Q even: the loss is about 2ε."""
    given = in_range(eps) & _lightweight(i, eps, i.median)
    return implies(given, i.cost_p(i.Q.median) <= (1 + eps) * i.opt_p)


@claim(k=2, power=2)
def lightweight_is_strong(i: Instance, m: Center, eps: Real) -> Formula:
    """The additive term swamps a small cost."""
    return implies(in_range(eps, Fraction(1, 10)) & _lightweight(i, eps, m), strong(i, 5 * eps))


@claim(space="l1")
def weight_sum_l1(i: Instance, eps: Real, w: Real) -> Formula:
    """Send the center to infinity."""
    return implies(in_range(eps) & _scaled(i, eps, w), abs(w - 1) <= eps)


@claim
def weight_sum_metric(i: Instance, eps: Real, w: Real) -> Formula:
    """No center is far in a 3-leaf star; shift a little mass from the leaves to the hub and w can
    exceed 1+ε.
    """
    given = in_range(eps, Fraction(1, 2)) & (i.opt_p > 0) & _scaled(i, eps, w)
    return implies(given, abs(w - 1) <= eps)


@claim(space="l1")
def weight_normalise(i: Instance, eps: Real, w: Real) -> Formula:
    """P = (.9,.1), Q = (.91,.09), w = 1.05, ε = .08."""
    return implies(in_range(eps, Fraction(1, 2)) & _scaled(i, eps, w), strong(i, eps))


TRUE = [offset_is_stable, lightweight_4e, weight_sum_l1]
FALSE = [
    offset_any_sign,
    lightweight_1e,
    lightweight_is_strong,
    weight_sum_metric,
    weight_normalise,
]
