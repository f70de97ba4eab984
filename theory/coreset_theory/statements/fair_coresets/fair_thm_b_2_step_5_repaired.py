"""Fair Coresets, proof of Theorem B.2, (5)."""

from fractions import Fraction

from coreset_theory import claim
from coreset_theory.statements.fair_coresets.small_lines import BATCHES, Whole, moves


@claim(
    id="fair-thm-b.2-step-5-repaired",
    source="Fair Coresets, proof of Theorem B.2, (5)",
    expect="holds-in-scope",
    repairs="fair-thm-b.2-step-5",
    over=BATCHES,
    step_of="fair-thm-b.2",
)
def fair_thm_b_2_step_5_repaired(B: Whole) -> bool:
    """η ≤ 2Δ(B), since x and its q rise together, and so their covariance is not negative."""
    mean = Fraction(sum(B), len(B))
    return sum(w * (x - q) ** 2 for x, q, w in moves(B)) <= 2 * sum((x - mean) ** 2 for x in B)
