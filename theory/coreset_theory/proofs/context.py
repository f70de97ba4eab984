"""What a rule may know of the claim, and the few things that every rule does with it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, join, term
from coreset_theory.proofs.facts import Facts
from coreset_theory.proofs.polynomials import constant_value
from coreset_theory.proofs.proof import InvalidProof, require
from coreset_theory.proofs.terms import Terms
from coreset_theory.spaces import Property

DRAWS = tree.Parameter("|Q|")


@dataclass(frozen=True)
class Rule:
    """`formula(context, *names, *arguments)` is true whenever it returns at all.

    A rule that `introduces` gets its new names as one tuple, and its formula is true for some
    choice of them. `reason` is how a proof cites it, with {0}, {1}, … for the arguments.
    """

    title: str
    reason: str
    formula: Callable[..., tree.Node]
    introduces: bool = False


class Context:
    """A claim, its lemmas, and the readers of its terms and formulas."""

    def __init__(self, conjecture: Conjecture, lemmas: Sequence[Conjecture] = ()) -> None:
        self.conjecture, self.lemmas = conjecture, list(lemmas)
        self.terms = Terms(conjecture.k, conjecture.power)
        self.facts = Facts(self.terms)
        self.mixes = set(tree.find(tree.Mixture, conjecture.matrix))
        """The claim assumes that their weights lie between 0 and 1."""

    def require_property(self, wanted: Property) -> None:
        space = self.conjecture.space
        require(wanted in space.properties, f"{space.description} is not known to be {wanted}")

    @property
    def draws(self) -> Real:
        """The size of the sample: a number if the claim gives one, and otherwise an unknown."""
        if (sampling := self.conjecture.sampling) is None:
            raise InvalidProof("the claim has no sample")
        size = constant_value(self.terms.polynomial(sampling.size))
        return Real(DRAWS if size is None or size <= 0 else term(math.ceil(size)))

    def point(self, center: tree.Node) -> tree.Node:
        """The center, which must be a single point."""
        require(len(self.terms.points_of(center)) == 1, "a single point was expected")
        return center

    def between(self, first: tree.Node, second: tree.Node, power: int = 1) -> Real:
        """The mean of dist^power between two *bodies*. A body is a point or a set."""
        own = None if power == self.conjecture.power else power
        match first, second:
            case tree.Set(), tree.Set():
                return Real(tree.MeanDistance(first, second, power))
            case (tree.Set() as points, center) | (center, tree.Set() as points):
                return Real(tree.Cost(points, self.point(center), (), own))
        distance = Real(tree.Distance(self.point(first), self.point(second)))
        return distance if power == 1 else distance**power

    def universal(self, formula: tree.Node) -> tuple[tree.Variable, tree.Among, tree.Node]:
        """The variable, range and body of a formula that starts with ∀."""
        match self.facts.normal_form(formula):
            case tree.Quantifier(True, tree.Variable() as variable, among, body) if variable.serial:
                return variable, among, body
        raise InvalidProof("a formula that starts with ∀ was expected")

    def instance(self, formula: tree.Node, places: Sequence[tree.Node]) -> tree.Node:
        """What follows from ∀x∀y… at these places, provided that they are in range.

        At a set, each comparison is averaged over the set's points, and at `Cuts` it is integrated.
        """
        ranges: list[tree.Node] = []
        averaged: list[tuple[tree.Node, tree.Node]] = []
        for place in places:
            variable, among, body = self.universal(formula)
            if isinstance(place, tree.Set | tree.Cuts):
                require(variable.threshold == isinstance(place, tree.Cuts), "the sorts differ")
                require(not (variable.threshold and among), "a threshold has no range")
                ranges += [tree.Within(place, region) for region in among]
                averaged.append((place, point := replace(variable, k=1)))
                require(point not in formula.free, "a variable is bound twice")
                formula = tree.substitute(body, {variable: point})
            else:
                size = len(self.terms.points_of(place))
                require(size <= len(self.terms.points_of(variable)), "the center is too large")
                ranges += [tree.Member(place, region) for region in among]
                formula = tree.substitute(body, {variable: place})
        require(len({point for _, point in averaged}) == len(averaged), "a variable is bound twice")
        for place, variable_ in reversed(averaged):
            formula = self.pointwise(formula, variable_, partial(_averaged, place, variable_))
        return tree.Connective("implies", (join("and", ranges), formula))

    def pointwise(
        self, formula: tree.Node, point: tree.Node, change: Callable[[tree.Comparison], tree.Node]
    ) -> tree.Node:
        """The formula with each comparison that mentions the point changed.

        If the formula holds at many points, each such comparison holds at all of them, unless a
        part that does not mention the point settles it. So they may be averaged, or go to a limit.
        """
        form = self.facts.normal_form(formula)
        if point not in form.free:
            return form
        match form:
            case tree.Comparison():
                return change(form)
            case tree.Connective("and" | "or" as operator, operands):
                varying = sum(point in operand.free for operand in operands)
                require(operator == "and" or varying == 1, "which case holds depends on the point")
                changed = (self.pointwise(operand, point, change) for operand in operands)
                return tree.Connective(operator, tuple(changed))
        raise InvalidProof("only comparisons can be averaged")


def _averaged(place: tree.Node, point: tree.Node, comparison: tree.Comparison) -> tree.Node:
    # A class of thresholds may have length 0, and then nothing strict remains.
    weakened = isinstance(place, tree.Cuts) and comparison.relation == "<"
    left, right = (tree.Average(place, point, side) for side in comparison.children)
    return tree.Comparison("<=" if weakened else comparison.relation, left, right)


def number(node: tree.Node) -> int:
    """An argument that must be a small whole number."""
    if not isinstance(node, tree.Constant) or node.value not in range(1000):
        raise InvalidProof("a small whole number was expected")
    return int(node.value)


def average_over_a_set(node: tree.Node) -> tree.Average:
    """An argument that gives a function of a point, as the function's average over a set."""
    if not isinstance(node, tree.Average) or not isinstance(node.points, tree.Set):
        raise InvalidProof("an average over a set was expected")
    return node


def value_at(average: tree.Average, point: tree.Node) -> Real:
    """The function that is averaged, at one point."""
    return Real(tree.substitute(average.body, {average.variable: point}))


def over(average: tree.Average, formula: tree.Node) -> tree.Node:
    """A formula in the average's variable, for every point of its set."""
    return tree.Quantifier(True, average.variable, (tree.Support(average.points),), formula)
