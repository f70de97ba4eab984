"""Merge and reduce, the merge."""

from coreset_theory import Formula, Points, Real, claim, implies, mix, pair, strong


@claim(id="merge", source="Merge and reduce, the merge", expect="proved")
def merge(A: Points, B: Points, S: Points, T: Points, t: Real, eps: Real) -> Formula:
    """The union of strong ε-coresets of two parts is a strong ε-coreset of their union."""
    parts = strong(pair(A, S), eps) & strong(pair(B, T), eps)
    return implies(parts, strong(pair(mix(A, B, t), mix(S, T, t)), eps))
