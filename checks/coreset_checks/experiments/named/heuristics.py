"""Experiment 2: five heuristics for rank aggregation, on uniform samples."""

from __future__ import annotations

from functools import lru_cache, partial

import numpy as np

from coreset_checks.experiments.figures import draw_trends
from coreset_checks.experiments.observations import Job, Observation
from coreset_checks.experiments.protocol import Source
from coreset_checks.experiments.ranking_trials import ConsensusTrials
from coreset_checks.experiments.sample_errors import SampleExperiment
from coreset_checks.experiments.sources import ANIME, load
from stable_coresets import aggregate

SIZES = (25, 50, 100, 200, 500, 1000)
_METHODS = {"MC1": "mc1", "MC2": "mc2", "MC3": "mc3", "Borda": "borda", "footrule": "footrule"}


@lru_cache(maxsize=1)
def _prepared(source: Source) -> ConsensusTrials:
    solvers = {name: partial(aggregate, method=method) for name, method in _METHODS.items()}
    return ConsensusTrials(np.asarray(load(source).points), solvers)


def measure(job: Job) -> list[Observation]:
    return _prepared(job.source).trials(SIZES, job.generator())


EXPERIMENT = SampleExperiment(
    "2",
    "heuristics for the Kendall distance",
    "kendall",
    (ANIME,),
    measure,
    partial(draw_trends, along="size"),
    ("A heuristic's error can be negative, and the audit's worst case need not bound it.",),
)
