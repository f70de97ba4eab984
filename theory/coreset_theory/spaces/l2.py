"""ℓ2ᵈ: all of ℝᵈ, with Euclidean distance. Only a rational distance can be given exactly."""

from collections.abc import Sequence
from typing import Any

from coreset_theory.errors import Undecided
from coreset_theory.logic.folding import total
from coreset_theory.logic.formulas import Real, Value
from coreset_theory.roots import root_below
from coreset_theory.spaces import Property, Space, l1


def distance(x: Sequence[Any], y: Sequence[Any]) -> Value:
    """√Σ (x[i] − y[i])²."""
    if len(x) == 1:
        return l1.distance(x, y)
    square = total((a - b) ** 2 for a, b in zip(x, y, strict=True))
    if isinstance(square, Real) or root_below(square) ** 2 != square:
        raise Undecided("a Euclidean distance is not a known rational")
    return root_below(square)


SPACE = Space(
    "l2",
    "ℓ2 in every dimension",
    distance,
    properties={
        Property.NEGATIVE_TYPE: "a length is a multiple of its mean projection on a random line",
        Property.EUCLIDEAN: "by definition",
        Property.UNBOUNDED: "it is all of ℝᵈ",
    },
)
