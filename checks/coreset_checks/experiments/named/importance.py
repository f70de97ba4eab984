"""Experiment 1: uniform against sensitivity sampling, for the 1-median in ℓ1."""

from __future__ import annotations

import functools

from coreset_checks.experiments.figures import draw_bands
from coreset_checks.experiments.l1_trials import MedianTrials
from coreset_checks.experiments.observations import Job, Observation
from coreset_checks.experiments.protocol import Source
from coreset_checks.experiments.sample_errors import SampleExperiment
from coreset_checks.experiments.sources import GENES, TAXI, TWITTER, load
from stable_coresets import sample
from stable_coresets.sampling.sensitivity import Sensitivities

SIZES = (50, 100, 200, 500)


@functools.lru_cache(maxsize=1)
def _prepared(source: Source) -> tuple[MedianTrials, Sensitivities]:
    P = load(source).points
    return MedianTrials(P), Sensitivities(P)


def measure(job: Job) -> list[Observation]:
    (medians, sensitivities), generator = _prepared(job.source), job.generator()
    trials = []
    for size in SIZES:
        samples = {
            "uniform": sample(load(job.source).points, size, generator),
            "sensitivity, 1 round": sensitivities.sample(size, 1, generator),
            "sensitivity, 2 rounds": sensitivities.sample(size, 2, generator),
        }
        trials += [medians.trial(name, drawn) for name, drawn in samples.items()]
    return trials


EXPERIMENT = SampleExperiment(
    "1", "uniform against sensitivity sampling", "l1", (TAXI, TWITTER, GENES), measure, draw_bands
)
