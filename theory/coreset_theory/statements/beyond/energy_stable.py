"""The dimension-free proof, step 4."""

from fractions import Fraction

from coreset_theory import Formula, claim, stable
from coreset_theory.roots import root_below
from coreset_theory.statements.beyond.energy import SMALL_PAIRS, Sample, small_instance


@claim(
    id="energy-stable",
    source="The dimension-free proof, step 4",
    expect="holds-in-scope",
    over=SMALL_PAIRS,
)
def energy_stable(P: Sample, Q: Sample) -> Formula:
    """In ℓ1, Q is stable (ε, η) with 1 + η = ρ²(1 + ε·max(1, W)), checked at ε = 0 and 1/5.

    The root is rounded down, which only makes the check harder.
    """
    i, e = small_instance(P, Q)
    rho = 1 + e.sigma_squared / 2 + root_below(e.sigma_squared * (1 + e.sigma_squared / 4))
    eps = Fraction(1, 5)
    return stable(i, 0, rho**2 - 1) & stable(i, eps, rho**2 * (1 + eps * max(Fraction(1), e.w)) - 1)
