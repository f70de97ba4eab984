"""Beyond the paper, the limit of larger samples."""

from fractions import Fraction

from coreset_theory import Formula, Instance, claim, stable


@claim(
    id="stability-boosts",
    source="Beyond the paper, the limit of larger samples",
    expect="refuted",
    space="l1",
    sample_size=10_000,
    probability=Fraction(99, 100),
)
def stability_boosts(i: Instance) -> Formula:
    """In ℓ1, a uniform sample of 10,000 points is stable (1/30, 4/5) with probability 0.99."""
    return stable(i, Fraction(1, 30), Fraction(4, 5))
