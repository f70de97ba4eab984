"""Sample sizes that tail bounds give, and near misses."""

from fractions import Fraction
from math import ceil, log

from coreset_cli.benchmarks.conjectures.literature.notions import in_range
from coreset_theory import (
    Center,
    Formula,
    Instance,
    Real,
    approximation,
    claim,
    dist,
    exists,
    implies,
    weak,
)


def _within_diameter(i: Instance, x: Center, eps: Real) -> Formula:
    """The two costs of x differ by at most ε times the diameter of P."""
    return exists(lambda p, q: abs(i.cost_q(x) - i.cost_p(x)) <= eps * dist(p, q), among=i.P)


@claim(sample_size=lambda eps: ceil(log(20) / (2 * eps * eps)), probability=Fraction(9, 10))
def hoeffding_ring(i: Instance, x: Center, eps: Real) -> Formula:
    """Hoeffding; d(., x) ranges over at most the diameter."""
    return implies(in_range(eps, Fraction(1, 2)), _within_diameter(i, x, eps))


@claim(sample_size=lambda eps: ceil(1 / eps), probability=Fraction(9, 10))
def hoeffding_linear(i: Instance, x: Center, eps: Real) -> Formula:
    """Two even points need 1/ε²."""
    return implies(in_range(eps, Fraction(1, 2)), _within_diameter(i, x, eps))


@claim(sample_size=lambda eps: ceil(100 / eps**2), probability=Fraction(1, 2))
def lower_tail(i: Instance, x: Center, eps: Real) -> Formula:
    """A rare point carries all the cost."""
    return implies(in_range(eps, Fraction(1, 2)), i.cost_q(x) >= (1 - eps) * i.cost_p(x))


@claim(k=2, space="l1", sample_size=lambda eps: ceil(100 / eps**2), probability=Fraction(2, 3))
def uniform_weak_2median(i: Instance, eps: Real) -> Formula:
    """A rare far cluster is missed."""
    return implies(in_range(eps, Fraction(1, 2)), weak(i, 0, eps))


@claim(sample_size=lambda eps: ceil(200 / eps), probability=Fraction(9, 10))
def hoeffding_linear_big_constant(i: Instance, x: Center, eps: Real) -> Formula:
    """Two even points at ε = 1/1000: the deviation ε is 0.9 standard deviations."""
    return implies(in_range(eps, Fraction(1, 2)), _within_diameter(i, x, eps))


@claim(space="l1", sample_size=lambda eps: ceil(2 / eps**2), probability=Fraction(9, 10))
def dkw_no_union_bound(i: Instance, eps: Real) -> Formula:
    """The hypercube needs log d: at ε = 1/4 and m = 32, each axis fails one time in 500."""
    return implies(in_range(eps, Fraction(1, 2)), approximation(i, eps))


TRUE = [hoeffding_ring]
FALSE = [
    hoeffding_linear,
    lower_tail,
    uniform_weak_2median,
    hoeffding_linear_big_constant,
    dkw_no_union_bound,
]
