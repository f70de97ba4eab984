"""Beyond the paper, composition."""

from coreset_theory import Formula, Points, Real, claim, implies, pair, stable


@claim(id="stable-composes", source="Beyond the paper, composition", expect="proved")
def stable_composes(P: Points, Q: Points, R: Points, eps: Real, eta: Real, alpha: Real) -> Formula:
    """A stable (α, ε)-coreset of a stable (ε, η)-coreset of P is a stable (α, η)-coreset of P."""
    ranges = (eps >= 0) & (eta >= 0) & (alpha >= 0)
    both = stable(pair(P, Q), eps, eta) & stable(pair(Q, R), alpha, eps)
    return implies(ranges & both, stable(pair(P, R), alpha, eta))
