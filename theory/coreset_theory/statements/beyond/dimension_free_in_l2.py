"""The dimension-free proof, step 6."""

from fractions import Fraction
from math import ceil

from coreset_theory import Formula, Instance, Real, claim, implies, stable


@claim(
    id="dimension-free-in-l2",
    source="The dimension-free proof, step 6",
    expect="proved",
    space="l2",
    sample_size=lambda eps: ceil(Fraction(13, 4) / eps**2),
    probability=Fraction(4, 5),
    step_of="thm-1.4-dimension-free",
)
def dimension_free_in_l2(i: Instance, eps: Real) -> Formula:
    """The dimension-free theorem, in Euclidean space."""
    return implies((0 < eps) & (eps <= Fraction(1, 5)), stable(i, eps / 6, 4 * eps))
