"""Stable Coresets, proof of Theorem 3.1, repaired."""

from fractions import Fraction

from coreset_theory import Formula, Instance, Real, claim, forall, implies, rcda


@claim(
    id="thm-3.1-step-repaired",
    source="Stable Coresets, proof of Theorem 3.1, repaired",
    expect="proved",
    repairs="thm-3.1-step-median",
    step_of="thm-3.1",
)
def thm_3_1_step_repaired(i: Instance, eps: Real, c: Real) -> Formula:
    """Under the theorem's hypotheses, cost(y, Q) ≤ (c + ε)·cost(y, P) for every center y.

    That is enough: the proof needs only the factor c(1 + ε), which is no smaller as c ≥ 1.
    """
    ranges = (0 < eps) & (eps <= Fraction(1, 5)) & (c >= 1)
    bounded = i.cost_q(i.median) <= c * i.cost_p(i.median)
    comparable = forall(lambda y: i.cost_q(y) <= (c + eps) * i.cost_p(y))
    return implies(ranges & bounded & rcda(i, eps), comparable)
