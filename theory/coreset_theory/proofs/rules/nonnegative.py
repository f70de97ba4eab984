"""Distances and squares are not negative, nor is what is built from them without subtracting."""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.proof import require


def is_nonnegative(node: Node) -> bool:
    """Whether the term's shape shows it. A mix is left out, since its weight is a term too."""
    match node:
        case tree.Constant(value):
            return value >= 0
        case tree.Mass() | tree.Wasserstein(tree.Set(), tree.Set()):
            return True
        case tree.Distance() | tree.Arithmetic("abs") | tree.Function("sqrt" | "exp"):
            return True
        case tree.Cost(tree.Set()) | tree.MeanDistance(tree.Set(), tree.Set()):
            return True
        case tree.Arithmetic("^", (base, tree.Constant(exponent))):
            return exponent % 2 == 0 or is_nonnegative(base)
        case tree.Arithmetic("*", factors):
            return all(factors.count(f) % 2 == 0 or is_nonnegative(f) for f in factors)
        case tree.Arithmetic("+" | "/" | "min" | "max", operands):
            return all(map(is_nonnegative, operands))
        case tree.Average(tree.Set(), _, body) | tree.Label(_, body) | tree.Expectation(body):
            return is_nonnegative(body)
    return False


def formula(context: Context, value: Node) -> Node:
    require(is_nonnegative(value), "the term may be negative")
    # As a product, so that a minimum or a maximum is not taken apart into cases.
    return (0 <= 1 * Real(value)).node


RULE = Rule("distances and squares are not negative", "it is not negative", formula)
