"""The sensitivity bound for 1-means."""

from coreset_theory import Center, Formula, Points, claim, dist


@claim(
    id="mean-sensitivity",
    source="The sensitivity bound for 1-means",
    expect="proved",
    space="l2",
    power=2,
)
def mean_sensitivity(P: Points, p: Center, x: Center) -> Formula:
    """In ℓ2, dist(p, x)²/cost(x) ≤ dist(p, μ)²/opt + 1, so the sensitivities average at most 2."""
    return dist(p, x) ** 2 * P.opt <= (dist(p, P.median) ** 2 + P.opt) * P.cost(x)
