"""Fair Coresets, Theorem 4.3 (B.3)."""

from fractions import Fraction

from coreset_theory import claim
from coreset_theory.statements.fair_coresets.merged_lines import MERGED_LINES, line_theorem
from coreset_theory.statements.fair_coresets.small_lines import Plane, Whole


@claim(
    id="fair-thm-4.3",
    source="Fair Coresets, Theorem 4.3 (B.3)",
    expect="holds-in-scope",
    over=MERGED_LINES,
)
def fair_thm_4_3(X: Whole, eps: Fraction, C: Plane) -> bool:
    """On a line, the means of greedy batches whose total distance to their mean is at most
    ε·OPT/(30k) are an ε/3-coreset for fair k-median.

    The cost alone cannot tell that limit ξ from 10ξ. By duality the error is at most that of
    summing g(x) = min(d(x, cᵢ) + λᵢ) over the means, for some prices λ. The slope of g rises by at
    most 2k in all, and falls by less, and a unit of either costs at most ξ/2. So the error is at
    most kξ = ε·OPT/30. The row therefore also checks what the proof uses: each batch is a longest
    run within ξ, and its point has its weight and mean.
    """
    return line_theorem(X, eps, C, z=1)
