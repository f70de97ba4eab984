"""What defines ⌈t⌉, √t and exp(t), and the tangent of ln at 1.

Outside their ranges √ and ln are taken to be 0. A claim that could depend on that is refused.
"""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, implies
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.proof import InvalidProof


def formula(context: Context, value: Node) -> Node:
    if not isinstance(value, tree.Function):
        raise InvalidProof("a function was expected")
    f, t = Real(value), 1 * Real(value.argument)
    if value.name == "ceil":
        return ((t <= f) & (f < t + 1) & implies(0 < t, 1 <= f)).node
    if value.name == "sqrt":
        return ((0 <= f) & implies(0 <= t, f * f == t)).node
    if value.name == "exp":
        return ((0 < f) & (1 + t <= f) & (Real(tree.Function("log", value)) == t)).node
    return implies(0 < t, (f <= t - 1) & (t - 1 <= t * f)).node


RULE = Rule("ceilings, roots, exponentials and logarithms", "a property of {0}", formula)
