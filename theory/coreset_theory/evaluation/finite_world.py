"""Formulas over a space whose points are listed. Distances and weights may be unknowns."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import cast

from coreset_theory.definitions.cost import cost, opt
from coreset_theory.definitions.thresholds import ThresholdFunction, thresholds
from coreset_theory.errors import InputError, Undecided, Undefined, Unreadable
from coreset_theory.evaluation.couplings import cheapest_coupling
from coreset_theory.evaluation.expectations import Drawn, Expectations
from coreset_theory.evaluation.functions import applied, in_domain
from coreset_theory.evaluation.interpretation import Bindings, Interpretation, Sites
from coreset_theory.evaluation.intervals import Known, smallest
from coreset_theory.evaluation.samples import may_be_positive
from coreset_theory.logic import tree
from coreset_theory.logic.folding import all_of, any_of, least, provided, total
from coreset_theory.logic.formulas import Real, Truth, Value
from coreset_theory.logic.geometry import size_of
from coreset_theory.logic.notation import TEXT
from coreset_theory.spaces import Space, space_named

Row = Sequence[Value]
_ANY = space_named("any")


class FiniteWorld(Interpretation):
    """A finite space, whose points are also its only centers.

    `rows` are the points' coordinates if the space has them, and otherwise the distance matrix.
    `weights` gives each set's weights, which sum to 1, and a positive entry for each point of a
    region. Wherever a method takes a `k` or a `power`, None is the world's own.
    """

    mass: Value = Fraction(1)
    """The total weight of Q over that of P."""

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
        self._values: dict[tuple[object, ...], Value] = {}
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
            case tree.Set(example=Drawn() as sample):
                return sample.weights
        assert isinstance(node, tree.Set | tree.Allowed)
        return self.named_weights[node.name]

    def rational_weights(self, points: tree.Node) -> Sequence[Fraction]:
        """A set's weights, for a method that can use no others."""
        weights = self.weights(points)
        if not all(isinstance(weight, Fraction | int) for weight in weights):
            raise Undecided("a weight is irrational")
        return cast(Sequence[Fraction], weights)

    def support(self, points: tree.Node) -> list[tuple[int, Value]]:
        """The points that a set has, or may have, with their weights."""
        return [(site, w) for site, w in enumerate(self.weights(points)) if may_be_positive(w)]

    def nearest(self, site: int, center: Sites) -> Value:
        """The distance from a point to the nearest point of a center."""
        gaps = [self.distance(site, each) for each in center]
        if any(isinstance(gap, Real) for gap in gaps):
            return least(gaps)
        return cast(Fraction, smallest(cast(list[Known], gaps)))

    def cost(self, points: tree.Node, center: Sites, power: int | None = None) -> Value:
        """The cost of a center on a set."""
        key = (points, center, power or self.power)
        if key not in self.measured:
            weighted = enumerate(self.weights(points))
            self.measured[key] = cost(center, weighted, self.distance, power or self.power)
        return self.measured[key]

    def centers(self, sites: Iterable[int] | None = None, k: int | None = None) -> list[Sites]:
        """Every center made of these points, or of any listed points."""
        pool = range(self.size) if sites is None else list(dict.fromkeys(sites))
        sizes = range(1, (k or self.k) + 1)
        return [center for size in sizes for center in itertools.combinations(pool, size)]

    def k_of(self, node: tree.Quantifier) -> int:
        """The most points that a quantifier's center has."""
        return size_of(node.variable, self.k)

    def allowed(self, among: tree.Among, k: int | None = None) -> list[Sites]:
        """The listed centers that are, or may be, in all these regions."""
        centers = self.centers(k=k)
        return [c for c in centers if all_of(self.member(c, r) for r in among) is not False]

    def opt(
        self, points: tree.Node, among: tree.Among, k: int | None = None, power: int | None = None
    ) -> Value:
        """The least cost of an allowed center. A claim assumes that there is one."""
        candidates = self.allowed(among, k)
        return opt(candidates, lambda c: self.cost(points, c, power)) if candidates else Fraction(0)

    def best_center(
        self, points: tree.Node, among: tree.Among, k: int | None = None, power: int | None = None
    ) -> Sites:
        """An allowed center of least cost, where everything is known."""
        return min(
            self.allowed(among, k), key=lambda c: cast(Fraction, self.cost(points, c, power))
        )

    def sample_medians(self, median: tree.Median) -> tuple[list[Sites], bool]:
        """One or more optimal centers of a sample, and whether there is no other."""
        if self.writes_a_query:
            raise Unreadable("a median of the sample inside an expectation")
        return self._optimal(median, self.allowed(median.among, median.k)), True

    def _optimal(self, median: tree.Median, centers: Iterable[Sites]) -> list[Sites]:
        best = self.value(tree.Opt(*median.fields), {})
        if found := [c for c in centers if self.cost(median.points, c, median.power) <= best]:
            return found
        raise Undefined("no center is allowed")

    @cached_property
    def expectations(self) -> Expectations:
        """The samples, and the choice of their medians."""
        return Expectations(self)

    def importances(self, importance: tree.Average, bindings: Bindings) -> list[Value]:
        """The averaged term at each listed point, and 0 where the set has no weight."""
        point, body = importance.variable, importance.body
        return [
            self.value(body, {**bindings, point: (site,)}) if may_be_positive(w) else Fraction(0)
            for site, w in enumerate(self.weights(importance.points))
        ]

    def decide(self, formula: tree.Node, bindings: Bindings) -> Truth:
        """The truth of a whole statement, however the samples' tied medians are chosen.

        If it fails for one choice, the world keeps that choice, so that it can be explained.
        """
        if self.expectations.choice is not None:
            self.choose(None)
        try:
            return self.truth(formula, bindings)
        except Undecided:
            choices, complete = self.expectations.choices()
            if not choices[0]:
                raise
        for choice in choices:
            self.choose(choice)
            try:
                if not self.truth(formula, bindings):
                    return False
            except Undecided:
                complete = False
        self.choose(None)
        if complete and self.expectations.choices()[0] == choices:
            return True
        raise Undecided("it may depend on which tied medians the samples have")

    def choose(self, medians: Bindings | None) -> None:
        """Fix the samples' medians, and forget what depended on the last choice."""
        self.expectations.choice = medians
        self.known.clear()
        self._values.clear()

    def reason(self, node: tree.Quantifier, bindings: Bindings) -> str | None:
        """Why a quantifier has no witness, unless it is just that each case was tried."""
        return None

    def measure(self, term: tree.Node, bindings: Bindings) -> Value:
        match term:
            case tree.Cost(points, center, _, power):
                return self.cost(points, bindings[center], power)
            case tree.Distance(first, second):
                point, sites = sorted((bindings[first], bindings[second]), key=len)
                if len(sites) == 1:
                    return self.distance(point[0], sites[0])
                if len(point) > 1:
                    raise InputError("two centers of several points have no dist; use costs")
                return self.nearest(point[0], sites)
            case tree.Mass(points):
                sample = cast(tree.Set, points).example
                return sample.mass if isinstance(sample, Drawn) else self.mass
            case tree.Share(points, threshold):
                accepts = self.thresholds[bindings[threshold][0]]
                weighted = zip(self.weights(points), self.rows, strict=False)
                return total(provided(accepts(row), weight) for weight, row in weighted)
        key = (term, *(bindings[variable] for variable in term.free))
        if key not in self._values:
            self._values[key] = self._compound(term, bindings)
        return self._values[key]

    def _compound(self, term: tree.Node, bindings: Bindings) -> Value:
        match term:
            case tree.Opt():
                return self.opt(*term.fields)
            case tree.Average(points, point, body):
                return total(
                    weight * self.value(body, {**bindings, point: (site,)})
                    for site, weight in self.support(points)
                )
            case tree.MeanDistance(first, second, power):
                return total(w * self.cost(second, (a,), power) for a, w in self.support(first))
            case tree.Function():
                return self._function(term, self.value(term.argument, bindings))
            case tree.Expectation():
                return self.expectations.value(term, bindings)
        assert isinstance(term, tree.Wasserstein)
        return self.wasserstein(term)

    def _function(self, term: tree.Function, argument: Value) -> Value:
        if isinstance(argument, Real):
            return self.unknown_function(term.name, argument)
        if not in_domain(term.name, argument):
            if self.writes_a_query:
                return Fraction(0)  # as for x / 0, any value will do
            raise Undefined(f"the argument of {TEXT(term)} is out of range; rule that out first")
        value = applied(term.name, argument)
        if self.writes_a_query and not isinstance(value, Fraction):
            return self.unknown_function(term.name, argument)
        return cast(Fraction, value)

    def unknown_function(self, name: str, argument: Value) -> Value:
        """sqrt, log, exp or ceil where a query needs it, and it is not a known rational."""
        raise Unreadable(name)

    def wasserstein(self, term: tree.Wasserstein) -> Value:
        """The least cost of a coupling. A world with unknowns overrides this to read it."""
        first, second = self.support(term.first), self.support(term.second)
        costs = [[self.distance(a, b) ** term.power for b, _ in second] for a, _ in first]
        weights = [[weight for _, weight in side] for side in (first, second)]
        if any(isinstance(value, Real) for row in (*costs, *weights) for value in row):
            raise Unreadable("a Wasserstein distance")
        supplies, demands = (list(filter(None, self.rational_weights(s))) for s in term.children)
        return cast(Fraction, cheapest_coupling(cast(list[list[Known]], costs), supplies, demands))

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
            return self.centers(k=self.k_of(node))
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
