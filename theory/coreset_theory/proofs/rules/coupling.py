"""Some pair of an optimal coupling is at least the average.

The Wasserstein distance W, an average of f over one set and an average of g over the other are all
averages over that coupling. So is f + g + c·W, for any c that does not depend on the pair.
"""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, join
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule, average_over_a_set, number, value_at
from coreset_theory.proofs.proof import require


def formula(
    context: Context, names: tuple[Node, ...], first: Node, second: Node, power: Node, weight: Node
) -> Node:
    p, q = map(context.point, names)
    f, g = average_over_a_set(first), average_over_a_set(second)
    require(number(power) >= 1, "the power must be positive")
    moved = Real(tree.Wasserstein(f.points, g.points, number(power)))
    at_the_pair = (
        value_at(f, p) + value_at(g, q) + Real(weight) * context.between(p, q, number(power))
    )
    members = [tree.Member(p, tree.Support(f.points)), tree.Member(q, tree.Support(g.points))]
    return join("and", [*members, (Real(f) + Real(g) + Real(weight) * moved <= at_the_pair).node])


RULE = Rule(
    "a pair of an optimal coupling", "choose {names} from an optimal coupling", formula, True
)
