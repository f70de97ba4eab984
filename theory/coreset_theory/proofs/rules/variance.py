"""If lo ≤ f ≤ hi on a set, then (f − lo)(hi − f) has an average that is not negative.

That bounds the variance of f by (hi − mean)(mean − lo).
"""

from __future__ import annotations

from dataclasses import replace

from coreset_theory.logic.formulas import Formula, Real, implies
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule, average_over_a_set, over


def formula(context: Context, average: Node, lowest: Node, highest: Node) -> Node:
    f = average_over_a_set(average)
    above, below = Real(f.body) - Real(lowest), Real(highest) - Real(f.body)
    bounded = Formula(over(f, ((0 <= above) & (0 <= below)).node))
    return implies(bounded, 0 <= Real(replace(f, body=(above * below).node))).node


RULE = Rule("the variance of a bounded function", "each term lies between {1} and {2}", formula)
