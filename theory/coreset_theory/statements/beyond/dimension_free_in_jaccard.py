"""The dimension-free proof, step 6."""

from fractions import Fraction
from math import ceil

from coreset_theory import Formula, Instance, Real, claim, implies, stable


@claim(
    id="dimension-free-in-jaccard",
    source="The dimension-free proof, step 6",
    expect="proved",
    space="jaccard",
    sample_size=lambda eps: ceil(Fraction(13, 4) / eps**2),
    probability=Fraction(4, 5),
    step_of="thm-1.4-dimension-free",
)
def dimension_free_in_jaccard(i: Instance, eps: Real) -> Formula:
    """The dimension-free theorem, under Jaccard distance."""
    return implies((0 < eps) & (eps <= Fraction(1, 5)), stable(i, eps / 6, 4 * eps))
