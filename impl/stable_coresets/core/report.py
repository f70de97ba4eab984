"""What an audit returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

Witness = TypeVar("Witness")
# A point in the form that the metric reads. In ℓ1 it is an array of floats, or of Fractions where
# floats cannot hold the center exactly.
Center = Any


@dataclass(frozen=True)
class Interval:
    """A quantity that lies between `lower` and `upper`."""

    lower: float
    upper: float


@dataclass(frozen=True)
class Bound(Interval, Generic[Witness]):
    """The least parameter that works: `witness` reaches `lower`, and `upper` is proved."""

    witness: Witness


@dataclass(frozen=True)
class Leaf:
    """A box of centers on which this Lagrange multiplier λ proves the upper bound."""

    multiplier: Fraction


@dataclass(frozen=True)
class Split:
    """A box cut in two at `at`, along one coordinate of x (center 0) or of y (center 1)."""

    center: int
    coordinate: int
    at: Fraction
    below: Leaf | Split
    above: Leaf | Split


@dataclass(frozen=True)
class Report:
    """How good a coreset of m points is for n points in d dimensions, over every center."""

    n: int
    m: int
    d: int
    eps: float
    reference: Center
    stable: Bound[tuple[Center, Center]]
    weak: Bound[Center]
    strong: Bound[Center]
    rcda: Bound[Center]
    # None outside ℓ1, and with `centers=`.
    approximation: Bound[tuple[int, float | Fraction]] | None
    proofs: dict[str, Leaf | Split] = field(repr=False)
    metric: str = "l1"
    # For each notion, how its bounds were found, or why there is none.
    notes: dict[str, str] = field(default_factory=dict, repr=False)
