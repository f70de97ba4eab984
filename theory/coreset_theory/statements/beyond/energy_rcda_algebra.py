"""The dimension-free proof, step 3."""

from coreset_theory import Formula, Real, claim, implies


@claim(
    id="energy-rcda-algebra",
    source="The dimension-free proof, step 3",
    expect="proved",
    step_of="energy-rcda",
)
def energy_rcda_algebra(
    gap: Real, distance: Real, S: Real, F: Real, opt: Real, eps: Real
) -> Formula:
    """If gap² ≤ 4·distance·S (Cauchy–Schwarz), distance ≤ F + opt and 0 < opt ≤ F, then
    8S ≤ ε²·opt gives |gap| ≤ εF.
    """
    known = (gap**2 <= 4 * distance * S) & (distance <= F + opt) & (0 < opt) & (opt <= F)
    return implies(known & (S >= 0) & (eps >= 0) & (8 * S <= eps**2 * opt), abs(gap) <= eps * F)
