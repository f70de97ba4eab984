"""The dimension-free proof, step 3."""

from coreset_theory import Formula, Instance, Real, claim, implies, rcda
from coreset_theory.statements.beyond.energy import spreads


@claim(id="energy-rcda", source="The dimension-free proof, step 3", expect="proved", space="l1")
def energy_rcda(i: Instance, eps: Real) -> Formula:
    """In ℓ1, Q is a √(8S/opt)-RCDA: an ε-RCDA whenever 8S ≤ ε²·opt."""
    _, _, s = spreads(i)
    return implies((eps >= 0) & (8 * s <= eps**2 * i.opt_p), rcda(i, eps))
