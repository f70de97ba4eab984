"""Where among the samples of two or three points a statement fails, from judging few of them.

Between two samples that agree, those not judged are taken to agree too. That may be wrong, so an
estimate only guides the search: a refutation judges every sample that it counts.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from coreset_checks.engines.probability.scenario import Scenario
from coreset_checks.engines.probability.statistics import between, quantile

MAX_LISTED = 8
"""Up to this many draws, every count is judged."""
STRATA = 5


@dataclass(frozen=True)
class Run:
    """The samples with `low` to `high` draws of the second point, and `third` of the third."""

    low: int
    high: int
    third: int


@dataclass(frozen=True)
class Estimate:
    """The samples that seem to fail, and their probability."""

    runs: tuple[Run, ...]
    chance: float


def estimate(scenario: Scenario, tail: float) -> Estimate:
    """Judge samples out to those that are as unlikely as `tail`."""
    sampler = scenario.sampler
    if len(sampler.support) == 1:  # the other points have no importance
        always = scenario.judge(sampler.placed([sampler.size])) is False
        return Estimate((Run(0, 0, 0),), 1.0) if always else Estimate((), 0.0)
    first, second, *rest = (sampler.odds[point] for point in sampler.support)
    share = second / (first + second)
    thirds = _strata(sampler.size, rest[0] / sum(sampler.odds), tail) if rest else [(0, 1.0)]
    runs, chance = [], 0.0
    for third, weight in thirds:
        left = sampler.size - third

        def fails(count: int, left: int = left, third: int = third) -> bool:
            sample = sampler.placed([left - count, count, *[third] * len(rest)])
            return scenario.judge(sample) is False

        for low, high in _failing(fails, left, share, tail):
            runs.append(Run(low, high, third))
            chance += weight * between(low, high, left, share)
    return Estimate(tuple(runs), chance)


def _strata(draws: int, share: float, tail: float) -> list[tuple[int, float]]:
    """Counts of the third point that stand for the rest, each with the probability of those."""
    low, high = (quantile(level, draws, share) for level in (tail, 1 - tail))
    if high - low <= MAX_LISTED:
        return [(count, between(count, count, draws, share)) for count in range(low, high + 1)]
    return [(quantile((s + 0.5) / STRATA, draws, share), 1 / STRATA) for s in range(STRATA)]


def _failing(
    fails: Callable[[int], bool], draws: int, share: float, tail: float
) -> Iterator[tuple[int, int]]:
    """Ranges of counts that fail. Each change between two probes is found by bisection."""
    if draws <= MAX_LISTED:
        probes = list(range(draws + 1))
    else:
        lower = [quantile(level, draws, share) for level in (tail, 0.5)]
        probes = sorted({*lower, draws - quantile(tail, draws, 1 - share)})
    starts = [(0, fails(probes[0]))]
    for low, high in itertools.pairwise(probes):
        if fails(low) != fails(high):
            starts.append((_change(fails, low, high), fails(high)))
    for (start, failing), (end, _) in itertools.pairwise([*starts, (draws + 1, False)]):
        if failing:
            yield start, end - 1


def _change(fails: Callable[[int], bool], low: int, high: int) -> int:
    """The count at which the judgement changes; or nearly, if there are thousands."""
    close_enough = max(1, (high - low) // 1000)
    while high - low > close_enough:
        middle = (low + high) // 2
        low, high = (middle, high) if fails(middle) == fails(low) else (low, middle)
    return high
