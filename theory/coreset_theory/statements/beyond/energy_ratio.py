"""The dimension-free proof, step 4."""

from coreset_theory import Center, Formula, Instance, Real, claim, implies
from coreset_theory.statements.beyond.energy import spreads


@claim(
    id="energy-ratio",
    source="The dimension-free proof, step 4",
    expect="proved",
    space="l1",
    step_of="energy-stable",
)
def energy_ratio(i: Instance, x: Center, rho: Real) -> Formula:
    """In ℓ1, if ρ ≥ 1 and (ρ − 1)² ≥ σ²ρ, then H(x) = cost(x, Q) − V_Q + V_P is within a factor ρ
    of cost(x, P). Also cost(x, Q) ≥ V_Q.
    """
    v_p, v_q, s = spreads(i)
    H = i.cost_q(x) - v_q + v_p
    near = (H <= rho * i.cost_p(x)) & (i.cost_p(x) <= rho * H) & (v_q <= i.cost_q(x))
    return implies((rho >= 1) & (rho * s <= (rho - 1) ** 2 * v_p), near)
