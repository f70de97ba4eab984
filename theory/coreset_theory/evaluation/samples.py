"""Every sample of a few points, with its exact probability."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from coreset_theory.errors import Undefined
from coreset_theory.logic.folding import total
from coreset_theory.logic.formulas import Real, Value

Draw = tuple[int, ...]
"""How often each point was drawn."""
_GRAIN = 2**256


@dataclass(frozen=True)
class Sampler:
    """`size` independent draws, each of which picks a point in proportion to its `odds`."""

    odds: tuple[int, ...]
    size: int

    @cached_property
    def support(self) -> list[int]:
        """The points that can be drawn."""
        return [point for point, odds in enumerate(self.odds) if odds]

    @cached_property
    def sequences(self) -> int:
        """The common denominator of the samples' probabilities."""
        return int(sum(self.odds) ** self.size)

    @property
    def outcomes(self) -> int:
        """The number of different samples."""
        return math.comb(self.size + len(self.support) - 1, len(self.support) - 1)

    def ways(self, sample: Draw) -> int:
        """The sample's probability, times `sequences`."""
        terms = zip(itertools.accumulate(sample), sample, self.odds, strict=True)
        return math.prod(math.comb(so_far, count) * odds**count for so_far, count, odds in terms)

    def samples(self) -> Iterator[tuple[Draw, Fraction]]:
        """Every sample that can be drawn, with its probability."""
        slots = self.size + len(self.support) - 1
        for bars in itertools.combinations(range(slots), len(self.support) - 1):
            counts = [right - left - 1 for left, right in itertools.pairwise((-1, *bars, slots))]
            sample = self.placed(counts)
            yield sample, Fraction(self.ways(sample), self.sequences)

    def placed(self, counts: list[int]) -> Draw:
        """The sample with these counts on the support."""
        drawn = dict(zip(self.support, counts, strict=True))
        return tuple(drawn.get(point, 0) for point in range(len(self.odds)))


def may_be_positive(weight: Value) -> bool:
    """Whether a weight is not known to be 0."""
    return not isinstance(weight, Fraction | int) or weight != 0


def chances(weights: Sequence[Value], importances: Sequence[Value] | None) -> list[Value]:
    """The probability that one draw picks each point. None stands for equal importances."""
    if importances is None:
        return list(weights)
    odds = _odds(weights, importances)
    whole = total(odds)
    if any(not isinstance(each, Real) and each < 0 for each in odds) or not may_be_positive(whole):
        raise Undefined("an importance must not be negative, and must be positive somewhere")
    return [each / whole if may_be_positive(each) else each for each in odds]


def weighed(
    draw: Sequence[int], weights: Sequence[Value], importances: Sequence[Value] | None
) -> tuple[list[Value], Value]:
    """Q's weights, scaled to total 1, and its mass. A draw weighs the inverse of its chance."""
    size = sum(draw)
    if importances is None:
        return [Fraction(count, size) for count in draw], Fraction(1)
    both = zip(draw, importances, strict=True)
    raw = [Fraction(count, size) / score if count else Fraction(0) for count, score in both]
    whole = total(raw)
    scaled: list[Value] = [
        each / whole if 0 < count < size else Fraction(count, size)
        for each, count in zip(raw, draw, strict=True)
    ]
    return scaled, whole * total(_odds(weights, importances))


def _odds(weights: Sequence[Value], importances: Sequence[Value]) -> list[Value]:
    return [
        weight * score if may_be_positive(weight) and may_be_positive(score) else Fraction(0)
        for weight, score in zip(weights, importances, strict=True)
    ]


def at_least_once(chance: Fraction, copies: int) -> Fraction:
    """A lower bound on 1 − (1 − chance)^copies, which is rounded down as it is worked out."""
    never, square = _GRAIN, math.ceil((1 - chance) * _GRAIN)
    while copies:
        if copies % 2:
            never = math.ceil(Fraction(never * square, _GRAIN))
        square = math.ceil(Fraction(square * square, _GRAIN))
        copies //= 2
    return 1 - Fraction(never, _GRAIN)
