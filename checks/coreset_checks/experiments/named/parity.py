"""Experiment 3: exact Kemeny rankings under parity, imposed after the sample is drawn."""

from __future__ import annotations

from functools import lru_cache, partial

import numpy as np

from coreset_checks.experiments.figures import draw_bands
from coreset_checks.experiments.observations import Job, Observation
from coreset_checks.experiments.protocol import Source
from coreset_checks.experiments.ranking_trials import ConsensusTrials
from coreset_checks.experiments.sample_errors import SampleExperiment
from coreset_checks.experiments.sources import ANIME, load
from stable_coresets import Parity, aggregate
from stable_coresets.core.arrays import Array
from stable_coresets.metrics.rankings import positions

SIZES = (25, 50, 100, 200, 500)
VOTERS, ITEMS, DELTA = 8_700, 16, 0.1
_CHANCES = (0.1, 0.3, 0.5)


def restricted(rankings: Array, generator: np.random.Generator) -> Array:
    """At most VOTERS of the rankings and ITEMS of the items, at random. Items are renumbered."""
    n, d = rankings.shape
    voters, items = generator.permutation(n)[:VOTERS], generator.permutation(d)[:ITEMS]
    return positions(rankings[voters])[:, np.sort(items)].argsort(axis=1)


def two_groups(by_popularity: Array, p: float, generator: np.random.Generator) -> list[int]:
    """Most popular first, each item joins group 0 with probability p, until a half is full."""
    d = len(by_popularity)
    room, groups = [d // 2, d - d // 2], [0] * d
    for item in by_popularity:
        wanted = int(generator.random() >= p)
        groups[item] = wanted if room[wanted] else 1 - wanted
        room[groups[item]] -= 1
    return groups


@lru_cache(maxsize=1)
def _prepared(source: Source, seed: int) -> ConsensusTrials:
    generator = np.random.default_rng(seed)
    rankings = restricted(np.asarray(load(source).points), generator)
    by_popularity, solvers = aggregate(rankings, "borda").center, {}
    for p in _CHANCES:
        parity = Parity(two_groups(by_popularity, p, generator), DELTA)
        solvers[f"p = {p}"] = partial(aggregate, fairness=parity, time_limit=None)
    return ConsensusTrials(rankings, solvers)


def measure(job: Job) -> list[Observation]:
    return _prepared(job.source, job.seed).trials(SIZES, job.generator())


EXPERIMENT = SampleExperiment(
    "3",
    "exact rankings under parity",
    "kendall",
    (ANIME,),
    measure,
    partial(draw_bands, of_mean=True),
    (
        f"Larger data is cut to {VOTERS:,} rankings and {ITEMS} items, drawn by the seed.",
        f"Parity has δ = {DELTA}. A popular item joins the first group with probability p.",
    ),
)
