"""For V > 0, Z²/V ≥ 2tZ − t²V, since (Z − tV)²/V is not negative. Also V²/V = V."""

from __future__ import annotations

from coreset_theory.logic.formulas import Real, implies
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule


def formula(context: Context, value: Node, divisor: Node, slope: Node) -> Node:
    Z, V, t = Real(value), Real(divisor), Real(slope)
    return implies(V > 0, (2 * t * Z - t * t * V <= Z**2 / V) & (V**2 / V == V)).node


RULE = Rule("completing the square", "completing the square at {2}", formula)
