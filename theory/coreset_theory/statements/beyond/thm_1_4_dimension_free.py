"""The dimension-free proof, step 6."""

from fractions import Fraction
from math import ceil

from coreset_theory import Formula, Instance, Real, claim, implies, stable


@claim(
    id="thm-1.4-dimension-free",
    source="The dimension-free proof, step 6",
    expect="proved",
    space="l1",
    sample_size=lambda eps: ceil(Fraction(13, 4) / eps**2),
    probability=Fraction(4, 5),
)
def thm_1_4_dimension_free(i: Instance, eps: Real) -> Formula:
    """In a metric of negative type, for 0 < ε ≤ 1/5, a uniform sample of ⌈3.25/ε²⌉ points is
    stable (ε/6, 4ε) with probability 4/5. This row is about ℓ1; its steps are about other metrics.
    """
    return implies((0 < eps) & (eps <= Fraction(1, 5)), stable(i, eps / 6, 4 * eps))
