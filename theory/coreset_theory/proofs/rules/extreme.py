"""A maximum is at least each of its terms, and equals one of them. Likewise a minimum."""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, join
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.proof import InvalidProof


def formula(context: Context, value: Node) -> Node:
    if not isinstance(value, tree.Arithmetic) or value.operator not in ("max", "min"):
        raise InvalidProof("a maximum or a minimum was expected")
    # As products, so that the normal form leaves both sides whole.
    whole, options = 1 * Real(value), [1 * Real(operand) for operand in value.operands]
    pairs = [(option, whole) if value.operator == "max" else (whole, option) for option in options]
    bounds = [(low <= high).node for low, high in pairs]
    return join("and", [*bounds, join("or", [(high <= low).node for low, high in pairs])])


RULE = Rule("maxima and minima", "by the definition of {0}", formula)
