"""Reads a term as a polynomial in *atoms*: parameters, distances, averages and the like.

Terms with the same polynomial have the same value. That rests on these facts alone:

- dist is symmetric and dist(x, x) = 0. A center is k points, and its distance is their least.
- A cost is the average of a power of the distance, and opt is the cost of a median.
- An average is linear in its term and in its set, and two averages may be taken in either order.
- An expectation is linear too, and `moments` gives that of a product of averages over the sample.
- x / 0 is 0. A claim that could depend on that value is refused before it gets here.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import MAX_EXPONENT, Real, term
from coreset_theory.proofs import polynomials as poly
from coreset_theory.proofs.moments import Draws, moment
from coreset_theory.proofs.polynomials import ONE, Monomial, Polynomial
from coreset_theory.proofs.proof import InvalidProof, require
from coreset_theory.roots import root_below

MAX_BINDERS = 5
Binder = tuple[tree.Node, tree.Node]
"""A set, and the variable that runs over it."""

# Neither is a Python name, so no claim and no certificate has a variable called so.
TEMPORARY, CANONICAL = "?", "·"


class Terms:
    """Reads terms for a claim with this k and power. `atoms` grows as new ones are met."""

    def __init__(
        self,
        k: int,
        power: int,
        counts: Sequence[tree.Node] = (),
        covering: tree.Node | None = None,
    ) -> None:
        self.k, self.power = k, power
        self.counts = counts
        """The parameters that the claim assumes to be whole."""
        self.covering = covering
        """An importance that is proved to be positive at every point."""
        self.atoms: list[tree.Node] = []
        self._numbers: dict[tree.Node, int] = {}
        self._ranks: dict[tree.Node, int] = {}
        self._known: dict[tree.Node, Polynomial] = {}
        self._serials = itertools.count(1)

    def polynomial(self, node: tree.Node) -> Polynomial:
        if node not in self._known:
            self._known[node] = self._read(node)
        return self._known[node]

    def term(self, polynomial: Polynomial) -> tree.Node:
        """A term with this polynomial. Equal polynomials give equal terms."""
        products = [
            _product([self.atoms[atom] for atom in monomial], coefficient)
            for monomial, coefficient in sorted(polynomial.items())
        ]
        return _joined("+", products) if products else term(0)

    def points_of(self, center: tree.Node) -> tuple[tree.Node, ...]:
        """The points that a center is made of, each in one spelling."""
        match center:
            case tree.Union(points) if points:
                return tuple(dict.fromkeys(p for point in points for p in self.points_of(point)))
            case tree.Part(whole, index) if index >= 0:
                points = self.points_of(whole)
                return (points[min(index, len(points) - 1)],)
            case tree.Median(_, _, k, power):
                center = replace(center, k=k or self.k, power=power or self.power)
        if not isinstance(center, tree.Variable | tree.Median):
            raise InvalidProof("a center was expected")
        size = center.k or self.k
        return (center,) if size == 1 else tuple(tree.Part(center, i) for i in range(size))

    def new_variable(self, threshold: bool = False) -> tree.Variable:
        """A point, or a threshold, that occurs nowhere yet."""
        return tree.Variable(TEMPORARY, next(self._serials), threshold, k=1)

    def unpacked(self, atom: tree.Node) -> tuple[list[Binder], tree.Node]:
        """The averages at the top of an atom, on new variables, and what is inside them."""
        binders: list[Binder] = []
        while isinstance(atom, tree.Average):
            variable = self.new_variable(isinstance(atom.points, tree.Cuts))
            binders.append((atom.points, variable))
            atom = tree.substitute(atom.body, {atom.variable: variable})
        return binders, atom

    def expected(
        self,
        body: tree.Node,
        m: Real,
        importance: tree.Average | None,
        size: tree.Node | None = None,
    ) -> Polynomial:
        """The mean over m draws. Given a `size`, a part with no closed form becomes an atom."""
        draws, parts = Draws(m, importance, importance == self.covering), []
        for monomial, coefficient in self.polynomial(body).items():
            drawn = tuple(atom for atom in monomial if self.atoms[atom].is_drawn)
            fixed = {tuple(atom for atom in monomial if atom not in drawn): coefficient}
            if not drawn:
                mean = ONE
            elif (known := moment(self, draws, [self.atoms[a] for a in drawn])) is not None:
                mean = self.polynomial(known.node)
            else:
                require(size, "a term depends on the sample other than through averages")
                mean = self._atom(
                    tree.Expectation(self.term({drawn: Fraction(1)}), m.node, importance)
                )
            parts.append(poly.multiply([fixed, mean]))
        return poly.add(parts)

    def _read(self, node: tree.Node) -> Polynomial:
        match node:
            case tree.Constant(Fraction() as value):
                return poly.constant(value)
            case tree.Parameter() | tree.Mass(tree.Set("Q")):
                return self._atom(node)
            case tree.Label(_, inner):
                return self.polynomial(inner)
            case tree.Arithmetic(operator, operands) if operands:
                return self._arithmetic(operator, operands)
            case tree.Function(_, argument):
                return self._function(node, self.polynomial(argument))
            case tree.Distance(first, second):
                pairs = itertools.product(self.points_of(first), self.points_of(second))
                return self._extreme("min", [self._distance(a, b) for a, b in pairs])
            case tree.Cost(tree.Set() | tree.Mixture() as points, center, _, power):
                p = self.new_variable()
                return self._average(
                    points, p, _raised(tree.Distance(p, center), power or self.power)
                )
            case tree.Opt(points, among, k, power):
                median = tree.Median(points, among, k, power)
                return self.polynomial(tree.Cost(points, median, (), power))
            case tree.MeanDistance(tree.Set() | tree.Mixture() as first, second, power):
                p = self.new_variable()
                return self._average(first, p, tree.Cost(second, p, (), power))
            case tree.Wasserstein(first, second, power):
                first, second = sorted((first, second), key=self._rank)
                return {} if first == second else self._atom(tree.Wasserstein(first, second, power))
            case tree.Expectation(body, tree.Node() as size, tree.Average() | None as importance):
                m = self.term(self.polynomial(tree.Function("ceil", size)))
                return self.expected(body, Real(m), importance, size)
            case tree.Share(tree.Set() | tree.Mixture() as points, threshold):
                p = self.new_variable()
                return self._average(points, p, tree.Share(p, threshold))
            case tree.Share(center, tree.Variable() as threshold):
                [point] = self.points_of(center)
                return self._atom(tree.Share(point, threshold))
            case tree.Average(points, tree.Variable(k=k) as variable, body) if (k or self.k) == 1:
                p = self.new_variable(isinstance(points, tree.Cuts))
                return self._average(points, p, tree.substitute(body, {variable: p}))
        raise InvalidProof(f"a {type(node).__name__} is no term that a proof can read")

    def _atom(self, node: tree.Node) -> Polynomial:
        if node not in self._numbers:
            self._numbers[node] = len(self.atoms)
            self.atoms.append(node)
        return {(self._numbers[node],): Fraction(1)}

    def _rank(self, node: tree.Node) -> int:
        """An order on nodes that never changes, for choosing one of several spellings."""
        return self._ranks.setdefault(node, len(self._ranks))

    def _distance(self, a: tree.Node, b: tree.Node) -> Polynomial:
        first, second = sorted((a, b), key=self._rank)
        return {} if a == b else self._atom(tree.Distance(first, second))

    def _arithmetic(self, operator: str, operands: tuple[tree.Node, ...]) -> Polynomial:
        match operator, operands:
            case "+", _:
                return poly.add(map(self.polynomial, operands))
            case "*", _:
                return poly.multiply(map(self.polynomial, operands))
            case "-", (only,):
                return poly.scaled(self.polynomial(only), -1)
            case "-", (left, right):
                return poly.add([self.polynomial(left), poly.scaled(self.polynomial(right), -1)])
            case "/", (above, below):
                return poly.multiply([self.polynomial(above), self._inverse(below)])
            case "^", (base, exponent):
                return poly.multiply([self.polynomial(base)] * _exponent(exponent))
            case "abs", (only,):
                inner = self.polynomial(only)
                return self._extreme("max", [inner, poly.scaled(inner, -1)])
            case "max" | "min", _:
                return self._extreme(operator, list(map(self.polynomial, operands)))
        raise InvalidProof(f"{operator} has the wrong number of operands")

    def _inverse(self, node: tree.Node) -> Polynomial:
        """1/node, split into the inverses of its factors."""
        match node:
            case tree.Arithmetic("*", factors):
                return poly.multiply(map(self._inverse, factors))
            case tree.Arithmetic("^", (base, exponent)):
                return poly.multiply([self._inverse(base)] * _exponent(exponent))
            case tree.Arithmetic("/", (above, below)):
                return poly.multiply([self._inverse(above), self.polynomial(below)])
        divisor = self.polynomial(node)
        if not divisor:
            return {}
        if len(divisor) > 1:
            return self._atom(tree.Arithmetic("/", (term(1), self.term(divisor))))
        [(monomial, coefficient)] = divisor.items()
        inverses = (tree.Arithmetic("/", (term(1), self.atoms[atom])) for atom in monomial)
        return poly.scaled(poly.multiply(map(self._atom, inverses)), 1 / coefficient)

    def _extreme(self, operator: str, options: list[Polynomial]) -> Polynomial:
        values = [value for option in options if (value := poly.constant_value(option)) is not None]
        if len(values) == len(options):
            return poly.constant(max(values) if operator == "max" else min(values))
        terms = sorted(set(map(self.term, options)), key=self._rank)
        if len(terms) == 1:
            return options[0]
        return self._atom(tree.Arithmetic("max" if operator == "max" else "min", tuple(terms)))

    def _function(self, node: tree.Function, argument: Polynomial) -> Polynomial:
        value = poly.constant_value(argument)
        if node.name == "ceil" and self._is_whole(argument):
            return argument
        if value is not None and node.name == "ceil":
            return poly.constant(math.ceil(value))
        if value is not None and node.name == "sqrt" and root_below(abs(value)) ** 2 == value:
            return poly.constant(root_below(value))
        if (node.name == "log" and value == 1) or (node.name == "exp" and value == 0):
            return ONE if node.name == "exp" else {}
        return self._atom(tree.Function(node.name, self.term(argument)))

    def _is_whole(self, polynomial: Polynomial) -> bool:
        atoms = (self.atoms[atom] for atom in poly.variables(polynomial))
        whole = all(
            atom in self.counts or (isinstance(atom, tree.Function) and atom.name == "ceil")
            for atom in atoms
        )
        return whole and all(c.denominator == 1 for c in polynomial.values())

    def _average(self, points: tree.Node, p: tree.Node, body: tree.Node) -> Polynomial:
        match points:
            case tree.Mixture(first, second, weight):
                t = self.polynomial(weight)
                one, other = self._average(first, p, body), self._average(second, p, body)
                return poly.add(
                    [other, poly.multiply([t, poly.add([one, poly.scaled(other, -1)])])]
                )
            case tree.Cuts(accepted, rejected) if accepted or rejected:
                sides: list[tree.Node] = [tree.Share(center, p) for center in accepted]
                sides += [tree.Arithmetic("-", (term(1), tree.Share(c, p))) for c in rejected]
                return self._average(tree.Cuts(), p, tree.Arithmetic("*", (body, *sides)))
        require(isinstance(points, tree.Set | tree.Cuts), "a set was expected")
        parts = []
        for monomial, coefficient in self.polynomial(body).items():
            inside = tuple(atom for atom in monomial if p in self.atoms[atom].free)
            outside = {tuple(atom for atom in monomial if atom not in inside): coefficient}
            if inside or isinstance(points, tree.Cuts):
                parts.append(poly.multiply([outside, self._average_of(points, p, inside)]))
            else:
                parts.append(outside)
        return poly.add(parts)

    def _average_of(self, points: tree.Node, p: tree.Node, monomial: Monomial) -> Polynomial:
        """One atom, with all of its averages at the top, in the first of their possible orders."""
        binders, factors = [(points, p)], []
        for atom in monomial:
            inner, factor = self.unpacked(self.atoms[atom])
            binders += inner
            factors.append(factor)
        require(len(binders) <= MAX_BINDERS, "too many averages are nested")
        body = _product(factors, Fraction(1))
        taken = [v.serial for v in tree.find(tree.Variable, body) if v.name == CANONICAL]
        first = max(taken, default=0) + 1
        spellings = [self._spelt(order, body, first) for order in itertools.permutations(binders)]
        return self._atom(min(spellings, key=self._rank))

    def _spelt(self, binders: Sequence[Binder], body: tree.Node, first: int) -> tree.Node:
        names = [tree.Variable(CANONICAL, first + i, k=1) for i in range(len(binders))]
        renaming = {old: new for (_, old), new in zip(binders, names, strict=True)}
        atom = self.term(self.polynomial(tree.substitute(body, renaming)))
        for (points, _), name in zip(binders, names, strict=True):
            atom = tree.Average(points, name, atom)
        return atom


def divisor_of(atom: tree.Node) -> tree.Node | None:
    """t, if the atom is 1/t."""
    return atom.operands[1] if isinstance(atom, tree.Arithmetic) and atom.operator == "/" else None


def _exponent(node: tree.Node) -> int:
    if not isinstance(node, tree.Constant) or node.value not in range(MAX_EXPONENT + 1):
        raise InvalidProof(f"an exponent must be a whole number up to {MAX_EXPONENT}")
    return int(node.value)


def _raised(base: tree.Node, power: int) -> tree.Node:
    return tree.Arithmetic("^", (base, term(power)))


def _product(factors: list[tree.Node], coefficient: Fraction) -> tree.Node:
    return _joined("*", factors if factors and coefficient == 1 else [term(coefficient), *factors])


def _joined(operator: str, operands: list[tree.Node]) -> tree.Node:
    if len(operands) == 1:
        return operands[0]
    return tree.Arithmetic("+" if operator == "+" else "*", tuple(operands))
