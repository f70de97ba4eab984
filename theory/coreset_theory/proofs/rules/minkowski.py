"""The root of a mean squared distance obeys the triangle inequality.

It is Minkowski's inequality, over independent draws from the three bodies. If `coupled` is 1, the
first two are sets and are drawn by their optimal coupling instead. The last may be a center of
several points.
"""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule, number
from coreset_theory.proofs.proof import require


def formula(context: Context, a: Node, b: Node, c: Node, coupled: Node) -> Node:
    def root(first: Node, second: Node) -> Real:
        if isinstance(first, tree.Set) or isinstance(second, tree.Set):
            return Real(tree.Function("sqrt", context.between(first, second, 2).node))
        return context.between(first, second)

    step = root(a, context.body(b))
    if number(coupled):
        require(isinstance(a, tree.Set) and isinstance(b, tree.Set), "two sets were expected")
        step = Real(tree.Function("sqrt", tree.Wasserstein(a, b, 2)))
    return (root(a, c) <= step + root(b, c)).node


RULE = Rule("Minkowski's inequality", "Minkowski's inequality through {1}", formula)
