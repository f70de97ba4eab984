"""A whole number is not strictly between n and n + 1."""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Formula, Real, implies
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule, number


def formula(context: Context, count: Node, below: Node) -> Node:
    m, n = 1 * Real(count), number(below)
    return implies(Formula(tree.Whole(count)), (m <= n) | (n + 1 <= m)).node


RULE = Rule("whole numbers", "{0} is whole", formula)
