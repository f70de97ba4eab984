"""Some point of a set is at least the average, since not all can be below it.

With nested averages it names a point for each. It applies in every space, for every k and power.
"""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import join
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule, average_over_a_set, value_at


def formula(context: Context, names: tuple[Node, ...], average: Node) -> Node:
    members: list[Node] = []
    value = average
    for name in names:
        outer = average_over_a_set(value)
        members.append(tree.Member(context.point(name), tree.Support(outer.points)))
        value = value_at(outer, name).node
    return join("and", [*members, tree.Comparison("<=", average, value)])


RULE = Rule(
    "some point is at least the average",
    "choose {names} to be no less than the average",
    formula,
    introduces=True,
)
