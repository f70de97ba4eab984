"""Genomes under the breakpoint distance.

A genome is one linear chromosome with each of the unsigned genes 0…d−1 once. Read backwards, it is
the same genome.
"""

import itertools
from collections.abc import Sequence
from fractions import Fraction

from coreset_theory.spaces import Space, by_embedding


def points(d: int) -> list[tuple[int, ...]]:
    """Every genome, read from its smaller end."""
    return [order for order in itertools.permutations(range(d)) if order[0] <= order[-1]]


def distance(x: Sequence[int], y: Sequence[int]) -> int:
    """The number of neighbouring pairs of x that are not neighbours in y."""
    return sum(abs(y.index(a) - y.index(b)) != 1 for a, b in itertools.pairwise(x))


def embedding(x: Sequence[int], d: int) -> tuple[Fraction, ...]:
    """One coordinate for each pair of genes, which is 1/2 where they are neighbours."""
    neighbours = {(min(pair), max(pair)) for pair in itertools.pairwise(x)}
    return tuple(Fraction(pair in neighbours, 2) for pair in itertools.combinations(range(d), 2))


SPACE = Space(
    "breakpoint",
    "genomes under breakpoint distance",
    distance,
    points,
    (3, 4),
    embedding,
    properties=by_embedding("each pair of neighbours is a coordinate"),
)
