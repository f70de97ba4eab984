"""A sample of one draw is a single point."""

from __future__ import annotations

from coreset_theory.claims.sampling import SAMPLE
from coreset_theory.logic.formulas import implies
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule


def formula(context: Context) -> Node:
    return implies(context.draws <= 1, context.between(SAMPLE, SAMPLE) <= 0).node


RULE = Rule("one draw is one point", "Q is a single draw", formula)
