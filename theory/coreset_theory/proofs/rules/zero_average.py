"""If a function is never negative and its average over a set is 0, it is 0 on all of the set."""

from __future__ import annotations

from coreset_theory.logic.formulas import Formula, Real, implies
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule, average_over_a_set, over
from coreset_theory.proofs.proof import require
from coreset_theory.proofs.rules.nonnegative import is_nonnegative


def formula(context: Context, average: Node, place: Node) -> Node:
    f = average_over_a_set(average)
    require(is_nonnegative(f.body), "the function may be negative")
    vanishes = context.instance(over(f, (1 * Real(f.body) <= 0).node), [place])
    return implies(Real(f) <= 0, Formula(vanishes)).node


RULE = Rule("a zero average has only zero terms", "{0} is 0, and so is each of its terms", formula)
