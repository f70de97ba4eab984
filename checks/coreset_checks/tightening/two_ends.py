"""Which value to try next in a claim about samples, where proof and refutation rarely meet.

Between them lie values that are only sampled, or unknown, and each of those is slow. So the refuted
end and the proved end are narrowed in turn, coarsely, and for a fixed number of values.
"""

from __future__ import annotations

import itertools
from fractions import Fraction

from coreset_checks.tightening.bracket import PASSES, Bracket
from coreset_theory import Verdict
from coreset_theory.evaluation.elimination import simplest_between

FIRST_VALUES = tuple(
    map(Fraction, ["1", "10", "1/10", "100", "1/100", "1000", "1/1000", "2", "4", "1/2", "0", "-1"])
)
MAX_PROBES = 24
MAX_WITHOUT_A_VERDICT = 4
RELATIVE_PRECISION = Fraction(1, 50)

_DECIDED = (Verdict.PROVED, Verdict.REFUTED)


def next_at_either_end(bracket: Bracket, precision: Fraction) -> Fraction | None:
    """The next value to check, or None when the search is over."""
    count = len(bracket.probes)
    failed = bracket.values(Verdict.UNKNOWN, Verdict.ERROR)
    if count >= MAX_PROBES or count == len(failed) >= MAX_WITHOUT_A_VERDICT:
        return None
    if not all(bracket.values(verdict) for verdict in _DECIDED):
        for value in FIRST_VALUES:
            if value not in bracket.probes and not _is_past_an_end(bracket, value):
                return value
    wide = [
        (low, high)
        for low, high in _ends(bracket)
        if high - low > max(precision, RELATIVE_PRECISION * max(-low, high))
    ]
    return _middle(*wide[count % len(wide)]) if wide else None


def _is_past_an_end(bracket: Bracket, value: Fraction) -> bool:
    """Whether, on the way to this value, the verdict turns to proved, refuted or error."""
    starts = bracket.values(Verdict.REFUTED, *PASSES)
    return any(
        min(start, value) < end < max(start, value)
        and bracket.probes[start].verdict != bracket.probes[end].verdict
        for start in starts
        for end in bracket.values(*_DECIDED, Verdict.ERROR)
    )


def _ends(bracket: Bracket) -> list[tuple[Fraction, Fraction]]:
    """The neighbours between which refutations or proofs begin."""
    values = sorted(bracket.probes)
    if bracket.ends:
        refuted, best = bracket.ends
        low, high = sorted((refuted, best if bracket.proved is None else bracket.proved))
        values = [value for value in values if low <= value <= high]
    ends = []
    for pair in itertools.pairwise(values):
        first, second = (bracket.probes[value].verdict for value in pair)
        if first != second and (first in _DECIDED or second in _DECIDED):
            ends.append(pair)
    return ends


def _middle(low: Fraction, high: Fraction) -> Fraction:
    """A simple fraction near the middle, which is geometric where the ends differ in size."""
    if 0 < 5 * low < high:
        return simplest_between(2 * low, high / 2)
    third = (high - low) / 3
    return simplest_between(low + third, high - third)
