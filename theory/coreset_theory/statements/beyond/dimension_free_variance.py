"""The dimension-free proof, step 7."""

from coreset_theory import Center, Formula, Instance, Real, claim, dispersed, implies
from coreset_theory.statements.beyond.energy import spreads


@claim(
    id="dimension-free-variance-range",
    source="The dimension-free proof, step 7",
    expect="proved",
    step_of="thm-5.5-dimension-free",
)
def dimension_free_variance_range(i: Instance, C: Real) -> Formula:
    """Over a C-dispersed P, cost(p, P) lies between V_P and 2C·V_P. So the product of its distances
    from those two ends has an average that is not negative.
    """
    v_p, _, _ = spreads(i)
    within = i.P.average(lambda p: (i.cost_p(p) - v_p) * (2 * C * v_p - i.cost_p(p)))
    return implies(dispersed(i, C), within >= 0)


@claim(
    id="dimension-free-variance",
    source="The dimension-free proof, step 7",
    expect="proved",
    step_of="thm-5.5-dimension-free",
    using=[dimension_free_variance_range],
)
def dimension_free_variance(i: Instance, C: Real) -> Formula:
    """z·V_P is the mean over Q of cost(q, P) − 2V_P. Over a C-dispersed P that term has mean 0,
    and variance at most (2C − 2)·V_P².
    """
    v_p, v_q, s = spreads(i)

    def excess(p: Center) -> Real:
        return i.cost_p(p) - 2 * v_p

    means = (v_q + s - v_p == i.Q.average(excess)) & (i.P.average(excess) == 0)
    variance = i.P.average(lambda p: excess(p) ** 2)
    return implies(dispersed(i, C), means & (variance <= (2 * C - 2) * v_p**2))
