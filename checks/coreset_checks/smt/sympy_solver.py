"""The adapter for sympy, which is trusted with identities and never with inequalities."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import sympy

from coreset_theory.logic import tree


def is_identity(equation: tree.Comparison) -> bool:
    """Whether both sides are the same rational function."""
    difference = _expression(equation.left) - _expression(equation.right)
    return sympy.cancel(sympy.together(difference)) is sympy.S.Zero


def _expression(node: tree.Node) -> Any:
    match node:
        case tree.Constant(Fraction() as value):
            return sympy.Rational(value.numerator, value.denominator)
        case tree.Parameter(name):
            return sympy.Symbol(name, real=True)
        case tree.Label(_, inner):
            return _expression(inner)
    assert isinstance(node, tree.Arithmetic)
    operations = {
        "+": sympy.Add, "*": sympy.Mul, "^": sympy.Pow, "abs": sympy.Abs, "max": sympy.Max,
        "min": sympy.Min, "/": lambda a, b: a / b,
        "-": lambda a, b=None: -a if b is None else a - b,
    }  # fmt: skip
    return operations[node.operator](*map(_expression, node.operands))
