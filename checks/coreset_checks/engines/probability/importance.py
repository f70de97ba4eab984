"""Draws in proportion to a term, each weighed by the inverse of its probability."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

from coreset_theory import Undecided
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.finite_world import FiniteWorld
from coreset_theory.evaluation.interpretation import Bindings
from coreset_theory.evaluation.samples import chances, weighed
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Value


@dataclass(frozen=True)
class Importance:
    """The term's value at each point of a population, and the odds of drawing each."""

    values: Sequence[Value]
    odds: tuple[int, ...]

    @staticmethod
    def of(average: tree.Node, world: FiniteWorld, centers: Bindings) -> Importance:
        """At these fixed centers. It is `Undecided` if a probability is not a known rational."""
        assert isinstance(average, tree.Average)
        values = world.importances(average, centers)
        if not all(isinstance(value, Fraction | int) for value in values):
            raise Undecided("an importance is irrational")
        return Importance(values, _whole(chances(world.weights(average.points), values)))

    def weighed(self, drawn: Example) -> Example:
        """The example whose Q has the number of draws of each point, with their weights instead."""
        weights, mass = weighed(drawn.counts["Q"], drawn.weights["P"], self.values)
        counts = {**drawn.counts, "Q": _whole(weights)}
        return replace(drawn, counts=counts, mass=cast(Fraction, mass))


def _whole(shares: Sequence[Value]) -> tuple[int, ...]:
    """The least whole numbers in the proportions of these, which add up to 1."""
    fractions = cast(Sequence[Fraction], shares)
    scale = math.lcm(*(share.denominator for share in fractions))
    return tuple(int(share * scale) for share in fractions)
