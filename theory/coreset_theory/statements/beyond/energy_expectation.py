"""The dimension-free proof, step 2."""

from coreset_theory import Count, Formula, Instance, claim, expectation
from coreset_theory.statements.beyond.energy import spreads


@claim(
    id="energy-expectation",
    source="The dimension-free proof, step 2",
    expect="proved",
    sample_size=lambda m: m,
)
def energy_expectation(i: Instance, m: Count) -> Formula:
    """A uniform sample of m has E S = V_P/m and E V_Q ≤ V_P."""
    v_p, v_q, s = spreads(i)
    return (expectation(s) == v_p / m) & (expectation(v_q) <= v_p)
