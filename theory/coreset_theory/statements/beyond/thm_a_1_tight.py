"""Beyond the paper, a better constant in Indyk's theorem."""

from coreset_theory import Center, Formula, Instance, Real, claim, implies, log


@claim(
    id="thm-a.1-tight",
    source="Beyond the paper, a better constant in Indyk's theorem",
    expect="proved",
    sample_size=lambda eps, delta: 18 * log(1 / delta) / eps**2,
    probability=lambda delta: 1 - delta,
)
def thm_a_1_tight(i: Instance, a: Center, b: Center, eps: Real, delta: Real) -> Formula:
    """Theorem A.1 with 18 for 64: the sample keeps the order of a and b with probability
    1 − exp(−ε²m/18).
    """
    ranges = (0 < eps) & (eps < 1) & (0 < delta) & (delta < 1)
    return implies(ranges & (i.cost_p(a) > (1 + eps) * i.cost_p(b)), i.cost_q(a) > i.cost_q(b))
