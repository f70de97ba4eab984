"""ℓ∞ᵈ: all of ℝᵈ, with the largest of the coordinates' differences as distance."""

from collections.abc import Sequence
from typing import Any

from coreset_theory.logic.folding import greatest
from coreset_theory.logic.formulas import Value
from coreset_theory.spaces import Property, Space


def distance(x: Sequence[Any], y: Sequence[Any]) -> Value:
    """max |x[i] − y[i]|."""
    return greatest(abs(a - b) for a, b in zip(x, y, strict=True))


SPACE = Space(
    "linf",
    "ℓ∞ in every dimension",
    distance,
    properties={Property.UNBOUNDED: "it is all of ℝᵈ"},
)
