"""Changes of the steps that speak of distances between points."""

from coreset_cli.benchmarks.conjectures.variation import Variant, Variation, settled
from coreset_theory import Formula, Points, Real, dispersed, dist, forall, implies


def dispersion_bounds_the_radius(v: Variation) -> Variant:
    """The mean distance is at most 2·opt, so d(p, μ) ≤ diameter + opt ≤ (2C + 1)·opt.

    Two points have C = 1/(2p(1 − p)) and opt = p, so a mass below about 1 − a/2 refutes a < 2.
    """
    v.setting("l1")
    a, b = v.near("a", 2), v.number("b", "0 1 1 1 2")

    def statement(P: Points, C: Real) -> Formula:
        inside = forall(lambda p: dist(p, P.median) <= (a * C + b) * P.opt, among=P)
        return implies((C >= 1) & dispersed(P, C), inside)

    return v.state(statement, settled(a >= 2 and b >= 1, a < 2))


def energy_is_positive(v: Variation) -> Variant:
    """ℓ1 has negative type, so there it holds exactly for K ≤ 1, with equality at P = Q.

    In any metric d(P, P) ≤ 2d(P, Q) proves K ≤ 1/2, and the two sides of a large complete
    bipartite graph refute anything more.
    """
    setting, K = v.setting("l1"), v.number("K", "1/4 1/2 3/4 99/100 1 1001/1000 2")

    def statement(P: Points, Q: Points) -> Formula:
        return K * (P.mean_distance(P) + Q.mean_distance(Q)) <= 2 * P.mean_distance(Q)

    return v.state(statement, (K if setting == "l1" else 2 * K) <= 1)


FAMILIES = {dispersion_bounds_the_radius: 8, energy_is_positive: 5}
