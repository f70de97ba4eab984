"""The dimension-free proof, step 6."""

from fractions import Fraction

from coreset_theory import Formula, Real, claim, implies, maximum


@claim(
    id="dimension-free-line",
    source="The dimension-free proof, step 6",
    expect="proved",
    step_of="thm-1.4-dimension-free",
)
def dimension_free_line(eps: Real, rho: Real, W: Real) -> Formula:
    """For 0 < ε ≤ 1/5: if step 4 does not give stable (ε/6, 4ε), then 0.518σ²/ε² + 0.078W ≥ 1.

    Here σ² = (ρ − 1)²/ρ.
    """
    ranges = (0 < eps) & (eps <= Fraction(1, 5)) & (rho >= 1) & (W >= 0)
    falls_short = rho**2 * (1 + eps / 6 * maximum(1, W)) > 1 + 4 * eps
    sigma_squared = (rho - 1) ** 2 / rho
    return implies(ranges & falls_short, 0.518 * sigma_squared / eps**2 + 0.078 * W >= 1)
