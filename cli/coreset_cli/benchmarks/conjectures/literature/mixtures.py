"""The optimum of a mixture: robustness and concavity."""

from fractions import Fraction

from coreset_theory import Formula, Points, Real, claim, dist, implies, mix


@claim
def median_breakdown(A: Points, B: Points, t: Real) -> Formula:
    """t(D - 2opt_A) ≤ (1-t)D."""
    given = t > Fraction(1, 2)
    return implies(given, (2 * t - 1) * dist(mix(A, B, t).median, A.median) <= 2 * t * A.opt)


@claim(space="l2", power=2)
def mean_breakdown(A: Points, B: Points) -> Formula:
    """One far outlier drags the mean."""
    return dist(mix(A, B, Fraction(9, 10)).median, A.median) ** 2 <= 100 * A.opt


@claim(k=2)
def opt_concave(A: Points, B: Points, t: Real) -> Formula:
    """A minimum of linear functions."""
    return mix(A, B, t).opt >= t * A.opt + (1 - t) * B.opt


@claim(k=2)
def opt_convex(A: Points, B: Points, t: Real) -> Formula:
    """Two different two-point sets."""
    return mix(A, B, t).opt <= t * A.opt + (1 - t) * B.opt


TRUE = [median_breakdown, opt_concave]
FALSE = [mean_breakdown, opt_convex]
