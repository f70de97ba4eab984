"""Tries a probability statement on many populations, and sums up what was seen."""

from __future__ import annotations

import math
from fractions import Fraction

import numpy as np

from coreset_checks.engines.probability.experiment import Experiment, Tally
from coreset_checks.engines.probability.refuting import Refuter
from coreset_checks.engines.probability.statistics import lower_bound
from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict

CONFIDENCE = 0.95
MIN_TRIALS, MAX_TRIALS = 16, 600
FINAL_TRIALS = 100
MAX_DISTINCT = 40


class Survey:
    """The trials so far. `refutation` is set as soon as one population refutes the statement."""

    def __init__(self, task: Task) -> None:
        self.generator = np.random.default_rng(task.seed)
        self.refuter = Refuter(self.generator, task.error_budget)
        self.refutation: Result | None = None
        self.seen: list[tuple[Experiment, Tally]] = []
        self.halvings = 64
        """Every population so far met the guarantee at this many halvings of its size, or more."""
        self.hardest: Experiment | None = None

    def visit(self, experiment: Experiment) -> float:
        """Run one experiment. Returns how hard it was, for Hypothesis to steer by."""
        if self.refutation or not experiment.is_relevant:
            return 0.0
        tally = self._tally(experiment, experiment.size)
        self.seen.append((experiment, tally))
        if tally.failures > (1 - experiment.probability) * tally.trials:
            self.refutation = self.refuter.refute(experiment)
        return (
            0.0 if self.refutation else float(2 - tally.rate - self._rate_when_smaller(experiment))
        )

    def conclusion(self) -> Result:
        """The verdict. The worst population, picked for doing badly, is tried afresh."""
        if self.refutation:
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
        if fresh.rate < worst.probability and (refutation := self.refuter.refute(worst)):
            return refutation
        return self._summary(worst, fresh)

    def _summary(self, worst: Experiment, fresh: Tally) -> Result:
        trials, successes = (
            sum(getattr(t, n) for _, t in self.seen) for n in ("trials", "successes")
        )
        bound = math.floor(1000 * lower_bound(fresh.successes, fresh.trials, CONFIDENCE)) / 1000
        dimensions = [experiment.population.d for experiment, _ in self.seen]
        where = (
            f", d from {min(dimensions):,} to {max(dimensions):,}"
            * worst.population.space.has_coordinates
        )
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
        if hardest := self.hardest:
            least = hardest.size >> self.halvings
            evidence["least_size"] = {
                "seen": least,
                "stated": hardest.size,
                "instance": str(hardest),
            }
            notes.append(
                f"the least size seen to be enough: {least:,} where {hardest.size:,} is stated "
                f"({hardest}); no instance needed more than "
                f"1/{1 << self.halvings:,} of its stated size"
            )
        # The best that the rate can plausibly be, with undecided trials counted as failures.
        ceiling = 1 - lower_bound(fresh.trials - fresh.successes, fresh.trials, 0.999)
        verdict = Verdict.SAMPLED if ceiling >= worst.probability else Verdict.UNKNOWN
        return Result(verdict, scope, notes=tuple(notes), evidence=evidence)

    def _tally(self, experiment: Experiment, size: int) -> Tally:
        """Many trials where the samples repeat, and so are cheap. Otherwise just enough."""
        samples = experiment.draw(self.generator, MAX_TRIALS, size)
        if len(samples) > MIN_TRIALS:
            samples = experiment.draw(
                self.generator, min(_trials(experiment.probability), MAX_DISTINCT), size
            )
        return experiment.tally(samples)

    def _rate_when_smaller(self, experiment: Experiment) -> Fraction:
        """The rate at the smallest size that sufficed so far, which is doubled until it passes."""
        halvings = min(self.halvings, experiment.size.bit_length() - 1)
        first = rate = self._tally(experiment, experiment.size >> halvings).rate
        while rate < experiment.probability and halvings:
            halvings -= 1
            self.halvings, self.hardest = halvings, experiment
            rate = self._tally(experiment, experiment.size >> halvings).rate
        return first


def _trials(probability: Fraction) -> int:
    """Enough that passing all of them supports the probability at the stated confidence."""
    if probability == 1:
        return MAX_TRIALS
    needed = math.ceil(math.log(1 - CONFIDENCE) / math.log(probability))
    return min(max(MIN_TRIALS, needed), MAX_TRIALS)
