"""The dimension-free proof, step 5."""

from coreset_theory import Formula, Instance, Real, claim, implies, strong
from coreset_theory.statements.beyond.energy import spreads


@claim(id="energy-strong", source="The dimension-free proof, step 5", expect="proved", space="l1")
def energy_strong(i: Instance, eps: Real) -> Formula:
    """In ℓ1, Q is a strong coreset with ε = (|z| + √(z² + 4σ²))/2, and with any larger ε.

    Those are the ε with |z| ≤ ε and ε|z| + σ² ≤ ε². Both are multiplied by V_P here.
    """
    v_p, v_q, s = spreads(i)
    z = abs(v_q + s - v_p)
    large_enough = (eps >= 0) & (z <= eps * v_p) & (eps * z + s <= eps**2 * v_p)
    return implies(large_enough, strong(i, eps))
