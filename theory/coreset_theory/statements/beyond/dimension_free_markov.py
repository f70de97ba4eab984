"""The dimension-free proof, step 6."""

from fractions import Fraction

from coreset_theory import Formula, Real, claim, implies


@claim(
    id="dimension-free-markov",
    source="The dimension-free proof, step 6",
    expect="proved",
    step_of="thm-1.4-dimension-free",
)
def dimension_free_markov(eps: Real, m: Real) -> Formula:
    """With m ≥ 4.25/ε², E σ² = 1/m and E W ≤ 1, the line's mean is below 1/5. This is what step 4
    gives without the sharper form that reaches 3.25.
    """
    return implies((eps > 0) & (m * eps**2 >= 4.25), 0.518 / (m * eps**2) + 0.078 < Fraction(1, 5))
