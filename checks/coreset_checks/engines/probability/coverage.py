"""Whether the trials could have shown a claim to be false."""

from __future__ import annotations

from collections import Counter

from coreset_checks.engines.probability.scenario import Scenario
from coreset_theory.evaluation.samples import Draw

ENOUGH = 16


class Coverage:
    """Counts the trials that tested the conclusion, on a population that is no special case."""

    def __init__(self, k: int, is_a_line: bool = False) -> None:
        self.k, self.is_a_line = k, is_a_line
        self.has_spread = self.has_left_the_line = False
        self.tests = 0

    def add(self, scenario: Scenario, samples: Counter[Draw]) -> None:
        """Take in the samples of a scenario that meets the hypotheses about P."""
        population = scenario.population
        if self.tests >= ENOUGH or population.distinct <= self.k:
            return
        self.has_spread = True
        if self.is_a_line or population.leaves_the_line:
            self.has_left_the_line = True
            self.tests += sum(n for s, n in samples.items() if scenario.tests_conclusion(s))

    def gap(self) -> str | None:
        """Why a pass would say nothing, if it would."""
        if not self.has_spread:
            return "no population with opt > 0 was found that meets the hypotheses"
        if not self.has_left_the_line:
            return (
                "no failure was too likely, but every population with opt > 0 that meets the "
                "hypotheses and could be judged lies on a line"
            )
        if self.tests < ENOUGH:
            return (
                f"the conclusion was not tested: {self.tests} samples off the line met the "
                f"hypotheses about the sample, and {ENOUGH} are needed"
            )
        return None
