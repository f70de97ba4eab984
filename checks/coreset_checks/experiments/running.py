"""An experiment as independent jobs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from coreset_checks.experiments.protocol import Experiment, Job, Trial
from coreset_checks.experiments.sources import Source
from coreset_checks.experiments.tables import Row, summarise
from coreset_checks.running.jobs import on_executor
from coreset_theory.errors import InputError

MOST_RUNS = 10_000


@dataclass(frozen=True)
class Results:
    experiment: Experiment
    sources: Sequence[Source]
    runs: int
    seed: int
    rows: list[Row]


def run_experiment(
    experiment: Experiment,
    sources: Sequence[Source] = (),
    runs: int = 20,
    seed: int = 0,
    executor: Executor | None = None,
    on_run: Callable[[], object] = lambda: None,
) -> Results:
    """With no `sources`, on the stand-ins. Each run is a job, after which `on_run` is called."""
    require_runs(runs)
    if seed < 0:
        raise InputError(f"the seed must be a non-negative integer, not {seed}")
    sources = sources or experiment.stand_ins
    jobs = [Job(experiment.measure, each, seed, run) for each in sources for run in range(runs)]
    trials: dict[Source, list[Trial]] = {source: [] for source in sources}
    if len(trials) < len(sources):
        raise InputError("the same data is given twice")
    for job, measured in zip(jobs, on_executor(executor, perform, jobs), strict=True):
        trials[job.source] += measured
        on_run()
    rows = [row for source in sources for row in summarise(source.name, trials[source])]
    return Results(experiment, sources, runs, seed, rows)


def perform(job: Job) -> list[Trial]:
    return job.measure(job)


def require_runs(runs: int) -> None:
    if not 1 <= runs <= MOST_RUNS:
        raise InputError(f"the number of runs must be from 1 to {MOST_RUNS:,}, not {runs}")
