"""Finds the conditions that confine a quantified center to a set's optimal centers."""

from __future__ import annotations

from collections.abc import Iterator

from coreset_theory.evaluation.relaxation import operands_needed
from coreset_theory.logic import tree


def cost_ceilings(node: tree.Quantifier) -> Iterator[tuple[tree.Cost, tree.Node]]:
    """Costs and terms with an opt or a median, such that any witness costs at most the term."""
    for relation, left, right in _necessary(node.body, not node.universal):
        for cost, ceiling, upward in ((left, right, "<"), (right, left, ">")):
            if (
                relation in (upward, f"{upward}=", "==")
                and isinstance(cost, tree.Cost)
                and cost.center == node.variable
                and node.variable not in ceiling.free
                and any(isinstance(part, tree.Opt | tree.Median) for part in tree.walk(ceiling))
            ):
                yield cost, ceiling


def _necessary(node: tree.Node, wanted: bool) -> Iterator[tuple[str, tree.Node, tree.Node]]:
    """Comparisons that hold whenever the formula has this truth."""
    match node:
        case tree.Comparison(relation, left, right):
            yield relation if wanted else tree.OPPOSITE[relation], left, right
        case tree.Defined():
            yield from _necessary(node.body, wanted)
        case tree.Connective():
            needed, every = operands_needed(node, wanted)
            for operand, truth in needed if every else ():
                yield from _necessary(operand, truth)
        case tree.Quantifier(universal, variable, _, body) if universal != wanted:
            for sign, left, right in _necessary(body, wanted):
                if variable not in (*left.free, *right.free):
                    yield sign, left, right
