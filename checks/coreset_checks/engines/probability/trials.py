"""Tries a probability statement on many populations, and sums up what was seen."""

from __future__ import annotations

import math
from fractions import Fraction

import numpy as np

from coreset_checks.engines.probability.refuting import Refuter
from coreset_checks.engines.probability.scenario import Scenario, Tally
from coreset_checks.engines.probability.statistics import lower_bound
from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict

CONFIDENCE = 0.95
MIN_TRIALS, MAX_TRIALS = 16, 600
FINAL_TRIALS = 100
MAX_DISTINCT = 40


class Trials:
    """The trials so far. `refutation` is set as soon as one population refutes the statement."""

    def __init__(self, task: Task) -> None:
        self.generator = np.random.default_rng(task.options.seed)
        self.refuter = Refuter(self.generator, task.options.error_budget)
        self.refutation: Result | None = None
        self.seen: list[tuple[Scenario, Tally]] = []
        self.halvings = 64
        """Every population so far met the guarantee at this many halvings of its size, or more."""
        self.hardest: Scenario | None = None

    def visit(self, scenario: Scenario) -> float:
        """Run one scenario. Returns how hard it was, for Hypothesis to steer by."""
        if self.refutation is not None or not scenario.is_relevant:
            return 0.0
        tally = self._tally(scenario, scenario.size)
        self.seen.append((scenario, tally))
        if tally.failures > (1 - scenario.probability) * tally.trials:
            self.refutation = self.refuter.refute(scenario)
        return (
            0.0
            if self.refutation is not None
            else float(2 - tally.rate - self._rate_when_smaller(scenario))
        )

    def conclusion(self) -> Result:
        """The verdict. The worst population, picked for doing badly, is tried afresh."""
        if self.refutation is not None:
            return self.refutation
        tested = [(e, tally) for e, tally in self.seen if np.count_nonzero(e.population.counts) > 1]
        if not tested:
            return Result(
                Verdict.UNKNOWN, "no population with opt > 0 was found that meets the hypotheses"
            )
        worst, _ = min(
            tested, key=lambda s: (s[1].rate - s[0].probability, s[0] is not self.hardest)
        )
        trials = max(FINAL_TRIALS, _trials(worst.probability))
        fresh = worst.tally(worst.draw(self.generator, trials, worst.size))
        if fresh.rate < worst.probability:
            refutation = self.refuter.refute(worst)
            if refutation is not None:
                return refutation
        return self._summary(worst, fresh)

    def _summary(self, worst: Scenario, fresh: Tally) -> Result:
        trials, successes = (
            sum(getattr(t, n) for _, t in self.seen) for n in ("trials", "successes")
        )
        bound = math.floor(1000 * lower_bound(fresh.successes, fresh.trials, CONFIDENCE)) / 1000
        dimensions = [scenario.population.d for scenario, _ in self.seen]
        where = ""
        if worst.population.space.has_coordinates:
            where = f", d from {min(dimensions):,} to {max(dimensions):,}"
        scope = (
            f"{successes:,} of {trials:,} samples passed, on {len(self.seen)} instances{where}; "
            f"on the worst, {fresh.successes} of {fresh.trials} fresh ones, so its probability of "
            f"success is at least {bound} with {CONFIDENCE:.0%} confidence "
            f"({worst.probability} is claimed)"
        )
        evidence = {
            "instances": len(self.seen), "trials": trials, "successes": successes,
            "worst": {"instance": str(worst), "trials": fresh.trials, "successes": fresh.successes},
            "lower_bound": bound, "confidence": CONFIDENCE,
        }  # fmt: skip
        notes = [f"the worst instance: {worst}"]
        key_notes = []
        if hardest := self.hardest:
            least = hardest.size >> self.halvings
            evidence["least_size"] = {
                "seen": least,
                "stated": hardest.size,
                "instance": str(hardest),
            }
            key_notes.append(
                f"the least size seen to be enough: {least:,} where {hardest.size:,} is stated "
                f"({hardest}); no instance needed more than "
                f"1/{1 << self.halvings:,} of its stated size"
            )
        # The best that the rate can plausibly be, with undecided trials counted as failures.
        upper_bound = 1 - lower_bound(fresh.trials - fresh.successes, fresh.trials, 0.999)
        verdict = Verdict.SAMPLED if upper_bound >= worst.probability else Verdict.UNKNOWN
        return Result(
            verdict,
            scope,
            notes=(*notes, *key_notes),
            key_notes=tuple(key_notes),
            evidence=evidence,
        )

    def _tally(self, scenario: Scenario, size: int) -> Tally:
        """Many trials where the samples repeat, and so are cheap. Otherwise just enough."""
        samples = scenario.draw(self.generator, MAX_TRIALS, size)
        if len(samples) > MIN_TRIALS:
            samples = scenario.draw(
                self.generator, min(_trials(scenario.probability), MAX_DISTINCT), size
            )
        return scenario.tally(samples)

    def _rate_when_smaller(self, scenario: Scenario) -> Fraction:
        """The rate at the smallest size that sufficed so far, which is doubled until it passes."""
        halvings = min(self.halvings, scenario.size.bit_length() - 1)
        first = rate = self._tally(scenario, scenario.size >> halvings).rate
        while rate < scenario.probability and halvings:
            halvings -= 1
            self.halvings, self.hardest = halvings, scenario
            rate = self._tally(scenario, scenario.size >> halvings).rate
        return first


def _trials(probability: Fraction) -> int:
    """Enough that passing all of them supports the probability at the stated confidence."""
    if probability == 1:
        return MAX_TRIALS
    needed = math.ceil(math.log(1 - CONFIDENCE) / math.log(probability))
    return min(max(MIN_TRIALS, needed), MAX_TRIALS)
