"""The dimension-free proof, step 7."""

from coreset_theory import Formula, Real, claim, implies


@claim(
    id="dimension-free-circle",
    source="The dimension-free proof, step 7",
    expect="proved",
    step_of="thm-5.5-dimension-free",
)
def dimension_free_circle(bound: Real, sigma: Real, z: Real, eps: Real) -> Formula:
    """If step 5's bound exceeds ε > 0, then 2σ² + z² > ε²."""
    root = (bound >= abs(z)) & (bound**2 == abs(z) * bound + sigma**2)
    return implies(root & (0 < eps) & (eps < bound), 2 * sigma**2 + z**2 > eps**2)
