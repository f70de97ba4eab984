"""The sensitivity bound for 1-median."""

from coreset_theory import Center, Formula, Points, claim, dist


@claim(id="median-sensitivity", source="The sensitivity bound for 1-median", expect="proved")
def median_sensitivity(P: Points, p: Center, x: Center) -> Formula:
    """dist(p, x)/cost(x) ≤ dist(p, μ)/opt + 2, so the sensitivities average at most 3."""
    return dist(p, x) * P.opt <= (dist(p, P.median) + 2 * P.opt) * P.cost(x)
