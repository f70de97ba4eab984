"""Two points at distance 0 are one point, and so lie in the same regions."""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Formula, Real, implies
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule


def formula(context: Context, a: Node, b: Node, region: Node) -> Node:
    same = Real(tree.Distance(context.point(a), context.point(b))) <= 0
    return implies(same & Formula(tree.Member(a, region)), Formula(tree.Member(b, region))).node


RULE = Rule("points at distance 0 are equal", "{0} and {1} are one point", formula)
