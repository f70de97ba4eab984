"""The dimension-free proof, step 4."""

from coreset_theory import Formula, Real, claim, implies


@claim(
    id="energy-stable-ratio",
    source="The dimension-free proof, step 4",
    expect="proved",
    step_of="energy-stable",
)
def energy_stable_ratio(u: Real, v: Real, sigma: Real, rho: Real) -> Formula:
    """If |u − v| ≤ σ, then v² + 1 ≤ ρ(u² + 1), where ρ ≥ 1 solves (ρ − 1)² = σ²ρ.

    That ρ is 1 + σ²/2 + σ√(1 + σ²/4).
    """
    root = (rho >= 1) & ((rho - 1) ** 2 == sigma**2 * rho)
    return implies(root & (abs(u - v) <= sigma), v**2 + 1 <= rho * (u**2 + 1))
