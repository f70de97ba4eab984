"""Bounds on the share of the cost that one point can have."""

from coreset_cli.benchmarks.conjectures.literature.notions import centroid_lemma
from coreset_theory import Center, Formula, Points, claim, dist, implies


@claim
def sens_median(P: Points, p: Center, x: Center) -> Formula:
    """d(p,x) ≤ d(p,μ) + 2cost(x), and opt ≤ cost(x)."""
    return dist(p, x) * P.opt <= (dist(p, P.median) + 2 * P.opt) * P.cost(x)


@claim
def sens_median_plus1(P: Points, p: Center, x: Center) -> Formula:
    """P = {p, x}, μ = p has ratio 2."""
    given = P.support.contains(p)
    return implies(given, dist(p, x) * P.opt <= (dist(p, P.median) + P.opt) * P.cost(x))


@claim(power=2)
def sens_means_metric(P: Points, p: Center, x: Center) -> Formula:
    """d²(p,x) ≤ 2d²(p,μ) + 2d²(μ,x) and d²(μ,x) ≤ 4cost(x)."""
    return dist(p, x) ** 2 * P.opt <= (2 * dist(p, P.median) ** 2 + 8 * P.opt) * P.cost(x)


@claim(space="l2", power=2)
def sens_means_l2(P: Points, p: Center, x: Center) -> Formula:
    """Centroid lemma and Cauchy-Schwarz (total sensitivity 2)."""
    return dist(p, x) ** 2 * P.opt <= (dist(p, P.median) ** 2 + P.opt) * P.cost(x)


@claim(space="l2", power=2)
def sens_means_l2_wrong(P: Points, p: Center, x: Center) -> Formula:
    """The bound with +1 is attained on the line."""
    given = P.support.contains(p)
    return implies(
        given, dist(p, x) ** 2 * P.opt <= (dist(p, P.median) ** 2 + P.opt / 2) * P.cost(x)
    )


@claim(space="l2", power=2)
def sens_means_l2_using_lemma(P: Points, p: Center, x: Center) -> Formula:
    """As sens_means_l2, with the centroid lemma pasted in."""
    return implies(centroid_lemma(P), sens_means_l2(P, p, x))


TRUE = [sens_median, sens_means_metric, sens_means_l2, sens_means_l2_using_lemma]
FALSE = [sens_median_plus1, sens_means_l2_wrong]
