"""The dimension-free proof, step 4."""

from coreset_theory import Formula, Real, claim, implies, maximum


@claim(
    id="energy-stable-algebra",
    source="The dimension-free proof, step 4",
    expect="proved",
    step_of="energy-stable",
)
def energy_stable_algebra(
    Fx: Real, Fy: Real, Hx: Real, Hy: Real, W: Real, rho: Real, eps: Real
) -> Formula:
    """In units of V_P, where G = H + W − 1 and H ≥ 1 is within a factor ρ of F:
    G(x) ≤ (1 + ε)G(y) gives F(x) ≤ ρ²(1 + ε·max(1, W))F(y).
    """
    ranges = (rho >= 1) & (eps >= 0) & (W >= 0) & (Hy >= 1)
    close = (Fx <= rho * Hx) & (Hy <= rho * Fy)
    cheaper = Hx + W - 1 <= (1 + eps) * (Hy + W - 1)
    return implies(ranges & close & cheaper, Fx <= rho**2 * (1 + eps * maximum(1, W)) * Fy)
