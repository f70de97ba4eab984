"""A threshold accepts a share between 0 and 1 of a set, or of a point."""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.rules.cuts import THRESHOLD


def formula(context: Context, body: Node, place: Node) -> Node:
    share = Real(tree.Share(body if isinstance(body, tree.Set) else context.point(body), THRESHOLD))
    bounded = ((0 <= share) & (share <= 1)).node
    return context.instance(tree.Quantifier(True, THRESHOLD, (), bounded), [place])


RULE = Rule("a share is between 0 and 1", "a share is between 0 and 1", formula)
