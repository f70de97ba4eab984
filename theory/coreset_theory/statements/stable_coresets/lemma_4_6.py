"""Stable Coresets, Lemma 4.6."""

from coreset_theory import Formula, Instance, Real, approximation, claim, implies, rcda


@claim(id="lemma-4.6", source="Stable Coresets, Lemma 4.6", expect="proved", space="l1")
def lemma_4_6(i: Instance, eps: Real) -> Formula:
    """In ℓ1, for 0 < ε < 1, an ε-approximation is a 20ε-RCDA."""
    return implies((0 < eps) & (eps < 1) & approximation(i, eps), rcda(i, 20 * eps))
