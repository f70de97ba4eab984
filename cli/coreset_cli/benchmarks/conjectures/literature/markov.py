"""Samples of a few points, and Markov's inequality."""

from fractions import Fraction
from math import ceil

from coreset_cli.benchmarks.conjectures.literature.notions import in_range
from coreset_theory import Formula, Instance, Real, claim, implies


@claim(space="l2", power=2, sample_size=lambda eps: ceil(4 / eps), probability=Fraction(3, 4))
def inaba(i: Instance, eps: Real) -> Formula:
    """E|mean Q - mean P|² = opt/m, and Markov."""
    return implies(in_range(eps), i.cost_p(i.Q.median) <= (1 + eps) * i.opt_p)


@claim(space="l2", power=2, sample_size=lambda eps: ceil(1 / eps), probability=Fraction(9, 10))
def inaba_no_delta(i: Instance, eps: Real) -> Formula:
    """Two even points, small ε: failure tends to P(Z² > 1) = 0.32."""
    return implies(in_range(eps), i.cost_p(i.Q.median) <= (1 + eps) * i.opt_p)


@claim(sample_size=5, probability=Fraction(3, 4))
def markov_4(i: Instance) -> Formula:
    """Markov."""
    return i.cost_q(i.median) <= 4 * i.opt_p


@claim(sample_size=1, probability=Fraction(4, 5))
def markov_4_wrong(i: Instance) -> Formula:
    """P = {a × 7, b × 2} fails with probability 2/9 > 1/5."""
    return i.cost_q(i.median) <= 4 * i.opt_p


@claim(sample_size=1, probability=Fraction(1, 2))
def random_point_3(i: Instance) -> Formula:
    """cost(p) ≤ opt + d(p,μ), and Markov."""
    return i.cost_p(i.Q.median) <= 3 * i.opt_p


@claim(sample_size=1, probability=Fraction(3, 4))
def random_point_2(i: Instance) -> Formula:
    """P = {a × 5, b × 2}: b is a 5/2-approximation, with probability 2/7 > 1/4."""
    return i.cost_p(i.Q.median) <= 2 * i.opt_p


@claim(space="l2", power=2, sample_size=lambda eps: ceil(1 / eps), probability=Fraction(1, 2))
def inaba_half(i: Instance, eps: Real) -> Formula:
    """ε = 1, m = 1, P = {-1,0,1} fails with probability 2/3."""
    return implies(in_range(eps), i.cost_p(i.Q.median) <= (1 + eps) * i.opt_p)


@claim(sample_size=1, probability=Fraction(11, 20))
def markov_2_wrong(i: Instance) -> Formula:
    """P = {a × 6, b × 5} fails with probability 5/11 > 9/20."""
    return i.cost_q(i.median) <= 2 * i.opt_p


@claim(sample_size=1, probability=Fraction(19, 20))
def markov_19_wrong(i: Instance) -> Formula:
    """Off by one; P = {a × 37, b × 2} fails with probability 2/39 > 1/20."""
    return i.cost_q(i.median) <= 19 * i.opt_p


@claim(sample_size=1, probability=Fraction(9, 10))
def markov_8_wrong(i: Instance) -> Formula:
    """P = {a × 8, b} fails with probability 1/9 > 1/10."""
    return i.cost_q(i.median) <= 8 * i.opt_p


TRUE = [inaba, markov_4, random_point_3]
FALSE = [
    inaba_no_delta,
    markov_4_wrong,
    random_point_2,
    inaba_half,
    markov_2_wrong,
    markov_19_wrong,
    markov_8_wrong,
]
