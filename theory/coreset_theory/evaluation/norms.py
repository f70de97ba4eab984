"""Lengths in ℓ1, ℓ2 and ℓ∞, and the objective that a center is judged by."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from coreset_theory.evaluation.intervals import Known, square_root

Vector = tuple[Fraction, ...]
DUAL = {"l1": "linf", "l2": "l2", "linf": "l1"}


class Objective(NamedTuple):
    """Σ weight·distᵖᵒʷᵉʳ to the nearest of at most k points, in a norm."""

    norm: str
    k: int
    power: int


def difference(a: Sequence[Fraction], b: Sequence[Fraction]) -> Vector:
    """a − b."""
    return tuple(x - y for x, y in zip(a, b, strict=True))


def dot(a: Iterable[Fraction], b: Iterable[Fraction]) -> Fraction:
    """The inner product."""
    return sum((x * y for x, y in zip(a, b, strict=True) if x and y), Fraction(0))


def combination(weights: Sequence[Fraction], points: Sequence[Vector]) -> Vector:
    """Σ weight·point."""
    return tuple(dot(weights, column) for column in zip(*points, strict=True))


def mean(points: Sequence[Vector], weights: Sequence[Fraction]) -> Vector:
    """The weighted average."""
    total = sum(weights)
    return tuple(x / total for x in combination(weights, points))


def length(norm: str, vector: Vector, power: int = 1) -> Known:
    """‖vector‖ᵖᵒʷᵉʳ. An even power in ℓ2 takes no root."""
    if norm == "l1":
        return sum(map(abs, vector), Fraction(0)) ** power
    if norm == "linf":
        return max(map(abs, vector)) ** power
    square = dot(vector, vector)
    return square ** (power // 2) * (square_root(square) if power % 2 else 1)


def cost_at(
    center: Vector, points: Sequence[Vector], weights: Sequence[Fraction], norm: str, power: int
) -> Known:
    """Σ weight·‖center − point‖ᵖᵒʷᵉʳ."""
    lengths = (length(norm, difference(center, point), power) for point in points)
    return sum((w * gap for w, gap in zip(weights, lengths, strict=True)), Fraction(0))
