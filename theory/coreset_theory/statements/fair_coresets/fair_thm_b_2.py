"""Fair Coresets, Theorem B.2."""

from fractions import Fraction

from coreset_theory import claim
from coreset_theory.statements.fair_coresets.merged_lines import MERGED_LINES, line_theorem
from coreset_theory.statements.fair_coresets.small_lines import Plane, Whole


@claim(
    id="fair-thm-b.2",
    source="Fair Coresets, Theorem B.2",
    expect="holds-in-scope",
    over=MERGED_LINES,
)
def fair_thm_b_2(X: Whole, eps: Fraction, C: Plane) -> bool:
    """On a line, two points for each greedy batch of squared error at most ε²·OPT/(200k²) are an
    ε/3-coreset for fair k-means.

    For ε ≤ 2/3 the cost alone cannot tell that limit ξ from 10ξ. At most k − 1 batches are split,
    and each moves by at most 2ξ in squares, so the root of the cost changes by at most
    √(2(k − 1)ξ). At 10ξ the relative error is then at most 2ε/√40 + ε²/40. The row therefore also
    checks what the proof uses: each batch is a longest run within ξ, and its points have its
    weight, mean and squared error.
    """
    return line_theorem(X, eps, C, z=2)
