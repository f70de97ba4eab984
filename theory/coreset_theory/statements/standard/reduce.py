"""Merge and reduce, the reduction."""

from coreset_theory import Formula, Points, Real, claim, implies, pair, strong


@claim(id="reduce", source="Merge and reduce, the reduction", expect="proved")
def reduce(P: Points, Q: Points, R: Points, a: Real, b: Real) -> Formula:
    """A strong b-coreset of a strong a-coreset is a strong (a + b + ab)-coreset, for a, b in [0,
    1].
    """
    ranges = (0 <= a) & (a <= 1) & (0 <= b) & (b <= 1)
    steps = strong(pair(P, Q), a) & strong(pair(Q, R), b)
    return implies(ranges & steps, strong(pair(P, R), a + b + a * b))
