"""If something does not hold of every center, there is one of which it fails. This names it."""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import join
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.facts import negated
from coreset_theory.proofs.proof import require


def formula(context: Context, names: tuple[Node, ...], universal: Node) -> Node:
    ranges: list[Node] = []
    body = universal
    for name in names:
        variable, among, body = context.universal(body)
        sizes = {len(context.terms.points_of(center)) for center in (variable, name)}
        require(len(sizes) == 1, "a witness must have the k of its variable")
        ranges += [tree.Member(name, region) for region in among]
        body = tree.substitute(body, {variable: name})
    return tree.Connective("or", (universal, join("and", [*ranges, negated(body)])))


RULE = Rule("naming a center that exists", "by the choice of {names}", formula, introduces=True)
