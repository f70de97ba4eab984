"""Beyond the paper, the need for negative type."""

from fractions import Fraction
from math import ceil

from coreset_theory import Formula, Instance, Real, claim, implies, stable


@claim(
    id="dimension-free-in-linf",
    source="Beyond the paper, the need for negative type",
    expect="refuted",
    space="linf",
    sample_size=lambda eps: ceil(Fraction(13, 4) / eps**2),
    probability=Fraction(4, 5),
)
def dimension_free_in_linf(i: Instance, eps: Real) -> Formula:
    """The dimension-free theorem in ℓ∞, which is not of negative type."""
    return implies((0 < eps) & (eps <= Fraction(1, 5)), stable(i, eps / 6, 4 * eps))
