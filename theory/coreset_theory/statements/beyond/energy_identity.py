"""The dimension-free proof, step 1."""

from coreset_theory import Center, Formula, Instance, claim
from coreset_theory.statements.beyond.energy import spreads


@claim(id="energy-identity", source="The dimension-free proof, step 1", expect="proved", space="l1")
def energy_identity(i: Instance, x: Center) -> Formula:
    """In ℓ1, cost(x, P) − V_P and S are squared distances between means, and V_P ≤ opt(P).

    So neither is negative, and cost(x, Q) − V_Q is at most twice their sum.
    """
    v_p, v_q, s = spreads(i)
    to_p, to_q = i.cost_p(x) - v_p, i.cost_q(x) - v_q
    return (to_p >= 0) & (s >= 0) & (v_p <= i.opt_p) & (to_q <= 2 * to_p + 2 * s)
