"""What holds of every center holds of this one, and on average over a set.

An average with positive weights keeps <, ≤ and =. It applies in every space, for every k and power.
"""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule


def formula(context: Context, universal: Node, *places: Node) -> Node:
    return tree.Connective("implies", (universal, context.instance(universal, places)))


RULE = Rule("instances and averages of a ∀", "{0}, at {rest}", formula)
