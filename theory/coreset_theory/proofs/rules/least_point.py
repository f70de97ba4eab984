"""A function has a least value on a set, since the set is finite and not empty."""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, join
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule, average_over_a_set, over, value_at


def formula(context: Context, names: tuple[Node, ...], average: Node) -> Node:
    [name] = names
    f = average_over_a_set(average)
    context.point(f.variable)
    least = over(f, (value_at(f, context.point(name)) <= Real(f.body)).node)
    return join("and", [tree.Member(name, tree.Support(f.points)), least])


RULE = Rule("a finite set has a least point", "by the choice of {names}", formula, introduces=True)
