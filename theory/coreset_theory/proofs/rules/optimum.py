"""A median is allowed, and costs no more than any center that is allowed.

That an optimal center exists, if any center is allowed, is a convention of the language. Nothing
else is assumed of it, so a proof holds for every median.
"""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import join
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.proof import InvalidProof


def formula(context: Context, median: Node, place: Node) -> Node:
    if not isinstance(median, tree.Median):
        raise InvalidProof("a median was expected")
    x = tree.Variable("x", -1, k=median.k)
    best = tree.Opt(median.points, median.among, median.k, median.power)
    facts: list[Node] = [tree.Member(median, region) for region in median.among]
    facts.append(tree.Comparison("<=", best, tree.Cost(median.points, x, (), median.power)))
    return context.instance(tree.Quantifier(True, x, median.among, join("and", facts)), [place])


RULE = Rule("an optimal center exists", "{0} is optimal", formula)
