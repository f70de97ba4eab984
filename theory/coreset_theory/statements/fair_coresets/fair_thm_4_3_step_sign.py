"""Fair Coresets, proof of Theorem 4.3 (B.3)."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from coreset_theory import Cases, Formula, claim, named
from coreset_theory.evaluation.root_sums import root_sum_sign
from coreset_theory.statements.fair_coresets.small_lines import BATCHES, Whole, square


def _cases() -> Iterator[tuple[Whole, tuple[int, int]]]:
    for B, u, height in itertools.product(BATCHES.listing(), range(-1, 7), (0, 1)):
        if not min(B) <= u <= max(B):
            yield B, (u, height)


@claim(
    id="fair-thm-4.3-step-sign",
    source="Fair Coresets, proof of Theorem 4.3 (B.3)",
    expect="refuted",
    step_of="fair-thm-4.3",
    over=Cases(f"{BATCHES.description}; centers beside it in {{−1, …, 6}} × {{0, 1}}", _cases),
)
def fair_thm_4_3_step_sign(B: Whole, center: tuple[int, int]) -> Formula:
    """As printed: if a center's projection lies outside a batch, then the batch costs no more than
    its weighted mean does: Σ d(x, c) − |B|·d(mean, c) ≤ 0.

    Distance is convex, so the sum is never negative, and it is positive for a center off the line
    unless the batch lies at one place.
    """
    terms = [(-len(B), square(Fraction(sum(B), len(B)), center))]
    terms += [(1, square(x, center)) for x in B]
    return named("the sign of the sum", root_sum_sign(terms)) <= 0
