"""A metric in which every sample has a center that is made for it.

P is the leaves of a star with arms of length 1. For each set S of leaves there is one more point,
at distance 1 from S, 3 from the other leaves, and 2 from the hub and from the others of its kind.
The hub is at least as near to every leaf, so these points change no optimum. A statement that only
says "for all centers" therefore fails if it fails with just the point for the sample's own leaves.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from coreset_checks.engines.probability import shapes
from coreset_checks.engines.probability.populations import Population
from coreset_checks.engines.probability.scenario import Scenario
from coreset_theory.evaluation.samples import Draw
from coreset_theory.logic import tree

MAX_LEAVES = 200


@dataclass(eq=False)
class Tailored(Scenario):
    """The centers that are fixed before the draw are points of the star."""

    @property
    def is_lifted(self) -> bool:
        return True

    @property
    def whereabouts(self) -> str:
        return (
            "a star with one more point for each set of leaves, at distance 1 from those, 3 from "
            "the rest and 2 from all else; only the point for Q's leaves is listed, as the last"
        )

    def surroundings(self, sample: Draw) -> tuple[Population, Draw]:
        star = self.population
        if sample is star.counts:  # before the draw
            return star, sample
        array = np.pad(star.array, (0, 1))
        array[-1, :-1] = array[:-1, -1] = [2, *(1 if count else 3 for count in sample[1:])]
        return replace(star, array=array, counts=(*star.counts, 0)), (*sample, 0)


def tailored(scenario: Scenario) -> Tailored | None:
    """The claim on such a space, if the argument above applies and a sample misses some leaves."""
    claim, m = scenario.task.claim, scenario.size
    event = scenario.event
    if claim.k > 1 or m > 2 * MAX_LEAVES or not (event.is_plain and only_for_all(event.formula)):
        return None
    star = shapes.star(claim.space, min(4 * m, MAX_LEAVES), 0)
    return Tailored(scenario.task, star, scenario.setting)


def only_for_all(node: tree.Node, asserted: bool = True) -> bool:
    """Whether more centers can only make the formula fail, while the optima stay as they are."""
    match node:
        case tree.Defined():
            return only_for_all(node.body, asserted)
        case tree.Connective("not", (operand,)):
            return only_for_all(operand, not asserted)
        case tree.Connective("implies", (premise, conclusion)):
            return only_for_all(premise, not asserted) and only_for_all(conclusion, asserted)
        case tree.Connective(_, operands):
            return all(only_for_all(operand, asserted) for operand in operands)
        case tree.Quantifier(universal, _, among, body):
            return (bool(among) or universal == asserted) and only_for_all(body, asserted)
    return True
