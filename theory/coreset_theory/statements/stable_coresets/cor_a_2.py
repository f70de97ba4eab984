"""Stable Coresets, Corollary A.2."""

from coreset_theory import Formula, Instance, Real, claim, implies, log, stable


@claim(
    id="cor-a.2",
    source="Stable Coresets, Corollary A.2",
    expect="proved",
    sample_size=lambda p, eps, delta: 64 * log(p.space_size**2 / delta) / eps**2,
    probability=lambda delta: 1 - delta,
)
def cor_a_2(i: Instance, eps: Real, delta: Real) -> Formula:
    """In a finite metric X, for 0 < ε, δ < 1, a uniform sample of 64(2 ln|X| + ln(1/δ))/ε² points
    is stable (0, ε) with probability 1 − δ.

    The text of the proof has (ε, 0) for (0, ε).
    """
    ranges = (0 < eps) & (eps < 1) & (0 < delta) & (delta < 1)
    return implies(ranges, stable(i, 0, eps))
