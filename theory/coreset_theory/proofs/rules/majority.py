"""In ℓ1, every threshold has at least half of a set on the side of its 1-median.

Otherwise moving that coordinate of the median across would lower the cost. This needs every center
of ℝᵈ: it is false under `restrict`, and in the spaces that only embed in ℓ1.
"""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.proof import InvalidProof, require
from coreset_theory.proofs.rules.cuts import THRESHOLD
from coreset_theory.spaces import Property


def formula(context: Context, median: Node, place: Node) -> Node:
    context.require_property(Property.MAJORITY)
    if not isinstance(median, tree.Median) or median.among:
        raise InvalidProof("an unrestricted median was expected")
    require((median.power or context.conjecture.power) == 1, "the majority is for plain distances")
    side = Real(tree.Share(context.point(median), THRESHOLD))
    share = Real(tree.Share(median.points, THRESHOLD))
    agrees = (side <= 2 * side * share) & (2 * (1 - side) * share <= 1 - side)
    return context.instance(tree.Quantifier(True, THRESHOLD, (), agrees.node), [place])


RULE = Rule("a median sides with the majority", "{0} sides with the majority", formula)
