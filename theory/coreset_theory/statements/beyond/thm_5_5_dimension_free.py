"""The dimension-free proof, step 7."""

from fractions import Fraction
from math import ceil

from coreset_theory import Formula, Instance, Real, claim, implies, strong


@claim(
    id="thm-5.5-dimension-free",
    source="The dimension-free proof, step 7",
    expect="proved",
    space="l1",
    sample_size=lambda p, eps: ceil(8 * p.dispersion / eps**2),
    probability=Fraction(3, 4),
)
def thm_5_5_dimension_free(i: Instance, eps: Real) -> Formula:
    """In ℓ1, for 0 < ε < 1/5, a uniform sample of ⌈8C/ε²⌉ points of a C-dispersed set is a
    strong ε-coreset with probability 3/4.
    """
    return implies((0 < eps) & (eps < Fraction(1, 5)), strong(i, eps))
