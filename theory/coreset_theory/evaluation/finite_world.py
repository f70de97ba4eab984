"""Formulas over a space whose points are listed. Distances and weights may be unknowns."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import cast

from coreset_theory.definitions.cost import cost, opt
from coreset_theory.definitions.thresholds import ThresholdFunction, thresholds
from coreset_theory.evaluation.interpretation import Bindings, Interpretation, Sites
from coreset_theory.logic import tree
from coreset_theory.logic.folding import all_of, any_of, provided, total
from coreset_theory.logic.formulas import Truth, Value
from coreset_theory.spaces import Space, space_named

Row = Sequence[Value]
_ANY = space_named("any")


class FiniteWorld(Interpretation):
    """A finite space, whose points are also its only centers.

    `rows` are the points' coordinates if the space has them, and otherwise the distance matrix.
    `weights` gives each set's weights, which sum to 1, and a positive entry for each point of a
    region.
    """

    def __init__(
        self,
        space: Space,
        rows: Sequence[Row],
        weights: Mapping[str, Row],
        parameters: Mapping[str, Value],
        k: int = 1,
        power: int = 1,
    ) -> None:
        super().__init__(parameters)
        self.space, self.rows, self.named_weights = space, list(rows), weights
        self.size, self.k, self.power = len(rows), k, power
        self.measured: dict[tuple[object, ...], Value] = {}
        self.thresholds: list[ThresholdFunction] = []

    def distance(self, a: int, b: int) -> Value:
        """The distance between two points."""
        if not self.space.has_coordinates:
            return self.rows[a][b]
        key = (a, b) if a < b else (b, a)
        if key not in self.measured:
            assert self.space.distance
            same = a == b
            self.measured[key] = (
                Fraction(0) if same else self.space.distance(self.rows[a], self.rows[b])
            )
        return self.measured[key]

    def weights(self, node: tree.Node) -> Row:
        """The weight of each point in a set or a region."""
        match node:
            case tree.Mixture(first, second, weight):
                t = self.value(weight, {})
                both = zip(self.weights(first), self.weights(second), strict=True)
                return [t * a + (1 - t) * b for a, b in both]
            case tree.Support(points):
                return self.weights(points)
        assert isinstance(node, tree.Set | tree.Allowed)
        return self.named_weights[node.name]

    def cost(self, points: tree.Node, center: Sites) -> Value:
        """The cost of a center on a set."""
        key = (points, center)
        if key not in self.measured:
            weighted = enumerate(self.weights(points))
            self.measured[key] = cost(center, weighted, self.distance, self.power)
        return self.measured[key]

    def centers(self, sites: Iterable[int] | None = None) -> list[Sites]:
        """Every center made of these points, or of any listed points."""
        pool = range(self.size) if sites is None else list(dict.fromkeys(sites))
        return [c for k in range(1, self.k + 1) for c in itertools.combinations(pool, k)]

    def allowed(self, among: tree.Among) -> list[Sites]:
        """The listed centers that are, or may be, in all these regions."""
        return [c for c in self.centers() if all_of(self.member(c, r) for r in among) is not False]

    def opt(self, points: tree.Node, among: tree.Among) -> Value:
        """The least cost of an allowed center. A claim assumes that there is one."""
        candidates = self.allowed(among)
        return opt(candidates, lambda c: self.cost(points, c)) if candidates else Fraction(0)

    def best_center(self, points: tree.Node, among: tree.Among) -> Sites:
        """An allowed center of least cost, where everything is known."""
        return min(self.allowed(among), key=lambda c: cast(Fraction, self.cost(points, c)))

    def reason(self, node: tree.Quantifier, bindings: Bindings) -> str | None:
        """Why a quantifier has no witness, unless it is just that each case was tried."""
        return None

    def measure(self, term: tree.Node, bindings: Bindings) -> Value:
        match term:
            case tree.Cost(points, center):
                return self.cost(points, bindings[center])
            case tree.Distance(first, second):
                return self.distance(bindings[first][0], bindings[second][0])
            case tree.Share(points, threshold):
                accepts = self.thresholds[bindings[threshold][0]]
                weighted = zip(self.weights(points), self.rows, strict=False)
                return total(provided(accepts(row), weight) for weight, row in weighted)
        if (term,) not in self.measured:
            self.measured[term,] = self._whole(term)
        return self.measured[term,]

    def _whole(self, term: tree.Node) -> Value:
        if isinstance(term, tree.Opt):
            return self.opt(term.points, term.among)
        assert isinstance(term, tree.MeanDistance)
        second = list(enumerate(self.weights(term.second)))
        first = enumerate(self.weights(term.first))
        return total(weight * cost((a,), second, self.distance) for a, weight in first)

    def member(self, center: Sites, region: tree.Node) -> Truth:
        weights = self.weights(region)
        return all_of(self._has(weights, site) for site in center)

    def _has(self, weights: Row, site: int) -> Truth:
        if site < self.size:
            return weights[site] > 0
        matches = (all_of((w > 0, self.distance(a, site) == 0)) for a, w in enumerate(weights))
        return any_of(matches)

    def within(self, points: tree.Node, region: tree.Node) -> Truth:
        both = zip(self.weights(points), self.weights(region), strict=True)
        return all_of(any_of((inner <= 0, outer > 0)) for inner, outer in both)

    def listing(self, node: tree.Quantifier) -> list[Sites]:
        """The listed values of a quantifier's variable."""
        if not is_threshold(node):
            return self.centers()
        self.thresholds = self.thresholds or thresholds(self.rows[: self.size])
        return [(index,) for index in range(len(self.thresholds))]

    def quantify(self, node: tree.Quantifier, bindings: Bindings, asserted: bool) -> Truth:
        return self.across(node, bindings, self.listing(node), asserted)

    def witness(self, node: tree.Quantifier, bindings: Bindings) -> Sites | None:
        """A value that makes a ∀ false or an ∃ true, where everything is known."""
        cases = self.listing(node)
        return next((c for c in cases if self.at(node, bindings, c, True) != node.universal), None)


def is_threshold(node: tree.Quantifier) -> bool:
    """Whether a quantifier ranges over threshold functions."""
    return isinstance(node.variable, tree.Variable) and node.variable.threshold


def arithmetic(parameters: Mapping[str, Value]) -> FiniteWorld:
    """The world with no points, for formulas about real numbers alone."""
    return FiniteWorld(_ANY, (), {}, parameters)
