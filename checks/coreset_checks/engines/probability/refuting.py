"""Refutes a probability statement. One bad sample proves nothing: failure must be too likely."""

from __future__ import annotations

import itertools
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from coreset_checks.engines.probability.estimating import estimate
from coreset_checks.engines.probability.scenario import Scenario
from coreset_checks.engines.probability.statistics import at_least, between
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.evaluation.counterexample import Counterexample, explained
from coreset_theory.evaluation.samples import Draw
from coreset_theory.logic import tree
from coreset_theory.logic.notation import TEXT, Fact, Notation

MAX_OUTCOMES = 150
MAX_BITS = 8_000_000
MAX_LISTED = 500
MAX_SUMMED = 5000
MAX_DISTINCT = 5000
TEST_SIZES = (40, 200, 1000, 5000, 100_000)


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
        sampler, allowed = scenario.sampler, 1 - scenario.probability
        if sampler.size * sum(sampler.odds).bit_length() > MAX_BITS:
            return None
        ways, first = 0, None
        for sample in filter(scenario.fails_exactly, self._likely(scenario)):
            first = first or sample
            ways += sampler.ways(sample)
            if ways * allowed.denominator > sampler.sequences * allowed.numerator:
                chance = rounded_down(ways, sampler.sequences, allowed)
                grounds = f"with probability at least {chance} > {allowed}"
                evidence = {"failure_probability_at_least": str(chance)}
                return refuted(scenario, first, grounds, "summed exactly", evidence)
        return None

    def _likely(self, scenario: Scenario) -> list[Draw]:
        """Different samples, the likeliest first; or none, if they cannot add up to enough."""
        sampler, allowed = scenario.sampler, 1 - scenario.probability
        if is_listable(scenario):
            return [sample for sample, _ in sorted(sampler.samples(), key=lambda each: -each[1])]
        if len(sampler.support) == 2 and sampler.size <= MAX_SUMMED:
            return failing_runs(scenario, max(float(allowed), 1e-15) / 16)
        if not scenario.population.is_small:
            return []
        outcomes = scenario.draw(self.generator, 5000, sampler.size).most_common(MAX_OUTCOMES)
        if sum(count for _, count in outcomes) < 5000 * max(allowed, Fraction(1, 2)):
            return []
        return [sample for sample, _ in outcomes]

    def _by_test(self, scenario: Scenario) -> Result | None:
        allowed = 1 - scenario.probability
        for trials in TEST_SIZES:
            level = next(self.levels)
            samples = scenario.draw(self.generator, trials, scenario.size)
            if len(samples) > MAX_DISTINCT:
                break
            failures = scenario.tally(samples).failures
            if at_least(failures, trials, allowed) <= level:
                return self._confirmed(scenario, samples, level)
            if _rules_out(failures, trials, allowed, len(scenario.sampler.support)):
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
                    return refuted(scenario, sample, grounds, method, evidence)
        return None


def _rules_out(failures: int, trials: int, allowed: Fraction, points: int) -> bool:
    """Whether more trials are hopeless. Those on two points repeat, and so are worth a try."""
    if points == 2:
        return at_least(trials - failures, trials, 1 - allowed) < 0.01
    return failures <= trials * allowed


def is_listable(scenario: Scenario) -> bool:
    """Whether the samples are so few that all can be judged."""
    return scenario.size <= MAX_LISTED and scenario.sampler.outcomes <= MAX_LISTED


def failing_runs(scenario: Scenario, tail: float) -> list[Draw]:
    """The likeliest of the samples of two points that seem to fail."""
    sampler = scenario.sampler
    m, share = sampler.size, sampler.odds[sampler.support[1]] / sum(sampler.odds)
    counts = [c for run in estimate(scenario, tail).runs for c in range(run.low, run.high + 1)]
    counts.sort(key=lambda count: -between(count, count, m, share))
    return [sampler.placed([m - count, count]) for count in counts[:MAX_LISTED]]


def rounded_down(ways: int, everything: int, allowed: Fraction) -> Fraction:
    """A short fraction that is at most ways / everything, and still above `allowed`."""
    if everything < 1000:
        return Fraction(ways, everything)
    shortened = (Fraction(ways * 10**d // everything, 10**d) for d in itertools.count(2))
    return next(chance for chance in shortened if chance > allowed)


def refuted(
    scenario: Scenario, sample: Draw, grounds: str, method: str, evidence: dict[str, Any]
) -> Result:
    """The verdict, with one failing sample written out."""
    world = scenario.exact_world(sample)
    tacit = scenario.task.conjecture.assumptions
    found = explained(
        scenario.example(sample), world, scenario.event.formula, scenario.bindings(world), tacit
    )
    sentence = f"a sample of {scenario.size:,} fails {grounds}. Q is one such sample:"
    if scenario.importance is not None:
        sentence = f"{sentence[:-1]}, with each draw weighed by the inverse of its probability:"
        evidence = {**evidence, "draws": list(sample)}
    facts = (Fact.written(lambda n: n.words(sentence)), *found.facts)
    facts += tuple(_fixed(center, found) for center in scenario.event.fixed_centers)
    evidence = {"sample_size": scenario.size, **evidence}
    if scenario.is_lifted:
        evidence["space"] = scenario.population.space.name
    counterexample = replace(found, facts=facts, details=evidence)
    scope = f"failure is too likely, {method}"
    if scenario.is_lifted:
        scope += f"; the counterexample lies in {scenario.whereabouts}"
    return Result(Verdict.REFUTED, scope, counterexample, evidence=evidence)


def _fixed(center: tree.Node, found: Counterexample) -> Fact:
    """Where a center is that was chosen before the draw."""
    example = found.example
    assert example is not None

    def write(n: Notation) -> str:
        points = [
            n.words(example.space.spelling(example.labels[site]))
            if example.labels
            else n.point(site, example.rows[site] if example.space.has_coordinates else None)
            for site in found.centers[TEXT(center)]
        ]
        place = points[0] if len(points) == 1 else n.braces(points)
        return f"{n(center)} = {place}{n.words(', fixed before the draw')}"

    return Fact.written(write)
