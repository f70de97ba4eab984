"""Refutes a probability statement. One bad sample proves nothing: failure must be too likely."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from coreset_checks.engines.probability.scenario import Draw, Scenario
from coreset_checks.engines.probability.statistics import at_least
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.evaluation.counterexample import explained
from coreset_theory.evaluation.explanation import Fact

MAX_OUTCOMES = 150
MAX_BITS = 8_000_000
TEST_SIZES = (40, 200, 1000, 5000)


class Refuter:
    """Spends one claim's error budget: the t-th binomial test gets a share of 1/(t(t + 1))."""

    def __init__(self, generator: np.random.Generator, error_budget: float) -> None:
        self.generator = generator
        self.levels = (error_budget / (t * (t + 1)) for t in itertools.count(1))

    def refute(self, scenario: Scenario) -> Result | None:
        """A refutation on this population, if fresh evidence gives one."""
        exact = self._exactly(scenario)
        return self._by_test(scenario) if exact is None else exact

    def _exactly(self, scenario: Scenario) -> Result | None:
        """Add up the exact probabilities of likely samples that fail."""
        population, m = scenario.population, scenario.size
        if not population.is_small or m * population.n.bit_length() > MAX_BITS:
            return None
        outcomes = scenario.draw(self.generator, 5000, m).most_common(MAX_OUTCOMES)
        if sum(count for _, count in outcomes) < 5000 * (1 - scenario.probability):
            return None
        allowed, failing = 1 - scenario.probability, []
        everything, ways = population.n**m, 0
        for sample, _ in outcomes:
            if scenario.fails_exactly(sample):
                failing.append(sample)
                ways += _sequences(sample, population.counts)
                if ways * allowed.denominator > everything * allowed.numerator:
                    chance = _rounded_down(ways, everything, allowed)
                    grounds = f"with probability at least {chance} > {allowed}"
                    evidence = {"failure_probability_at_least": str(chance)}
                    return _result(scenario, failing[0], grounds, "summed exactly", evidence)
        return None

    def _by_test(self, scenario: Scenario) -> Result | None:
        allowed = 1 - scenario.probability
        for trials in TEST_SIZES:
            level = next(self.levels)
            samples = scenario.draw(self.generator, trials, scenario.size)
            failures = scenario.tally(samples).failures
            if at_least(failures, trials, allowed) <= level:
                return self._confirmed(scenario, samples, level)
            if failures <= trials * allowed:
                break
        return None

    def _confirmed(self, scenario: Scenario, samples: Counter[Draw], level: float) -> Result | None:
        """Count only failures that the exact reference confirms, until there are enough."""
        allowed, trials, failures = 1 - scenario.probability, samples.total(), 0
        for sample, count in samples.most_common():
            if scenario.fails_exactly(sample):
                failures += count
                if (p_value := at_least(failures, trials, allowed)) <= level:
                    grounds = (
                        f"in at least {failures} of {trials} fresh draws; {allowed} is allowed"
                    )
                    evidence = {"trials": trials, "failures": failures, "p_value": p_value}
                    method = (
                        f"by a binomial test with p = {p_value:.1e}, each failure replayed exactly"
                    )
                    return _result(scenario, sample, grounds, method, evidence)
        return None


def _sequences(sample: Draw, counts: tuple[int, ...]) -> int:
    """How many sequences of draws from P give this sample."""
    drawn = itertools.accumulate(sample)
    return math.prod(math.comb(t, k) * c**k for t, k, c in zip(drawn, sample, counts, strict=True))


def _rounded_down(ways: int, everything: int, allowed: Fraction) -> Fraction:
    """A short fraction that is at most ways / everything, and still above `allowed`."""
    if everything < 1000:
        return Fraction(ways, everything)
    shortened = (Fraction(ways * 10**d // everything, 10**d) for d in itertools.count(2))
    return next(chance for chance in shortened if chance > allowed)


def _result(
    scenario: Scenario, sample: Draw, grounds: str, method: str, evidence: dict[str, Any]
) -> Result:
    world = scenario.exact_world(sample)
    tacit = scenario.task.conjecture.assumptions
    found = explained(
        scenario.example(sample), world, scenario.event, scenario.bindings(world), tacit
    )
    sentence = f"a sample of {scenario.size:,} fails {grounds}. Q is one such sample:"
    facts = (Fact.written(lambda n: n.words(sentence)), *found.facts)
    evidence = {"sample_size": scenario.size, **evidence}
    counterexample = replace(found, facts=facts, details=evidence)
    return Result(
        Verdict.REFUTED, f"failure is too likely, {method}", counterexample, evidence=evidence
    )
