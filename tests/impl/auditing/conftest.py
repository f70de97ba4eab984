"""Every claim of a report, recomputed from the points in Fractions."""

import math
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from stable_coresets.core.report import Leaf


def exact(value):
    value = value.item() if isinstance(value, np.integer | np.bool_) else value
    return Fraction(*value.as_integer_ratio())


class Costs:
    def __init__(self, rows, weights):
        weights = [1] * len(rows) if weights is None else [exact(w) for w in weights]
        self.total = Fraction(sum(weights))
        self.shares = [Fraction(w) / sum(weights) for w in weights]
        self.columns = [[exact(v) for v in column] for column in zip(*rows, strict=True)]
        self.at = cache(self._at)
        self.opt = sum(min(self.at(i, v) for v in c) for i, c in enumerate(self.columns))

    def _at(self, i, x):
        return sum(w * abs(x - v) for w, v in zip(self.shares, self.columns[i], strict=True))

    def __call__(self, center):
        return sum(self.at(i, exact(x)) for i, x in enumerate(center))

    def share(self, i, r):
        return sum(w for w, v in zip(self.shares, self.columns[i], strict=True) if v <= r)


class Claims:
    def __init__(self, P, Q, weights=None, coreset_weights=None):
        self.F, self.G = Costs(P, weights), Costs(Q, coreset_weights)
        given = coreset_weights is not None and abs(self.G.total - 1) > 1e-6
        self.mass = self.G.total / self.F.total if given else 1
        self.knots = [{*p, *q} for p, q in zip(self.F.columns, self.G.columns, strict=True)]
        self.space = [(-math.inf, math.inf)] * len(self.knots)

    def peak(self, a, b, box):
        total = 0
        for i, (low, high) in enumerate(box):
            if a + b > 0 and (low == -math.inf or high == math.inf):
                return math.inf
            inside = [x for x in (*self.knots[i], low, high) if low <= x <= high]
            finite = [x for x in inside if abs(x) != math.inf]
            total += max(a * self.F.at(i, x) + b * self.G.at(i, x) for x in finite)
        return total

    def proves(self, tree, eps, eta, weak, boxes=None):
        boxes = boxes or [self.space, self.space]
        if isinstance(tree, Leaf):
            a, b = -1 - eta, tree.multiplier * (1 + eps)
            y_part = a * self.F.opt + b * self.G.opt if weak else self.peak(a, b, boxes[1])
            return tree.multiplier >= 0 and self.peak(1, -tree.multiplier, boxes[0]) + y_part <= 0
        low, high = boxes[tree.center][tree.coordinate]
        assert low <= tree.at <= high
        for child, side in ((tree.below, (low, tree.at)), (tree.above, (tree.at, high))):
            parts = [list(box) for box in boxes]
            parts[tree.center][tree.coordinate] = side
            if not self.proves(child, eps, eta, weak, parts):
                return False
        return True

    def check(self, report, eps):
        F, G = self.F, self.G
        x, y = report.stable.witness
        self._ratio(report, "stable", eps, x, F(y), G(y))
        self._ratio(report, "weak", eps, report.weak.witness, F.opt, G.opt)
        self._error(report.strong, 0)
        self._error(report.rcda, F(report.reference) - self.mass * G(report.reference))
        i, r = report.approximation.witness
        assert abs(F.share(i, r) - G.share(i, r)) >= report.approximation.lower
        gaps = [abs(F.share(i, r) - G.share(i, r)) for i, own in enumerate(self.knots) for r in own]
        assert max(gaps) <= report.approximation.upper <= report.approximation.lower + 1e-9

    def _ratio(self, report, name, eps, x, F_y, G_y):
        bound = getattr(report, name)
        assert self.G(x) <= (1 + eps) * G_y
        self._reaches(self.F(x) - F_y, F_y, bound)
        assert (name in report.proofs) == (bound.upper < math.inf)
        if name in report.proofs:
            assert self.proves(report.proofs[name], eps, exact(bound.upper), name == "weak")

    def _error(self, bound, offset):
        F_x = self.F(bound.witness)
        self._reaches(abs(F_x - self.mass * self.G(bound.witness) - offset), F_x, bound)
        for sign in (1, -1) if bound.upper < math.inf else ():
            assert (
                self.peak(sign - exact(bound.upper), -sign * self.mass, self.space) <= sign * offset
            )

    @staticmethod
    def _reaches(excess, cost, bound):
        assert 0 <= bound.lower <= bound.upper
        if bound.lower == math.inf:
            assert cost == 0 < excess
        else:
            assert excess >= exact(bound.lower) * cost
            assert cost > 0 or bound.lower == 0


@pytest.fixture(scope="session")
def claims():
    return Claims
