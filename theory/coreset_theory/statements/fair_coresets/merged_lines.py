"""Lines on which the paper's own batch limit merges points, for both line theorems."""

import functools
import itertools
from collections.abc import Iterator
from fractions import Fraction

from coreset_theory import Cases, InputError
from coreset_theory.fair import (
    FairSet,
    batch_limit,
    batches,
    is_fair_coreset,
    line_coreset,
    line_optimum,
)
from coreset_theory.statements.fair_coresets.small_lines import Plane, Whole, in_plane


def _clumps(*starts: int) -> Whole:
    return tuple(start + step for start in starts for step in (0, 1, 3))


def _cases() -> Iterator[tuple[Whole, Fraction, Plane]]:
    half, one = Fraction(1, 2), Fraction(1)
    lines = [(_clumps(0, 300, 300 + gap), 2, e) for gap in (300, 900) for e in (half, one)]
    lines += [(_clumps(0, 300, 700, 1200), 3, half), (tuple(range(48)), 2, one)]
    for X, k, eps in lines:
        middle = X[len(X) // 2]
        places = [(X[1], 0), (middle, 0), (middle, 2), (X[-2], 0), (2 * X[-1], X[-1])]
        yield from ((X, eps, C) for C in itertools.combinations(places, k))


MERGED_LINES = Cases(
    "lines whose batches merge points, so that S is smaller than X: 3 or 4 clumps of 3 points, or "
    "48 evenly spaced; k = 2 or 3; ε = 1/2 or 1; any centers among 5 places on and off the line; "
    "every whole constraint",
    _cases,
)


def require_merging(X: FairSet, S: FairSet) -> FairSet:
    """S, unless it is as large as X: a check of that would show nothing."""
    if len(S) >= len(X):
        raise InputError("no batch merges points, so this instance does not test the theorem")
    return S


def line_theorem(X: Whole, eps: Fraction, C: Plane, z: int) -> bool:
    """Whether the line coreset is as the proof needs it, and within ε/3 at these centers."""
    if not _meets_premises(X, len(C), eps, z):
        return False
    P = in_plane(X)
    return is_fair_coreset(P, require_merging(P, line_coreset(P, len(C), eps, z)), eps / 3, [C], z)


@functools.cache
def _meets_premises(X: Whole, k: int, eps: Fraction, z: int) -> bool:
    """Each batch is a longest run of error at most ξ, and S has its moments up to the z-th.

    ξ and the errors are worked out here from the theorem's words. X is sorted, with no repeats.
    """
    P = in_plane(X)
    xi = line_optimum(P, k, z) * (eps / (30 * k) if z == 1 else eps**2 / (200 * k**2))
    S = line_coreset(P, k, eps, z)
    start = 0
    for batch in batches(P, batch_limit(P, k, eps, z), z):
        end = start + len(batch)
        run = X[start:end]
        longest = end == len(X) or _error(X[start : end + 1], z) > xi
        if _error(run, z) > xi or not longest or not _has_moments(S, run, z):
            return False
        start = end
    return start == len(X)


def _error(run: Whole, z: int) -> Fraction:
    mean = Fraction(sum(run), len(run))
    return sum((abs(x - mean) ** z for x in run), Fraction(0))


def _has_moments(S: FairSet, run: Whole, z: int) -> bool:
    within = [(point[0], weight) for point, _, weight in S.rows() if run[0] <= point[0] <= run[-1]]
    return len(within) <= z and all(
        sum(weight * x**power for x, weight in within) == sum(x**power for x in run)
        for power in range(z + 1)
    )
