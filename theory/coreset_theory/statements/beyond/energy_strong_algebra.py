"""The dimension-free proof, step 5."""

from coreset_theory import Formula, Real, claim, implies


@claim(
    id="energy-strong-algebra",
    source="The dimension-free proof, step 5",
    expect="proved",
    step_of="energy-strong",
)
def energy_strong_algebra(u: Real, sigma: Real, z: Real, eps: Real) -> Formula:
    """|z| + 2uσ ≤ ε(u² + 1) for every u, where ε ≥ |z| solves ε² = |z|ε + σ².

    That ε is (|z| + √(z² + 4σ²))/2.
    """
    root = (eps >= abs(z)) & (eps**2 == abs(z) * eps + sigma**2)
    return implies(root, abs(z) + 2 * u * sigma <= eps * (u**2 + 1))
