"""Data that is one point p, repeated. Then opt(P) = 0, which leaves no room for rounding.

F(x) is the distance to p, and G is convex with slopes of at most 1, so the slopes with which G
leaves p decide everything.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from stable_coresets.auditing.l1.branching import Proved
from stable_coresets.core.arrays import Array
from stable_coresets.core.coordinates import as_fraction
from stable_coresets.core.report import Bound, Leaf
from stable_coresets.core.rounding import round_down, round_up
from stable_coresets.l1.columns import Columns
from stable_coresets.l1.sorting import Block


class _Direction(NamedTuple):
    """From p, G has this slope for at least the signed `step` along the coordinate."""

    slope: Fraction
    coordinate: int
    step: Fraction


class OnePoint:
    """Every notion in closed form, in exact arithmetic."""

    def __init__(self, p: Array, coreset: Columns, blocks: list[Block]) -> None:
        self._p, self._coreset = p, coreset
        directions = [direction for block in blocks for direction in _directions(p, block)]
        self._flattest, self._steepest = min(directions), max(directions)

    def strong(self) -> Bound[Array]:
        error = 0.0 if self._flattest.slope == 1 else math.inf
        return Bound(error, error, self._p)

    def rcda(self, reference: Array) -> Bound[Array]:
        # At x = p the two sides must agree: G has slope 1 all the way from p to the reference.
        p, coreset = self._p, self._coreset
        upwards, downwards = reference > p, reference < p
        if (upwards & (coreset.greatest > p) | downwards & (coreset.least < p)).any():
            return Bound(math.inf, math.inf, p)
        error = 1 - self._flattest.slope
        return Bound(round_down(error), round_up(error), self._along(self._flattest, Fraction(1)))

    def worst_ratio(self, eps: Fraction, *, weak: bool) -> Proved:
        flattest, steepest, p = self._flattest, self._steepest, self._p
        if flattest.slope <= 0:
            coreset = self._coreset
            median: Array = np.where(
                np.equal(coreset.median, p), coreset.upper_median, coreset.median
            )
            return Bound(math.inf, math.inf, (median, p)), None
        if eps > 0 and flattest.slope < 1:
            room = eps * Fraction(float(self._coreset.opt.sum())) / 2
            part = Fraction(2) ** math.floor(
                math.log2(room.numerator) - math.log2(room.denominator)
            )
            x = self._along(flattest, part / abs(flattest.step))
            return Bound(math.inf, math.inf, (x, p)), None
        multiplier = 1 / flattest.slope
        if weak:
            return Bound(0.0, 0.0, (p, p)), Leaf(multiplier)
        ratio = (1 + eps) * steepest.slope / flattest.slope
        x = self._along(flattest, Fraction(1))
        y = self._along(steepest, abs(flattest.step / steepest.step) / ratio)
        if multiplier > 1e300:
            return Bound(round_down(min(ratio - 1, Fraction(10**300))), math.inf, (x, y)), None
        upper = round_up((1 + eps) * multiplier - 1)
        return Bound(round_down(ratio - 1), upper, (x, y)), Leaf(multiplier)

    def _along(self, direction: _Direction, part: Fraction) -> Array:
        position = np.array([as_fraction(value) for value in self._p], dtype=object)
        position[direction.coordinate] += part * direction.step
        return position


def _directions(p: Array, block: Block) -> list[_Direction]:
    directions = []
    for row, i in enumerate(block.columns.tolist()):
        values = block.values[row]
        weights = np.ones(len(values)) if block.weights is None else block.weights[row]
        total = _sum(weights)
        for sign, ahead in ((1, values > p[i]), (-1, values < p[i])):
            step = Fraction(sign)
            if ahead.any():
                step = as_fraction(values[ahead][0 if sign > 0 else -1]) - as_fraction(p[i])
            directions.append(_Direction(1 - 2 * _sum(weights[ahead]) / total, i, step))
    return directions


def _sum(weights: Array) -> Fraction:
    values, counts = np.unique(weights, return_counts=True)
    terms = zip(values.tolist(), counts.tolist(), strict=True)
    return sum((Fraction(value) * count for value, count in terms), Fraction(0))
