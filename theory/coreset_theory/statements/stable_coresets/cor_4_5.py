"""Stable Coresets, Corollary 4.5."""

from coreset_theory import Formula, Instance, Real, approximation, claim, implies
from coreset_theory.definitions import sample_sizes


@claim(
    id="cor-4.5",
    source="Stable Coresets, Corollary 4.5",
    expect="proved",
    space="l1",
    sample_size=lambda p, eps, delta: sample_sizes.for_approximation(p.d, eps, delta),
    probability=lambda delta: 1 - delta,
)
def cor_4_5(i: Instance, eps: Real, delta: Real) -> Formula:
    """In ℓ1ᵈ, for 0 < ε, δ < 1, a uniform sample of ln(2d/δ)/(2ε²) points is an ε-approximation
    with probability 1 − δ.
    """
    ranges = (0 < eps) & (eps < 1) & (0 < delta) & (delta < 1)
    return implies(ranges, approximation(i, eps))
