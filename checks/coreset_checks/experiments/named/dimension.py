"""Experiment 4: whether a uniform sample's error in ℓ1 grows with the dimension."""

from __future__ import annotations

from functools import partial

from coreset_checks.experiments.figures import draw_trends
from coreset_checks.experiments.l1_trials import MedianTrials
from coreset_checks.experiments.observations import Job, Observation
from coreset_checks.experiments.sample_errors import SampleExperiment
from coreset_checks.experiments.sources import GENES, load
from stable_coresets import sample

SIZES = (150, 300, 500)
_STEPS = 6


def dimensions(d: int) -> list[int]:
    """d, a third of it, a ninth, and so on, ascending."""
    return sorted({max(1, round(d / 3**step)) for step in range(_STEPS)})


def measure(job: Job) -> list[Observation]:
    P, generator = load(job.source).points, job.generator()
    trials = []
    for d in dimensions(P.shape[1]):
        part = P[:, generator.choice(P.shape[1], d, replace=False)]
        medians = MedianTrials(part)
        trials += [medians.trial(f"size {m}", sample(part, m, generator)) for m in SIZES]
    return trials


EXPERIMENT = SampleExperiment(
    "4",
    "error against dimension",
    "l1",
    (GENES,),
    measure,
    partial(draw_trends, along="d"),
    ("Each run draws its own d columns at random.",),
)
