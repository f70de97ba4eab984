"""Exact comparison of sums of Euclidean distances, ties included."""

from collections.abc import Iterable
from fractions import Fraction

from coreset_theory.roots import root_below


def root_sum_sign(terms: Iterable[tuple[Fraction | int, Fraction | int]]) -> int:
    """The sign of Σ coefficient·√square, given the pairs (coefficient, square).

    Roots whose ratios are irrational are linearly independent over ℚ. So once like roots are
    gathered, the sum is 0 only if each coefficient is, and otherwise enough digits show its sign.
    """
    gathered: dict[Fraction, Fraction] = {}
    for coefficient, square in ((c, Fraction(s)) for c, s in terms if s):
        like = next((s for s in gathered if root_below(square / s) ** 2 == square / s), square)
        gathered[like] = gathered.get(like, 0) + coefficient * root_below(square / like)
    slack, digits = sum(map(abs, gathered.values())), 12
    while slack:
        estimate = sum(c * root_below(square, digits) for square, c in gathered.items())
        if abs(estimate) * 10**digits > slack:
            return 1 if estimate > 0 else -1
        digits *= 2
    return 0
