"""Stable Coresets, Theorem 5.5."""

from fractions import Fraction

from coreset_theory import Formula, Instance, Real, claim, implies, strong
from coreset_theory.definitions import sample_sizes


@claim(
    id="thm-5.5",
    source="Stable Coresets, Theorem 5.5",
    expect="proved",
    space="l1",
    sample_size=lambda p, eps: sample_sizes.for_strong(p.d, eps, p.dispersion),
    probability=Fraction(3, 4),
)
def thm_5_5(i: Instance, eps: Real) -> Formula:
    """In ℓ1ᵈ, for 0 < ε < 1/5, a uniform sample of max(800 ln(16d), 2(2C + 1)² ln 16)/ε² points
    of a C-dispersed set is a strong ε-coreset with probability 3/4.
    """
    return implies((0 < eps) & (eps < Fraction(1, 5)), strong(i, eps))
