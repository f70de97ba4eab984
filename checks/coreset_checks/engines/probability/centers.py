"""The centers that are fixed before a sample is drawn: Center arguments, and medians of P."""

from __future__ import annotations

import math
from contextlib import suppress

from coreset_checks.engines.probability.event import Event
from coreset_theory import Undecided
from coreset_theory.evaluation.continuum import Continuum
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.finite_world import FiniteWorld
from coreset_theory.evaluation.interpretation import Bindings, Sites
from coreset_theory.logic import tree

MAX_CHOICES = 64
MAX_LISTED_MEDIANS = 16


class FixedCenters:
    """The choices of them, by number. Nothing that mentions the sample is asked of `world`."""

    def __init__(self, world: FiniteWorld, example: Example, event: Event) -> None:
        self.world, self.example, self.hypotheses = world, example, event.hypotheses
        self.options = {center: self._options(center) for center in event.fixed_centers}
        self.count = math.prod(map(len, self.options.values()))

    def first_from(self, start: int) -> Bindings | None:
        """The first choice, counting from this one, that meets the hypotheses."""
        choices = range(start, start + min(self.count, MAX_CHOICES))
        return next((self._chosen(c) for c in choices if self._meets_hypotheses(c)), None)

    def spread(self, most: int) -> list[int]:
        """The choices that meet the hypotheses or, if they are many, evenly spaced ones."""
        met = list(filter(self._meets_hypotheses, range(min(self.count, 4 * MAX_CHOICES))))
        return met[:: math.ceil(len(met) / most) or 1]

    def _options(self, center: tree.Node) -> list[Sites]:
        """An optimum of another objective is found in the world of that objective."""
        if not isinstance(center, tree.Median) or not (center.k or center.power):
            return _candidates(self.world, center)
        world = self.world
        other = self.example.world(center.k or world.k, center.power or world.power)
        found = _candidates(other, tree.Median(center.points, center.among))
        if not isinstance(world, Continuum):
            return found
        return [tuple(world.site(other.rows[site]) for site in sites) for sites in found]

    def _chosen(self, choice: int) -> Bindings:
        bindings = {}
        for center, candidates in self.options.items():
            choice, index = divmod(choice, len(candidates))
            bindings[center] = candidates[index]
        return bindings

    def _meets_hypotheses(self, choice: int) -> bool:
        bindings = self._chosen(choice)
        with suppress(Undecided):
            return all(self.world.truth(hypothesis, bindings) for hypothesis in self.hypotheses)
        return False


def _candidates(world: FiniteWorld, center: tree.Node) -> list[Sites]:
    """The listed values of a Center argument, or the optimal centers that are known exactly."""
    if not isinstance(center, tree.Median):
        return world.centers()
    candidates = world.allowed(center.among)
    if isinstance(world, Continuum) and not center.among:
        candidates = candidates if len(candidates) <= MAX_LISTED_MEDIANS else []
        with suppress(Undecided):  # an irrational median cannot be handed to another world
            rational = [
                c for c in world.medians(center.points) if not set(c) & set(world.irrational)
            ]
            candidates = list(dict.fromkeys([*rational, *candidates]))
    opt, optimal = tree.Opt(center.points, center.among), []
    for candidate in candidates:
        with suppress(Undecided):
            if world.cost(center.points, candidate) == world.value(opt, {}):
                optimal.append(candidate)
    return optimal
