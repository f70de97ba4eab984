"""Stable Coresets, Theorem 5.5, without its hypothesis."""

from fractions import Fraction

from coreset_theory import Formula, Instance, Real, claim, implies, strong
from coreset_theory.definitions import sample_sizes


@claim(
    id="thm-5.5-without-dispersion",
    source="Stable Coresets, Theorem 5.5, without its hypothesis",
    expect="refuted",
    space="l1",
    sample_size=lambda p, eps: sample_sizes.for_strong(p.d, eps, Fraction(1)),
    probability=Fraction(3, 4),
)
def thm_5_5_without_dispersion(i: Instance, eps: Real) -> Formula:
    """The same at the size for C = 1, whatever the dispersion of P is."""
    return implies((0 < eps) & (eps < Fraction(1, 5)), strong(i, eps))
