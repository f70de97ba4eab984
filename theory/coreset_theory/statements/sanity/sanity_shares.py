"""Approximations and dispersion, in the plane."""

import itertools
from fractions import Fraction

from coreset_theory import Cases, approximation, claim, dispersed, l1_pair
from coreset_theory.statements.sanity.boundary import begins_at

Plane = tuple[tuple[int, int], ...]

_P = ((0, 3), (1, 0), (2, 5), (4, 1), (9, 2))


def _share(points: Plane, axis: int, level: int) -> Fraction:
    return Fraction(sum(point[axis] <= level for point in points), len(points))


@claim(
    id="sanity-shares",
    source="The definitions of ε-approximation and C-dispersed",
    expect="holds-in-scope",
    over=Cases("every 2 of 5 points of the ℓ1 plane", lambda: itertools.combinations(_P, 2)),
)
def sanity_shares(Q: Plane) -> bool:
    """The least ε of an approximation is the largest gap between two distribution functions. The
    least C of a dispersed set is its diameter over its mean distance.
    """
    i = l1_pair(_P, Q)
    cuts = list(itertools.product((0, 1), range(10)))
    gap = max(abs(_share(_P, *cut) - _share(Q, *cut)) for cut in cuts)
    distances = [abs(a - c) + abs(b - d) for (a, b), (c, d) in itertools.product(_P, repeat=2)]
    dispersion = Fraction(max(distances) * len(distances), sum(distances))
    approximates = begins_at(gap, lambda eps: approximation(i, eps))
    return approximates and begins_at(dispersion, lambda C: dispersed(i, C))
