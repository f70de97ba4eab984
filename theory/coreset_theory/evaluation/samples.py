"""Every sample of a few points, with its exact probability."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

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


def at_least_once(chance: Fraction, copies: int) -> Fraction:
    """A lower bound on 1 − (1 − chance)^copies, which is rounded down as it is worked out."""
    never, square = _GRAIN, math.ceil((1 - chance) * _GRAIN)
    while copies:
        if copies % 2:
            never = math.ceil(Fraction(never * square, _GRAIN))
        square = math.ceil(Fraction(square * square, _GRAIN))
        copies //= 2
    return 1 - Fraction(never, _GRAIN)
