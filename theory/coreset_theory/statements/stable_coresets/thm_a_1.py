"""Stable Coresets, Theorem A.1 (Indyk)."""

from coreset_theory import Center, Formula, Instance, Real, claim, implies, log


@claim(
    id="thm-a.1",
    source="Stable Coresets, Theorem A.1 (Indyk)",
    expect="proved",
    sample_size=lambda eps, delta: 64 * log(1 / delta) / eps**2,
    probability=lambda delta: 1 - delta,
)
def thm_a_1(i: Instance, a: Center, b: Center, eps: Real, delta: Real) -> Formula:
    """For 0 < ε < 1, if cost(a, P) > (1 + ε)·cost(b, P), then a uniform sample of m points has
    cost(a, Q) > cost(b, Q) with probability 1 − exp(−ε²m/64).

    It is stated with δ = exp(−ε²m/64), which reaches every m as δ ranges over (0, 1).
    """
    ranges = (0 < eps) & (eps < 1) & (0 < delta) & (delta < 1)
    return implies(ranges & (i.cost_p(a) > (1 + eps) * i.cost_p(b)), i.cost_q(a) > i.cost_q(b))
