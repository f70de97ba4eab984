"""The experiment of "Fair Coresets": the error of a coreset against its size."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

from coreset_checks.experiments.fair import errors, report
from coreset_checks.experiments.fair.errors import FairRow, GroupedSource
from coreset_checks.experiments.protocol import Results, Source, Summary
from coreset_theory.errors import InputError
from stable_coresets.io import ReadOptions


class FairExperiment:
    """A run is one trial of the random test, and there is a job for each objective."""

    name = "fair"
    title = report.TITLE
    default_runs = 30

    @property
    def stand_ins(self) -> list[GroupedSource]:
        return [errors.stand_in()]

    def sources(
        self, files: Sequence[Path], options: ReadOptions, groups: Sequence[str] | None
    ) -> list[GroupedSource]:
        if len(files) > 1:
            raise InputError("the fair experiment takes one --data file")
        if bool(files) != bool(groups):
            raise InputError("--data and --groups go together in the fair experiment")
        return [errors.read(files[0], tuple(groups), options)] if groups else []

    def jobs(self, source: Source, runs: int, seed: int) -> list[Callable[[], list[FairRow]]]:
        data = _only([source])
        return [partial(errors.measure, data, z, runs, seed) for z in errors.OBJECTIVES]

    def rows(self, source: Source, measured: list[FairRow]) -> list[FairRow]:
        return measured

    def summary(self, results: Results) -> Summary:
        return report.errors_summary(_only(results.sources), results.rows, results.seed)

    def figure(self, results: Results) -> Figure:
        return report.errors_figure(_only(results.sources), results.rows, results.seed)


def _only(sources: Sequence[Source]) -> GroupedSource:
    if len(sources) != 1 or not isinstance(sources[0], GroupedSource):
        raise InputError("the fair experiment takes one data set, with groups")
    return sources[0]


EXPERIMENT = FairExperiment()
