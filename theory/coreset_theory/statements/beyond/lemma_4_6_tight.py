"""Beyond the paper, a sharper main lemma."""

from coreset_theory import Formula, Instance, Real, approximation, claim, implies, rcda


@claim(
    id="lemma-4.6-tight",
    source="Beyond the paper, a sharper main lemma",
    expect="proved",
    space="l1",
)
def lemma_4_6_tight(i: Instance, eps: Real) -> Formula:
    """In ℓ1, for 0 < ε < 1, an ε-approximation is a 4ε-RCDA."""
    return implies((0 < eps) & (eps < 1) & approximation(i, eps), rcda(i, 4 * eps))
