"""The generalised triangle inequality."""

from coreset_theory import Center, Formula, Real, claim, dist, implies


@claim(
    id="generalised-triangle",
    source="The generalised triangle inequality",
    expect="proved",
    power=2,
)
def generalised_triangle(a: Center, b: Center, c: Center, t: Real) -> Formula:
    """For t > 0, dist(a, c)² ≤ (1 + t)·dist(a, b)² + (1 + 1/t)·dist(b, c)²."""
    bound = (1 + t) * dist(a, b) ** 2 + (1 + 1 / t) * dist(b, c) ** 2
    return implies(t > 0, dist(a, c) ** 2 <= bound)
