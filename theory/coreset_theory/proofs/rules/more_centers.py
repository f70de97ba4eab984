"""A center that has all the points of another is no farther from anything, at any power."""

from __future__ import annotations

from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule, number
from coreset_theory.proofs.proof import require


def formula(context: Context, body: Node, larger: Node, smaller: Node, power: Node) -> Node:
    points_of, z = context.terms.points_of, number(power)
    require(set(points_of(smaller)) <= set(points_of(larger)), "a point is missing")
    require(z >= 1, "the power must be positive")
    return (context.between(body, larger, z) <= context.between(body, smaller, z)).node


RULE = Rule("more centers cost less", "{1} has every point of {2}", formula)
