"""The Dvoretzky–Kiefer–Wolfowitz inequality, with Massart's constant and the union bound.

On one coordinate, some threshold's share is off by more than θ with probability at most
2·exp(−2mθ²). There are p.d coordinates. The argument is θ.
"""

from __future__ import annotations

from coreset_theory.claims.sampling import DATA, POPULATION, SAMPLE
from coreset_theory.definitions.approximation import approximation
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real
from coreset_theory.logic.geometry import Points, pair
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context
from coreset_theory.proofs.goals import Draw, Goal, Tail
from coreset_theory.proofs.proof import require
from coreset_theory.proofs.tails.hoeffding import enough_draws


def event(context: Context, draw: Draw, slack: Node) -> tuple[Node, list[Goal]]:
    require(context.conjecture.space.name == "l1", "thresholds need the coordinates of ℓ1")
    require(context.importance is None, "the draws must be uniform")
    require(tree.is_arithmetic(slack), "θ must be a number")
    holds = approximation(pair(Points(DATA), Points(SAMPLE)), Real(slack))
    return holds.node, [enough_draws(draw, Real(slack), 2 * Real(POPULATION["d"]))]


TAIL = Tail("the Dvoretzky–Kiefer–Wolfowitz inequality and the union bound (cited)", event)
