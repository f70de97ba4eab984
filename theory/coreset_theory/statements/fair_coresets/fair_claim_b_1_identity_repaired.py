"""Fair Coresets, proof of Claim B.1."""

from coreset_theory import Formula, Real, claim, implies


@claim(
    id="fair-claim-b.1-identity-repaired",
    source="Fair Coresets, proof of Claim B.1",
    expect="proved",
    repairs="fair-claim-b.1-identity",
    step_of="fair-claim-b.1",
)
def fair_claim_b_1_identity_repaired(a: Real, b: Real, d: Real) -> Formula:
    """(a + b − d)² + d² = a² + b² + 2(d − a)(d − b), which is at least a² + b² if a, b ≤ d."""
    total = (a + b - d) ** 2 + d**2
    identity = total == a**2 + b**2 + 2 * (d - a) * (d - b)
    return implies((a <= d) & (b <= d), total >= a**2 + b**2) & identity
