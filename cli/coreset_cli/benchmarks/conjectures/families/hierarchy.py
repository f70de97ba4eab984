"""Changes of Proposition 2.1 and its converses."""

from fractions import Fraction

from coreset_cli.benchmarks.conjectures.variation import Variant, Variation, settled
from coreset_theory import Formula, Instance, Real, implies, stable, strong, weak


def strong_gives_stable(v: Variation) -> Variant:
    """Strong ε gives stable (α, η) when 1 + η ≥ R = (1 + α)(1 + ε)/(1 − ε), by chaining the bounds.

    Two clusters attain R. With α = aε and η = Kε that is K ≥ (2 + a + aε)/(1 − ε), which grows
    with ε. In ℓ1 and for weak coresets, two points with q = 1/(2 + α) = (1 + ε)p need
    K ≥ 2 + a + aε, and what lies between is left unsettled.
    """
    setting, small = v.setting("l1", "k2", "squared"), v.range()
    notion, a = v.pick("to", (stable, stable, weak)), v.number("a", "0 1/2 1 1")
    on_two_points = 2 + a + a * small.top
    tight = on_two_points / (1 - small.top)
    K = v.near("K", tight)

    def statement(i: Instance, eps: Real) -> Formula:
        return implies(small(eps) & strong(i, eps), notion(i, a * eps, K * eps))

    attained = notion is stable and setting != "l1"
    return v.state(statement, settled(K >= tight, attained or K < on_two_points))


def stable_gives_weak(v: Variation) -> Variant:
    """(ε, η) gives (aε, bη) exactly when a ≤ 1 ≤ b: compare with an optimal center of P.

    On two points, costs in ratio 1 on Q and 1 + η on P refute b < 1. Ratios 1 + aε on Q and 100
    on P refute a > 1.
    """
    v.setting("k2", "squared")
    given = v.pick("from", (stable, stable, weak))
    wanted = v.pick("to", (weak, given))
    small, a, b = v.range(), v.number("a", "1/2 1 1 1 101/100"), v.near("b", 1)

    def statement(i: Instance, eps: Real, eta: Real) -> Formula:
        return implies(small(eps) & small(eta) & given(i, eps, eta), wanted(i, a * eps, b * eta))

    return v.state(statement, a <= 1 <= b)


def weak_gives_stable(v: Variation) -> Variant:
    """On the line, Q = {0} is weak (ε, 0) for P = {0, 1}, yet −1 and 1 tie on Q and differ by a
    factor of 3 on P. So it is false for η < 2.
    """
    v.setting("l1", "k2")
    small, eta = v.range(), v.number("eta", "1/10 1/2 1 3/2 199/100 2")

    def statement(i: Instance, eps: Real) -> Formula:
        return implies(small(eps) & weak(i, eps, eps), stable(i, eps, eta))

    return v.state(statement, settled(False, eta < 2))


def stable_gives_strong(v: Variation) -> Variant:
    """False for every K. Two points with q = 1/4 and p < 1/(4 + 4K) rank alike on both sets.

    On the line, Q = {0} is stable (ε, 2ε) if P has a small enough mass elsewhere; cq(0) = 0
    refutes K < 1.
    """
    setting, small = v.setting("l1", "squared"), v.range()
    K = v.number("K", "1/2 99/100" if setting == "l1" else "1/2 1 10 250 1000")

    def statement(i: Instance, eps: Real) -> Formula:
        return implies(small(eps) & stable(i, eps, 2 * eps), strong(i, K))

    return v.state(statement, False)


def strong_bounds_the_median(v: Variation) -> Variant:
    """cq(μ) ≤ (1 + ε)·opt, and two points with p = 1/4 attain it. So the strict bound with the
    range's own end fails only at that end, and holds if the range is open.
    """
    v.setting("l1", "squared")
    small = v.range()
    K = v.pick("K", [small.top * Fraction(n, 1000) for n in (999, 1000, 1000, 1000, 1001)])

    def statement(i: Instance, eps: Real) -> Formula:
        given = small(eps) & (i.opt_p > 0) & strong(i, eps)
        return implies(given, i.cost_q(i.median) < (1 + K) * i.opt_p)

    return v.state(statement, K > small.top or (K == small.top and not small.closed))


FAMILIES = {
    strong_gives_stable: 30,
    stable_gives_weak: 14,
    weak_gives_stable: 6,
    stable_gives_strong: 8,
    strong_bounds_the_median: 10,
}
