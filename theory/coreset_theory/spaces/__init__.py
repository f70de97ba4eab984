"""The spaces that a claim can be about. Each module of this package defines one, as `SPACE`."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any

from coreset_theory.errors import InputError


class Property(StrEnum):
    """What a proof may assume of a space, beyond that it is a metric."""

    NEGATIVE_TYPE = "negative type"
    """Σ cᵢcⱼ·dist(xᵢ, xⱼ) ≤ 0 whenever Σ cᵢ = 0."""
    CUTS = "a sum of cuts"
    """It embeds in ℓ1 with its distances unchanged."""
    MAJORITY = "medians by majority"
    """Every 1-median is a median of each coordinate."""
    EUCLIDEAN = "Euclidean"
    """It is all of ℝᵈ, and its distance comes from an inner product."""
    UNBOUNDED = "unbounded"
    """It has centers arbitrarily far from any set."""
    LINE = "a line"
    """Of any three points, one lies between the other two. `dimension=1` gives it."""
    MEDIAN_SPACE = "a median space"
    """Any three points have a point that lies between each two of them."""


def by_embedding(reason: str) -> dict[Property, str]:
    """The properties of a space that embeds in ℓ1."""
    return {Property.CUTS: reason, Property.NEGATIVE_TYPE: f"it embeds in ℓ1: {reason}"}


@dataclass(frozen=True)
class Space:
    """A family of metric spaces.

    With neither `distance` nor `points`, it is every metric space. With `distance` alone, it is
    ℝᵈ under that distance, for every d. With both, it has a finite space for each size,
    and `embedding(point, size)` may map that space isometrically into ℓ1. `spelling` turns a
    point's label into the way that a paper would write it.
    """

    name: str
    description: str
    distance: Callable[[Any, Any], Any] | None = None
    points: Callable[[int], Sequence[Any]] | None = None
    sizes: tuple[int, ...] = ()
    embedding: Callable[[Any, int], Sequence[Fraction | int]] | None = None
    spelling: Callable[[str], str] = str
    properties: Mapping[Property, str] = field(default_factory=dict, compare=False)
    """Each property that it has, with the reason."""

    @property
    def has_coordinates(self) -> bool:
        """Whether the centers are all of ℝᵈ."""
        return self.distance is not None and self.points is None

    def listing(self, size: int) -> tuple[tuple[tuple[Fraction, ...], ...], tuple[str, ...]]:
        """The distance matrix of the finite space of this size, and a label for each point."""
        assert self.points
        assert self.distance
        points = self.points(size)
        rows = tuple(tuple(Fraction(self.distance(a, b)) for b in points) for a in points)
        return rows, tuple(map(str, points))


def space_named(name: str) -> Space:
    """The space of this name."""
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    if name not in names:
        raise InputError(f"there is no space {name!r}; choose one of {', '.join(names)}")
    space: Space = importlib.import_module(f"{__name__}.{name}").SPACE
    return space
