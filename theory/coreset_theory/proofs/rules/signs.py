"""A number is positive, negative or 0. In the last case its inverse is taken to be 0."""

from __future__ import annotations

from coreset_theory.logic.formulas import Real
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule


def formula(context: Context, value: Node) -> Node:
    t = Real(value)
    return ((0 < 1 * t) | (1 * t < 0) | ((t == 0) & (1 / t == 0))).node


RULE = Rule("cases on a sign", "the sign of {0}", formula)
