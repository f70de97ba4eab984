"""Fair Coresets, A.3, steps 3 and 4."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from coreset_theory import Cases, claim
from coreset_theory.fair import fair_set
from coreset_theory.fair.rays import ray_coreset
from coreset_theory.statements.fair_coresets.small_lines import Whole


def _cases() -> Iterator[tuple[Whole, Fraction]]:
    plane = itertools.product(range(-37, 38, 2), (2, 37))
    yield from itertools.product(plane, (Fraction(1, 2), Fraction(1)))
    yield from itertools.product(itertools.permutations((-1, 3, 14)), [Fraction(1)])


@claim(
    id="fair-median-coreset-step-net",
    source="Fair Coresets, A.3, steps 3 and 4",
    expect="holds-in-scope",
    step_of="fair-median-coreset",
    over=Cases("a heavy center and one point, in 76 directions of ℝ² and 6 of ℝ³", _cases),
)
def fair_median_coreset_step_net(offset: Whole, eps: Fraction) -> bool:
    """Projection on the net moves a point by at most ε/(3c) of its distance from its center.

    Here c = 3.
    """
    center = [5] * len(offset)
    point = [c + x for c, x in zip(center, offset, strict=True)]
    S = ray_coreset(fair_set([point, center], weights=[1, 9]), 1, eps, 1)
    moves = (sum((a - b) ** 2 for a, b in zip(point, image, strict=True)) for image in S.points)
    kept = tuple(center) in S.points
    return kept and min(moves) <= (eps / 9) ** 2 * sum(x**2 for x in offset)
