"""If ‖A − B‖² = 0 then ⟨A − B, C − E⟩ = 0, in the Hilbert space of the rule `square`.

It is the Cauchy–Schwarz inequality at its limit, which no finite number of squares gives.
"""

from __future__ import annotations

from coreset_theory.logic.formulas import Real, implies
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.rules.square import require_squares


def formula(context: Context, power: Node, A: Node, B: Node, C: Node, E: Node) -> Node:
    z = require_squares(context, power)

    def D(first: Node, second: Node) -> Real:
        return context.between(first, context.body(second), z)

    return implies(2 * D(A, B) <= D(A, A) + D(B, B), D(A, E) + D(B, C) == D(A, C) + D(B, E)).node


RULE = Rule("Cauchy–Schwarz, by negative type", "Cauchy–Schwarz, as ‖{1} − {2}‖² = 0", formula)
