"""What sets ℓ1 apart: quantiles, medians of three points, and negative type."""

from fractions import Fraction

from coreset_cli.benchmarks.conjectures.literature.notions import diameter_at_most, in_range
from coreset_theory import (
    Center,
    Formula,
    Instance,
    Points,
    Real,
    approximation,
    claim,
    dist,
    exists,
    forall,
    implies,
)


def _energy(P: Points, Q: Points) -> Real:
    return 2 * P.mean_distance(Q) - P.mean_distance(P) - Q.mean_distance(Q)


def _triples_have_medians(P: Points) -> Formula:
    def has_median(a: Center, b: Center, c: Center) -> Formula:
        perimeter = dist(a, b) + dist(b, c) + dist(a, c)
        return exists(lambda m: 2 * (dist(a, m) + dist(b, m) + dist(c, m)) <= perimeter)

    return forall(has_median, among=P)


@claim(space="l1")
def kolmogorov_median(i: Instance, eps: Real) -> Formula:
    """Per coordinate, Q's median is a (1/2 ± ε)-quantile of P."""
    given = in_range(eps, Fraction(1, 4)) & approximation(i, eps)
    return implies(given, (1 - 2 * eps) * i.cost_p(i.Q.median) <= (1 + 2 * eps) * i.opt_p)


@claim(space="l1")
def kolmogorov_median_2e(i: Instance, eps: Real) -> Formula:
    """P = (1/2+ε, 1/2-ε), Q even."""
    given = in_range(eps, Fraction(1, 4)) & approximation(i, eps)
    return implies(given, i.cost_p(i.Q.median) <= (1 + 2 * eps) * i.opt_p)


@claim(space="l1")
def kolmogorov_diameter(i: Instance, x: Center, eps: Real, D: Real) -> Formula:
    """True only on the line; P = {0, e1, -e1, e2}, Q = {0}: 3/4 > (1/4)*2."""
    given = in_range(eps) & approximation(i, eps) & diameter_at_most(i.P, D)
    return implies(given, abs(i.cost_q(x) - i.cost_p(x)) <= eps * D)


@claim(space="l1")
def l1_median_space(P: Points) -> Formula:
    """The coordinatewise median of three points lies between each two."""
    return _triples_have_medians(P)


@claim(space="l2")
def l2_median_space(P: Points) -> Formula:
    """A 3-4-5 triangle has no point between each two corners."""
    return _triples_have_medians(P)


@claim(space="l1")
def energy_l1(P: Points, Q: Points) -> Formula:
    """ℓ1 is of negative type."""
    return _energy(P, Q) >= 0


@claim
def energy_metric(P: Points, Q: Points) -> Formula:
    """The two sides of K_{2,3}: 2 - 1 - 4/3 < 0."""
    return _energy(P, Q) >= 0


@claim(space="linf")
def energy_linf(P: Points, Q: Points) -> Formula:
    """K_{2,3} embeds in ℓ∞."""
    return _energy(P, Q) >= 0


@claim
def energy_half(P: Points, Q: Points) -> Formula:
    """d(p,p') ≤ d(p,q) + d(q,p'), averaged."""
    return P.mean_distance(P) <= 2 * P.mean_distance(Q)


@claim(space="l1")
def ptolemy_l1(P: Points, a: Center, b: Center, c: Center, d: Center) -> Formula:
    """The unit square: 4 > 1 + 1."""
    return dist(a, c) * dist(b, d) <= dist(a, b) * dist(c, d) + dist(a, d) * dist(b, c)


TRUE = [kolmogorov_median, l1_median_space, energy_l1, energy_half]
FALSE = [
    kolmogorov_median_2e,
    kolmogorov_diameter,
    l2_median_space,
    energy_metric,
    energy_linf,
    ptolemy_l1,
]
