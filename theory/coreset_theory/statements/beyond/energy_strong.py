"""The dimension-free proof, step 5."""

from coreset_theory import Formula, claim, strong
from coreset_theory.roots import root_below
from coreset_theory.statements.beyond.energy import SMALL_PAIRS, Sample, small_instance


@claim(
    id="energy-strong",
    source="The dimension-free proof, step 5",
    expect="holds-in-scope",
    over=SMALL_PAIRS,
)
def energy_strong(P: Sample, Q: Sample) -> Formula:
    """In ℓ1, Q is a strong coreset with ε = (|z| + √(z² + 4σ²))/2.

    The root is rounded down, which only makes the check harder.
    """
    i, e = small_instance(P, Q)
    return strong(i, (abs(e.z) + root_below(e.z**2 + 4 * e.sigma_squared)) / 2)
