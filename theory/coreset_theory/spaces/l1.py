"""ℓ1ᵈ: all of ℝᵈ, with the sum of the coordinates' differences as distance."""

from collections.abc import Sequence
from typing import Any

from coreset_theory.logic.folding import total
from coreset_theory.logic.formulas import Value
from coreset_theory.spaces import Property, Space


def distance(x: Sequence[Any], y: Sequence[Any]) -> Value:
    """Σ |x[i] − y[i]|, of exact or unknown coordinates."""
    return total(abs(a - b) for a, b in zip(x, y, strict=True))


SPACE = Space(
    "l1",
    "ℓ1 in every dimension",
    distance,
    properties={
        Property.CUTS: "|a − b| is the length of the levels r at which x ≤ r separates a from b",
        Property.NEGATIVE_TYPE: "it is a sum of cuts, and a cut is a squared distance",
        Property.MAJORITY: "the cost is a sum over the coordinates, each of which is free",
        Property.MEDIAN_SPACE: "the median of each coordinate lies between each two points",
        Property.UNBOUNDED: "it is all of ℝᵈ",
    },
)
