"""Bit strings of length d, with the number of places at which they differ as distance."""

import itertools
from collections.abc import Sequence
from fractions import Fraction

from coreset_theory.spaces import Property, Space, by_embedding


def points(d: int) -> list[tuple[int, ...]]:
    """Every string of d bits."""
    return list(itertools.product((0, 1), repeat=d))


def distance(x: Sequence[object], y: Sequence[object]) -> int:
    """The number of places at which two strings differ, over any alphabet."""
    return sum(a != b for a, b in zip(x, y, strict=True))


def embedding(x: Sequence[int], d: int, letters: int = 2) -> tuple[Fraction, ...]:
    """One coordinate for each place and letter, which is 1/2 where the string has that letter."""
    return tuple(Fraction(x[i] == letter, 2) for i in range(d) for letter in range(letters))


SPACE = Space(
    "hamming",
    "bit strings under Hamming distance",
    distance,
    points,
    (1, 2, 3, 4),
    embedding,
    properties=by_embedding("each place is a coordinate")
    | {Property.MEDIAN_SPACE: "take the majority bit at each place"},
)
