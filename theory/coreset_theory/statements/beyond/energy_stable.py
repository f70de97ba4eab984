"""The dimension-free proof, step 4."""

from coreset_theory import Formula, Instance, Real, claim, implies, stable
from coreset_theory.statements.beyond.energy import spreads
from coreset_theory.statements.beyond.energy_ratio import energy_ratio


@claim(
    id="energy-stable",
    source="The dimension-free proof, step 4",
    expect="proved",
    space="l1",
    using=[energy_ratio],
)
def energy_stable(i: Instance, eps: Real, rho: Real, w: Real) -> Formula:
    """In ℓ1, Q is stable (ε, η) with 1 + η = ρ²(1 + εw), for any ε ≥ 0, any w ≥ max(1, W), and any
    ρ ≥ 1 with (ρ − 1)² ≥ σ²ρ.
    """
    v_p, v_q, s = spreads(i)
    ranges = (eps >= 0) & (rho >= 1) & (w >= 1)
    bounds = (rho * s <= (rho - 1) ** 2 * v_p) & (v_q <= w * v_p)
    return implies(ranges & bounds, stable(i, eps, rho**2 * (1 + eps * w) - 1))
