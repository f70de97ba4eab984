"""A formula with its quantifiers removed and each cost an unknown number.

An asserted ∃ gets a new name for its center, and an asserted ∀ is assumed of the named centers
only. So if the result is unsatisfiable the formula is, but a model may fit no real instance.
"""

from __future__ import annotations

from fractions import Fraction

from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.finite_world import is_threshold
from coreset_theory.evaluation.interpretation import Bindings, Interpretation, Sites
from coreset_theory.logic import tree
from coreset_theory.logic.folding import all_of, any_of
from coreset_theory.logic.formulas import Formula, Real, Truth, Value
from coreset_theory.logic.notation import TEXT


class Abstraction(Interpretation):
    """Names centers as it meets them. `universe` holds those at which each ∀ is assumed."""

    is_exact = False
    writes_a_query = True

    def __init__(self, conjecture: Conjecture) -> None:
        super().__init__({name: Real(tree.Parameter(name)) for name in conjecture.parameters})
        self.names: list[tree.Variable] = []
        self.universe: list[int] = []
        self.optimal: dict[tree.Median, Sites] = {}
        self._chosen: dict[tuple[object, ...], Sites] = {}
        self._unknowns: dict[tuple[object, ...], Real] = {}

    def center(self, node: tree.Node) -> Sites:
        """The name of a Center argument or a median."""
        if isinstance(node, tree.Median):
            return self.optimal.setdefault(node, self._name((node,), tree.Variable(TEXT(node))))
        assert isinstance(node, tree.Variable)
        return self._name((node,), node)

    def encode(self, formula: tree.Node) -> Truth:
        """The formula, with its free centers named."""
        return self.truth(formula, {center: self.center(center) for center in formula.free})

    def widen(self) -> bool:
        """Assume each ∀ of every center named so far. Returns whether that adds any."""
        grown = len(self.universe) < len(self.names)
        self.universe = list(range(len(self.names)))
        self.known.clear()
        return grown

    def optimality(self) -> Truth:
        """Each optimal center is allowed, and no named center that is allowed costs less."""
        facts: list[Truth] = []
        for median, best in self.optimal.items():
            facts += [self.member(best, region) for region in median.among]
            for other in self._sorted(threshold=False):
                outside = [~self._flag("in", other, region) for region in median.among]
                least = self._cost(median.points, best) <= self._cost(median.points, other)
                facts.append(any_of([*outside, least]))
        return all_of(facts)

    def quantify(self, node: tree.Quantifier, bindings: Bindings, asserted: bool) -> Truth:
        if node.universal == asserted:
            return self.across(node, bindings, self._sorted(is_threshold(node)), asserted)
        assert isinstance(node.variable, tree.Variable)
        key = (id(node), *(bindings[variable] for variable in node.free))
        return self.at(node, bindings, self._name(key, node.variable), asserted)

    def measure(self, term: tree.Node, bindings: Bindings) -> Value:
        match term:
            case tree.Cost(points, center):
                return self._cost(points, bindings[center])
            case tree.Opt(points, among):
                return self._cost(points, self.center(tree.Median(points, among)))
            case tree.Share(points, threshold):
                return self._average("share", points, bindings[threshold])
            case tree.Distance(first, second):
                a, b = sorted((bindings[first], bindings[second]))
                return Fraction(0) if a == b else self._unknown("dist", a, b)
        assert isinstance(term, tree.MeanDistance)
        return self._mean_distance(term.first, term.second)

    def member(self, center: Sites, region: tree.Node) -> Truth:
        return self._flag("in", center, region)

    def within(self, points: tree.Node, region: tree.Node) -> Truth:
        if region == tree.Support(points):
            return True
        if not isinstance(points, tree.Mixture):
            return self._flag("within", points, region)
        t = self.value(points.weight, {})
        first, second = self.within(points.first, region), self.within(points.second, region)
        return all_of((any_of((t <= 0, first)), any_of((t >= 1, second))))

    def _cost(self, points: tree.Node, center: Sites) -> Value:
        return self._average("cost", points, center)

    def _average(self, what: str, points: tree.Node, at: Sites) -> Value:
        if not isinstance(points, tree.Mixture):
            return self._unknown(what, at, points)
        t = self.value(points.weight, {})
        first, second = (self._average(what, part, at) for part in (points.first, points.second))
        return t * first + (1 - t) * second

    def _mean_distance(self, first: tree.Node, second: tree.Node) -> Value:
        for one, other in ((first, second), (second, first)):
            if isinstance(one, tree.Mixture):
                t = self.value(one.weight, {})
                a, b = self._mean_distance(one.first, other), self._mean_distance(one.second, other)
                return t * a + (1 - t) * b
        return self._unknown("mean_distance", *sorted((first, second), key=TEXT))

    def _flag(self, what: str, inner: Sites | tree.Node, region: tree.Node) -> Formula:
        return self._unknown(what, inner, region) > 0

    def _unknown(self, what: str, *arguments: Sites | tree.Node) -> Real:
        key = (what, *arguments)
        if key not in self._unknowns:
            shown = (TEXT(a if isinstance(a, tree.Node) else self.names[a[0]]) for a in arguments)
            # The number keeps the name unique even where two centers print alike.
            name = f"{what}({','.join(shown)})#{len(self._unknowns)}"
            self._unknowns[key] = Real(tree.Parameter(name))
        return self._unknowns[key]

    def _name(self, key: tuple[object, ...], variable: tree.Variable) -> Sites:
        if key not in self._chosen:
            self._chosen[key] = (len(self.names),)
            self.names.append(variable)
        return self._chosen[key]

    def _sorted(self, threshold: bool) -> list[Sites]:
        return [(site,) for site in self.universe if self.names[site].threshold == threshold]
