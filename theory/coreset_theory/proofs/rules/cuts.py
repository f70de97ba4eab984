"""In ℓ1, a distance is the total length of the thresholds that separate its two ends.

A threshold accepts a share a of one body and b of the other, so it separates a + b − 2ab of the
pairs. The integral runs over every coordinate, and over the levels in a box that holds each set and
each named point. A space that embeds in ℓ1 takes its thresholds from there.
"""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real
from coreset_theory.logic.tree import Node
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.spaces import Property

THRESHOLD = tree.Variable("τ", -1, threshold=True, k=1)


def formula(context: Context, first: Node, second: Node) -> Node:
    context.require_property(Property.CUTS)
    a, b = Real(tree.Share(first, THRESHOLD)), Real(tree.Share(second, THRESHOLD))
    separated = tree.Average(tree.Cuts(), THRESHOLD, (a + b - 2 * a * b).node)
    return (context.between(first, context.body(second)) == Real(separated)).node


RULE = Rule("cuts, for ℓ1", "a distance in ℓ1 is the length of the thresholds that cut it", formula)
