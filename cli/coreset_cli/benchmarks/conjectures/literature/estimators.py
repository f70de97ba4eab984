"""Total sensitivities, importance sampling and expectations."""

from coreset_theory import (
    Center,
    Count,
    Formula,
    Instance,
    Points,
    Real,
    claim,
    dist,
    expectation,
    forall,
    implies,
    maximum,
    minimum,
)


def median_sensitivity(i: Instance, p: Center) -> Real:
    """An upper bound on d(p,x)/cost(x), times opt."""
    return dist(p, i.median) + 2 * i.opt_p


@claim
def total_sensitivity_median(P: Points, x: Center) -> Formula:
    """d(p,x) ≤ d(p,μ) + opt + cost(x), and the bounds average to 3."""

    def s(p: Center) -> Real:
        return dist(p, P.median) / P.opt + 2

    bounds = forall(lambda p: dist(p, x) <= s(p) * P.cost(x), among=P)
    return implies(P.opt > 0, bounds & (P.average(s) <= 3))


@claim(space="l2", power=2)
def total_sensitivity_means(P: Points, x: Center) -> Formula:
    """The centroid lemma and Cauchy-Schwarz, and the bounds average to 2."""

    def s(p: Center) -> Real:
        return dist(p, P.median) ** 2 / P.opt + 1

    bounds = forall(lambda p: dist(p, x) ** 2 <= s(p) * P.cost(x), among=P)
    return implies(P.opt > 0, bounds & (P.average(s) == 2))


@claim
def total_sensitivity_one(P: Points, x: Center, y: Center) -> Formula:
    """P = {x, y} has total 2, even over these two centers."""
    total = P.average(lambda p: maximum(dist(p, x) / P.cost(x), dist(p, y) / P.cost(y)))
    return implies(P.opt > 0, total <= 1)


@claim
def sensitivity_from_approximation(P: Points, A: Center, p: Center, x: Center, a: Real) -> Formula:
    """For k = 1: d(p,x) ≤ d(p,A) + cost(A) + cost(x), and cost(A) ≤ a·cost(x)."""
    s = a * dist(p, A) / P.cost(A) + a + 1
    return implies((P.opt > 0) & (P.cost(A) <= a * P.opt), dist(p, x) <= s * P.cost(x))


@claim(sample_size=lambda m: m, importance=median_sensitivity)
def importance_unbiased(i: Instance, x: Center, m: Count) -> Formula:
    """Every point can be drawn, and its weight cancels its probability."""
    return implies(i.opt_p > 0, expectation(i.cost_q(x)) == i.cost_p(x))


@claim(
    sample_size=lambda eps, delta: 3 / (eps**2 * delta),
    probability=lambda delta: 1 - delta,
    importance=median_sensitivity,
)
def sensitivity_sampling(i: Instance, x: Center, eps: Real, delta: Real) -> Formula:
    """One draw has second moment at most 3·cost(x)², so Chebyshev applies."""
    given = (eps > 0) & (delta > 0) & (delta < 1) & (i.opt_p > 0)
    return implies(given, abs(i.cost_q(x) - i.cost_p(x)) <= eps * i.cost_p(x))


@claim(sample_size=lambda m: m, importance=lambda i, p: dist(p, i.median))
def distance_alone_unbiased(i: Instance, x: Center, m: Count) -> Formula:
    """Points at μ are never drawn."""
    return implies(i.opt_p > 0, expectation(i.cost_q(x)) == i.cost_p(x))


@claim(
    space="l2",
    k=2,
    power=2,
    sample_size=lambda eps, delta: 8 / (eps**2 * delta),
    probability=lambda delta: 1 - delta,
    importance=lambda i, p: dist(p, i.P.optimum(k=1)) ** 2 + i.P.cost(i.P.optimum(k=1)),
)
def lightweight_sampling(i: Instance, C: Center, eps: Real, delta: Real) -> Formula:
    """A weighted draw is at most 8(cost(C) + variance), so Chebyshev applies."""
    variance = i.P.cost(i.P.optimum(k=1))
    given = (eps > 0) & (delta > 0) & (delta < 1) & (variance > 0)
    return implies(given, abs(i.cost_q(C) - i.cost_p(C)) <= eps * (i.cost_p(C) + variance))


@claim(sample_size=lambda m: m)
def uniform_unbiased(i: Instance, x: Center, m: Count) -> Formula:
    """Linearity."""
    return expectation(i.cost_q(x)) == i.cost_p(x)


@claim(sample_size=lambda m: m)
def expected_opt_below(i: Instance, m: Count) -> Formula:
    """opt(Q) is at most the cost of μ on Q."""
    return expectation(i.opt_q) <= i.opt_p


@claim(sample_size=lambda m: m)
def expected_opt_equal(i: Instance, m: Count) -> Formula:
    """One draw has opt 0."""
    return expectation(i.opt_q) == i.opt_p


@claim(space="l2", power=2, sample_size=lambda m: m)
def inaba_exact(i: Instance, m: Count) -> Formula:
    """The sample's mean has variance opt/m."""
    return expectation(i.cost_p(i.Q.median)) == (1 + 1 / m) * i.opt_p


@claim(space="l2", power=2)
def seeding_step(P: Points, c: Center) -> Formula:
    """Arthur and Vassilvitskii's lemma, for a cluster P and one center so far."""

    def cost_with(a: Center) -> Real:
        return P.average(lambda p: minimum(dist(p, c) ** 2, dist(p, a) ** 2))

    expected = P.average(lambda a: dist(a, c) ** 2 / P.cost(c) * cost_with(a))
    return implies(P.cost(c) > 0, expected <= 8 * P.opt)


TRUE = (
    total_sensitivity_median,
    total_sensitivity_means,
    sensitivity_from_approximation,
    importance_unbiased,
    sensitivity_sampling,
    lightweight_sampling,
    uniform_unbiased,
    expected_opt_below,
    inaba_exact,
    seeding_step,
)
FALSE = (
    total_sensitivity_one,
    distance_alone_unbiased,
    expected_opt_equal,
)
