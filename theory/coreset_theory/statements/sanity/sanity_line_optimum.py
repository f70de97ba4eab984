"""OPT on a line, against every partition."""

import itertools
from fractions import Fraction

from coreset_theory import Cases, Formula, claim, fair, named

Whole = tuple[int, ...]


def _one_center(part: Whole, z: int) -> Fraction:
    candidates = [Fraction(sum(part), len(part)), *map(Fraction, part)]
    return min(sum((abs(x - c) ** z for x in part), Fraction(0)) for c in candidates)


@claim(
    id="sanity-line-optimum",
    source="The definition of OPT on a line",
    expect="holds-in-scope",
    over=Cases(
        "two unsorted sets of 5 points; k ≤ 3; both objectives",
        lambda: itertools.product([(7, 0, 1, 20, 3), (2, 9, 2, 5, 4)], (1, 2, 3), (1, 2)),
    ),
)
def sanity_line_optimum(X: Whole, k: int, z: int) -> Formula:
    """OPT is the least cost of cutting the sorted points into k runs, each with its best center."""
    line = tuple(sorted(X))
    least = min(
        sum(_one_center(line[a:b], z) for a, b in itertools.pairwise((0, *cuts, len(X))))
        for cuts in itertools.combinations(range(1, len(X)), k - 1)
    )
    return named("OPT", fair.line_optimum(fair.fair_set(X), k, z)) == named("by trial", least)
