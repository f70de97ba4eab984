"""Stable Coresets, Theorem 1.4."""

from fractions import Fraction

from coreset_theory import Formula, Instance, Real, claim, implies, stable
from coreset_theory.definitions import sample_sizes


@claim(
    id="thm-1.4",
    source="Stable Coresets, Theorem 1.4",
    expect="proved",
    space="l1",
    sample_size=lambda p, eps: sample_sizes.for_stable(p.d, eps),
    probability=Fraction(4, 5),
)
def thm_1_4(i: Instance, eps: Real) -> Formula:
    """In ℓ1ᵈ, for 0 < ε ≤ 1/5, a uniform sample of 200 ln(60d)/ε² points is stable (ε/6, 4ε)
    with probability 4/5.
    """
    return implies((0 < eps) & (eps <= Fraction(1, 5)), stable(i, eps / 6, 4 * eps))
