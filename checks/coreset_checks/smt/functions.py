"""sqrt, log, exp and ceil for a solver: an unknown for each, and what is true of it.

A root is pinned exactly. The others are only bounded, so a model must be replayed.
"""

from __future__ import annotations

import itertools
import math
from fractions import Fraction

from coreset_theory.errors import Unreadable
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Formula, Real, implies

KNOTS = (-8, -3, -1, 0, 1, 2, 4, 8)
"""The exponents at which exp is bounded by its tangent and by its value."""
STEPS = range(-1, 5)
"""The values at which ceil is exact."""


def without_functions(root: tree.Node) -> tuple[tree.Node, list[tree.Node]]:
    """The formula with an unknown for each function's value, and the conditions on those."""
    bound = {name for q in tree.find(tree.RealQuantifier, root) for name in q.names}
    values: dict[tree.Function, Real] = {}

    def named(node: tree.Node) -> tree.Node:
        if not isinstance(node, tree.Function):
            return node
        if any(p.name in bound for p in tree.find(tree.Parameter, node)):
            raise Unreadable(f"{node.name} of a center that ranges over a whole line")
        return values.setdefault(node, Real(tree.Parameter(f"{node.name}#{len(values)}"))).node

    plain = tree.transformed(root, named)
    conditions = [c for f, y in values.items() for c in _bounds(f.name, Real(f.argument), y)]
    for (f, y), (g, z) in itertools.islice(itertools.permutations(values.items(), 2), 60):
        if f.name == g.name != "sqrt":
            a, b = Real(f.argument), Real(g.argument)
            conditions.append(implies((a <= b) & (a > 0) if f.name == "log" else a <= b, y <= z))
    return plain, [condition.node for condition in conditions]


def _bounds(name: str, x: Real, y: Real) -> list[Formula]:
    """Outside its domain a function is left free, since no claim may depend on it there."""
    if name == "sqrt":
        return [y >= 0, implies(x >= 0, y * y == x)]
    if name == "ceil":
        return [x <= y, y < x + 1, *(implies((x > n - 1) & (x <= n), y == n) for n in STEPS)]
    if name == "exp":
        return _exponential(x, y)
    return [implies(x > 0, bound) for bound in _exponential(y, x)]


def _exponential(x: Real, y: Real) -> list[Formula]:
    """Linear consequences of y = exp(x)."""
    bounds = [y > 0]
    for knot in KNOTS:
        near = Fraction(f"{math.exp(knot):.6g}")
        slack = near / 10**5 if knot else 0
        bounds += [y >= (near - slack) * (x - knot + 1), implies(x <= knot, y <= near + slack)]
    return bounds
