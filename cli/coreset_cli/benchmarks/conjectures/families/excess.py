"""Changes of Theorem 3.1, Lemma 4.6 and the steps that use relative cost differences."""

from coreset_cli.benchmarks.conjectures.variation import Variant, Variation
from coreset_theory import (
    Center,
    Formula,
    Instance,
    Real,
    approximation,
    forall,
    implies,
    rcda,
    rcda_from,
    stable,
    strong,
)


def _bounded_rcda(i: Instance, eps: Real, c: Real) -> Formula:
    return (c >= 1) & (i.cost_q(i.median) <= c * i.opt_p) & rcda(i, eps)


def rcda_gives_stable(v: Variation) -> Variant:
    """By `rcda_gives_stable_tightly` at α = ε/c and c = 1, true exactly if K ≥ (3 + ε)/(1 − ε).

    Without the bound on cq(μ) it is false: let Q have mass ε/4 on a point so far away that every
    near center is almost optimal for Q, while P has hardly any there.
    """
    v.setting("squared")
    small, bounded = v.range(), v.pick("bounded", (True, True, True, False))
    tight = (3 + small.top) / (1 - small.top)
    K = v.near("K", tight)

    def statement(i: Instance, eps: Real, c: Real) -> Formula:
        given = _bounded_rcda(i, eps, c) if bounded else (c >= 1) & rcda(i, eps)
        return implies(small(eps) & given, stable(i, eps / c, K * eps))

    return v.state(statement, bounded and K >= tight)


def rcda_gives_stable_tightly(v: Variation) -> Variant:
    """(1 − ε)cp(x) − (1 + ε)cp(y) ≤ cq(x) − cq(y) ≤ α·cq(y) ≤ α(c + ε)cp(y) proves K ≥ 1.

    Two clusters with their median attain it.
    """
    small, K = v.range(), v.near("K", 1)

    def statement(i: Instance, eps: Real, c: Real, alpha: Real) -> Formula:
        eta = K * (2 * eps + alpha * (c + eps)) / (1 - eps)
        return implies(small(eps) & (alpha >= 0) & _bounded_rcda(i, eps, c), stable(i, alpha, eta))

    return v.state(statement, K >= 1)


def rcda_bounds_above(v: Variation) -> Variant:
    """cq(y) ≤ (1 + ε)cp(y) + (c − 1)·opt ≤ (c + ε)cp(y). Two clusters attain it at c = 1."""
    v.setting("k2", "squared")
    small, K = v.range(), v.near("K", 1)

    def statement(i: Instance, y: Center, eps: Real, c: Real) -> Formula:
        bound = i.cost_q(y) <= (c + K * eps) * i.cost_p(y)
        return implies(small(eps) & _bounded_rcda(i, eps, c), bound)

    return v.state(statement, K >= 1)


def rcda_bounds_below(v: Variation) -> Variant:
    """cq(y) − cq(μ) ≥ (1 − ε)cp(y) − opt ≥ −ε·opt. Two points with p = 1/2 attain it."""
    v.setting("l1")
    small, K = v.range(), v.number("K", "0 1/2 99/100 1 1 101/100 2")

    def statement(i: Instance, eps: Real) -> Formula:
        floor = i.cost_q(i.median) - K * eps * i.opt_p
        return implies(small(eps) & rcda(i, eps), forall(lambda y: i.cost_q(y) >= floor))

    return v.state(statement, K >= 1)


def rcda_gives_strong(v: Variation) -> Variant:
    """|cq(x) − cp(x)| ≤ aε·cp(x) + bε·opt proves K ≥ a + b.

    For b ≤ a and small ε, two large clusters attain it with two medians, which are at 3/2 ± g
    from U and 3/2 ∓ g from V, for θg = 3bε/2 and θg = 3(a + b)ε/2.
    """
    small, a, b = v.range(), v.number("a", "1/2 1"), v.number("b", "0 1/4 1/2")
    K = v.near("K", a + b)

    def statement(i: Instance, eps: Real) -> Formula:
        close = abs(i.cost_q(i.median) - i.opt_p) <= b * eps * i.opt_p
        return implies(small(eps) & close & rcda(i, a * eps), strong(i, K * eps))

    return v.state(statement, K >= a + b)


def rcda_from_any_reference(v: Variation) -> Variant:
    """False for every K. Two points with q = 0 are a 2p/(1 − p)-RCDA from the first, and only a
    2-RCDA from the second, so a mass of about 1/K refutes it.
    """
    v.setting("l1")
    small, K = v.range(), v.number("K", "2 10 100 1000")

    def statement(i: Instance, z: Center, eps: Real) -> Formula:
        return implies(small(eps) & rcda(i, eps), rcda_from(i, z, K * eps))

    return v.state(statement, False)


def approximation_gives_rcda(v: Variation) -> Variant:
    """In each coordinate the excesses differ by at most 2ε|x − μ|, and cp(x) ≥ |x − μ|/2, so K ≥ 4
    will do. Two points with p = 1/2 and q = 1/2 + ε attain it.
    """
    small, K = v.range(), v.near("K", 4)

    def statement(i: Instance, eps: Real) -> Formula:
        return implies(small(eps) & approximation(i, eps), rcda(i, K * eps))

    return v.state(statement, K >= 4, space="l1")


def rcda_gives_approximation(v: Variation) -> Variant:
    """False for every K. P = {0, δ, 1, 1} and Q = {0, 0, 1, 1} differ by 1/4 at a threshold, and
    their costs differ by at most δ/4.
    """
    small, K = v.range(), v.number("K", "1/4 1 20 250")

    def statement(i: Instance, eps: Real) -> Formula:
        return implies(small(eps) & rcda(i, eps), approximation(i, K * eps))

    return v.state(statement, False, space="l1")


FAMILIES = {
    rcda_gives_stable: 16,
    rcda_gives_stable_tightly: 6,
    rcda_bounds_above: 8,
    rcda_bounds_below: 8,
    rcda_gives_strong: 10,
    rcda_from_any_reference: 5,
    approximation_gives_rcda: 8,
    rcda_gives_approximation: 3,
}
