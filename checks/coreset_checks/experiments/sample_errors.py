"""The experiments of "Stable Coresets": a sample's error over many runs, beside its audit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure, SubFigure

from coreset_checks.experiments.figures import data_title
from coreset_checks.experiments.observations import Job, Observation
from coreset_checks.experiments.protocol import Results, Section, Source, Summary
from coreset_checks.experiments.sources import DataFile, StandIn, load
from coreset_checks.experiments.tables import Row, summarise
from coreset_checks.reporting.plotting import new_figure
from coreset_checks.reporting.tables import aligned
from coreset_theory.errors import InputError
from stable_coresets.core.rounding import percent_down, percent_up
from stable_coresets.io import ReadOptions

_LEGEND = [
    "error: the mean excess cost, on the data, of the coreset's answer over the data's.",
    "worst case: the audit's mean η at ε = 0, over every pair of centers.",
]


@dataclass(frozen=True)
class SampleExperiment:
    """`measure` is a module's own function, so that it pickles. `draw` gets one source's rows."""

    name: str
    title: str
    metric: str
    stand_ins: tuple[StandIn, ...]
    measure: Callable[[Job], list[Observation]]
    draw: Callable[[SubFigure, Sequence[Row]], None]
    notes: tuple[str, ...] = ()
    default_runs: int = 20

    def sources(
        self, files: Sequence[Path], options: ReadOptions, groups: Sequence[str] | None
    ) -> list[DataFile]:
        if groups is not None:
            raise InputError("--groups goes with the experiment named fair")
        sources = [DataFile.at(file, self.metric, options) for file in files]
        for source in sources:
            load(source)
        return sources

    def jobs(self, source: Source, runs: int, seed: int) -> list[Callable[[], list[Observation]]]:
        return [partial(self.measure, Job(source, seed, run)) for run in range(runs)]

    def rows(self, source: Source, measured: list[Observation]) -> list[Row]:
        return summarise(source.name, measured)

    def summary(self, results: Results) -> Summary:
        heading = f"Experiment {self.name}: {self.title}; {results.runs} runs, seed {results.seed}"
        return Summary(
            heading=[heading, *self.notes],
            sections=[Section(each, _table(_rows_of(each, results))) for each in results.sources],
            legend=_LEGEND,
            settings={"notes": self.notes, "runs": results.runs},
            rows=[asdict(row) for row in results.rows],
            columns=[field.name for field in fields(Row)],
        )

    def figure(self, results: Results) -> Figure:
        """A band for each source: the paper's figure, and beside it the audit's worst case."""
        count = len(results.sources)
        figure = new_figure(8, 0.4 + 2.9 * count)
        figure.suptitle(
            f"Experiment {self.name}: {self.title} ({results.runs} runs, seed {results.seed})"
        )
        bands = figure.subfigures(count, squeeze=False)[:, 0]
        for band, source in zip(bands, results.sources, strict=True):
            rows = _rows_of(source, results)
            title = data_title(source.name, rows[0].n, max(row.d for row in rows))
            band.suptitle(title, fontsize=10)
            self.draw(band, rows)
        return figure


def _rows_of(source: Source, results: Results) -> list[Row]:
    return [row for row in results.rows if row.data == source.name]


def _table(rows: Sequence[Row]) -> list[str]:
    table = [["", "d", "size", "error", "sd", "largest", "worst case"]]
    for row in rows:
        errors = [f"{error:.3%}" for error in (row.error_mean, row.error_sd, row.error_max)]
        worst = f"{percent_down(row.worst_lower)} to {percent_up(row.worst_upper)}"
        table.append([row.series, f"{row.d:,}", str(row.size), *errors, worst])
    return aligned(table, indent=2)
