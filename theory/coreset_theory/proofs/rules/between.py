"""In a median space, any three points have a point that lies between each two of them."""

from __future__ import annotations

import itertools

from coreset_theory.logic.formulas import join
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.spaces import Property


def formula(context: Context, names: tuple[Node, ...], a: Node, b: Node, c: Node) -> Node:
    context.require_property(Property.MEDIAN_SPACE)
    [m] = map(context.point, names)
    D = context.between
    pairs = itertools.combinations(map(context.point, (a, b, c)), 2)
    return join("and", [(D(x, m) + D(m, y) == D(x, y)).node for x, y in pairs])


RULE = Rule("a point between each two of three", "{names} lies between them", formula, True)
