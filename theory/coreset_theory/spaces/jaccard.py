"""Subsets of {0, …, d−1} under the Jaccard distance. A set is the tuple of its elements."""

import itertools
import math
from collections.abc import Collection
from fractions import Fraction

from coreset_theory.spaces import Space, by_embedding


def points(d: int) -> list[tuple[int, ...]]:
    """Every subset, smallest first."""
    return [s for size in range(d + 1) for s in itertools.combinations(range(d), size)]


def distance(x: Collection[int], y: Collection[int]) -> Fraction:
    """|x △ y| / |x ∪ y|, and 0 between two empty sets."""
    return Fraction(len(set(x) ^ set(y)), len({*x, *y}) or 1)


def embedding(x: Collection[int], d: int) -> tuple[Fraction, ...]:
    """Min-hash over all d! orders: each marks the set's first element, or that it has none."""
    mark, blank = Fraction(1, 2 * math.factorial(d)), Fraction(0)
    orders = itertools.permutations(range(d))
    firsts = (next((element for element in order if element in x), d) for order in orders)
    return tuple(mark if slot == first else blank for first in firsts for slot in range(d + 1))


def spelling(label: str) -> str:
    """The set (0, 2) as {0, 2}."""
    return "{" + label.strip("(,)") + "}"


SPACE = Space(
    "jaccard",
    "sets under Jaccard distance",
    distance,
    points,
    (1, 2, 3, 4),
    embedding,
    spelling,
    properties=by_embedding("min-hash over every order of the elements"),
)
