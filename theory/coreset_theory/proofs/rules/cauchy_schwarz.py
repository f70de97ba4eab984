"""The Cauchy–Schwarz inequality for averages: (avg fg)² ≤ avg f² · avg g².

With g = 1 it is Jensen's inequality for the square. The arguments are the averages of f and of g.
"""

from __future__ import annotations

from dataclasses import replace

from coreset_theory.logic.formulas import Real
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule, average_over_a_set, value_at
from coreset_theory.proofs.proof import require


def formula(context: Context, first: Node, second: Node) -> Node:
    one, other = average_over_a_set(first), average_over_a_set(second)
    require(one.points == other.points, "the averages are over different sets")
    f, g = Real(one.body), value_at(other, context.point(one.variable))

    def mean(value: Real) -> Real:
        return Real(replace(one, body=value.node))

    return (mean(f * g) ** 2 <= mean(f**2) * mean(g**2)).node


RULE = Rule("the Cauchy–Schwarz inequality", "the Cauchy–Schwarz inequality", formula)
