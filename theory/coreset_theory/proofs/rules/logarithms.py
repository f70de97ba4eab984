"""For positive s and t: ln is strictly increasing, and ln(st) = ln s + ln t."""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, implies
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule


def formula(context: Context, first: Node, second: Node) -> Node:
    s, t = 1 * Real(first), 1 * Real(second)

    def ln(value: Real) -> Real:
        return Real(tree.Function("log", value.node))

    rising = implies(s <= t, ln(s) <= ln(t)) & implies(s < t, ln(s) < ln(t))
    return implies((0 < s) & (0 < t), rising & (ln(s * t) == ln(s) + ln(t))).node


RULE = Rule("the laws of logarithms", "the laws of logarithms", formula)
