"""Fair Coresets, Lemma B.2."""

import itertools
from collections.abc import Iterator

from coreset_theory import Cases, Formula, claim, named
from coreset_theory.statements.fair_coresets.small_lines import (
    LINES,
    Plane,
    Whole,
    contiguous_costs,
    whole_quotas,
)


def _cases() -> Iterator[tuple[Whole, Whole, Plane]]:
    for X, C in LINES.listing():
        yield from itertools.product([X], whole_quotas(len(X), len(C)), itertools.permutations(C))


@claim(
    id="fair-lemma-b.2-unsorted",
    source="Fair Coresets, Lemma B.2",
    expect="refuted",
    erratum="fair-lemma-b.2",
    over=Cases(LINES.description, _cases),
)
def fair_lemma_b_2_unsorted(X: Whole, F: Whole, C: Plane) -> Formula:
    """As printed: the contiguous clustering is optimal for fair k-means, with the centers in any
    order.

    The proof assumes that they are sorted, and the statement should too.
    """
    contiguous, optimal = contiguous_costs(X, F, C)
    return named("contiguous cost", contiguous) == named("K(X, F, C)", optimal)
