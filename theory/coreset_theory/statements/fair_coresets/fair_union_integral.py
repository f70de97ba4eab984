"""Fair Coresets, A.1."""

import itertools
from collections.abc import Iterator

from coreset_theory import Cases, Formula, claim, named
from coreset_theory.fair import FairSet, fair_cost, fair_set, integral_cost, quotas_of

Quotas = list[list[int]]


def _cases() -> Iterator[tuple[FairSet, Quotas]]:
    kinds = [c for size in (2, 3) for c in itertools.combinations(range(3), size)]
    for n in range(1, 5):
        for rows in itertools.combinations(itertools.product((0, 1), kinds), n):
            X = fair_set(*zip(*rows, strict=True))
            for labels in itertools.product((0, 1), repeat=n):
                yield X, [list(map(int, row)) for row in quotas_of(X, labels, 2)]


@claim(
    id="fair-union-integral",
    source="Fair Coresets, A.1",
    expect="refuted",
    erratum="fair-union",
    over=Cases("up to 4 points of {0, 1}, each in 2 or 3 of 3 groups", _cases),
)
def fair_union_integral(X: FairSet, F: Quotas) -> Formula:
    """As printed: the union theorem, where X is assigned in whole points and the weighted S may be
    split.

    Within one class splitting gains nothing, so each class is a 0-coreset of itself. Then X, split,
    should cost what X costs whole; here the centers are 0 and 1. With overlapping groups it can
    cost less, so this project lets points of X be split too.
    """
    whole, split = integral_cost(X, F, [0, 1]), fair_cost(X, F, [0, 1])
    return named("K(X), whole", whole.exact) == named("K(S), split", split.exact)
