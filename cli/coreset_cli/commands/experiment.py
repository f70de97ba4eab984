"""`coresets experiment`."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coreset_cli.options.cluster import scheduler_option
from coreset_cli.options.data import FILE, data_options, split_names
from coreset_cli.reports.data import data_json, data_lines
from coreset_cli.reports.output import json_option, print_json, printable
from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from _typeshed import DataclassInstance
    from matplotlib.figure import Figure

    from coreset_checks.experiments.running import Results
    from stable_coresets.io import ReadOptions


@dataclass(frozen=True)
class _Request:
    name: str
    files: tuple[Path, ...]
    options: ReadOptions
    output: Path
    runs: int
    seed: int
    executor: Executor | None


@dataclass(frozen=True)
class _Report:
    rows: Sequence[DataclassInstance]
    record: dict[str, object]
    lines: Iterable[str]
    figure: Figure


@click.command()
@click.argument("name")
@click.option("--data", "files", metavar="FILE", type=FILE, multiple=True, help="May be repeated.")
@click.option("--output", metavar="FOLDER", type=FILE, default="results", show_default=True)
@click.option("--runs", metavar="N", type=int, help="[default: 20; for fair, 30 random trials]")
@click.option("--groups", metavar="A,B", callback=split_names, help="For fair: the group columns.")
@click.option("--seed", metavar="S", type=click.IntRange(min=0), default=0, show_default=True)
@scheduler_option
@data_options
@json_option
def experiment(
    name: str,
    files: tuple[Path, ...],
    output: Path,
    runs: int | None,
    groups: tuple[str, ...] | None,
    seed: int,
    scheduler: str | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Rerun an experiment of the papers, with the worst case beside its error.

    NAME is 1 (sensitivity sampling), 2 (ranking heuristics), 3 (fair rankings) or 4 (dimension)
    of "Stable Coresets", or fair (coresets for fair clustering). Without --data it runs on
    generated stand-ins, which are not the papers' data. It writes experiment-NAME.csv, .json and
    .png in FOLDER.
    """
    from coreset_checks.experiments.running import require_runs
    from coreset_checks.running.cluster import cluster_at
    from stable_coresets.io import ReadOptions

    options = ReadOptions(**reading)
    if runs is None:
        runs = 30 if name == "fair" else 20
    require_runs(runs)
    if not files and options != ReadOptions():
        raise InputError("the options for reading a file go with --data")
    if groups is not None and name != "fair":
        raise InputError("--groups goes with the experiment named fair")
    with cluster_at(scheduler) as executor:
        request = _Request(name, files, options, output, runs, seed, executor)
        paths, report = _run_fair(request, groups) if name == "fair" else _run_numbered(request)
    _write(report, paths, request)
    if as_json:
        print_json(report.record)
    else:
        lines = [*report.lines, "", f"Wrote {', '.join(map(str, paths))}."]
        click.echo("\n".join(map(printable, lines)))


def _run_numbered(request: _Request) -> tuple[list[Path], _Report]:
    from coreset_checks.experiments import find
    from coreset_checks.experiments.figures import results_figure
    from coreset_checks.experiments.running import run_experiment
    from coreset_checks.experiments.sources import DataFile, load

    chosen = find(request.name)
    sources = [DataFile.at(file, chosen.metric, request.options) for file in request.files]
    for source in sources:
        load(source)
    paths = _outputs(request.output, request.name, request.files)
    jobs = request.runs * len(sources or chosen.stand_ins)
    with click.progressbar(length=jobs, label="Runs", show_pos=True, file=sys.stderr) as bar:
        results = run_experiment(
            chosen, sources, request.runs, request.seed, request.executor, lambda: bar.update(1)
        )
    return paths, _Report(results.rows, _as_json(results), _lines(results), results_figure(results))


def _run_fair(request: _Request, groups: tuple[str, ...] | None) -> tuple[list[Path], _Report]:
    from coreset_checks.experiments.fair import errors, report
    from coreset_checks.running.jobs import on_executor

    if len(request.files) > 1:
        raise InputError("the fair experiment takes one --data file")
    if bool(request.files) != bool(groups):
        raise InputError("--data and --groups go together in the fair experiment")
    data = errors.read(request.files[0], groups, request.options) if groups else errors.stand_in()
    paths = _outputs(request.output, request.name, request.files)
    runs, seed = request.runs, request.seed
    measured = on_executor(
        request.executor, lambda z: list(errors.measure(data, z, runs, seed)), errors.OBJECTIVES
    )
    count = len(errors.OBJECTIVES)
    with click.progressbar(measured, count, label="Objectives", file=sys.stderr) as bar:
        found = [each for objective in bar for each in objective]
    rows = [row for row, _ in found]
    record = report.as_record(data, found, request.seed, data_json(data.dataset))
    lines = report.as_lines(data, rows, request.seed, data_lines(data.dataset))
    return paths, _Report(rows, record, lines, report.errors_figure(data, rows, request.seed))


def _outputs(folder: Path, name: str, inputs: Sequence[Path]) -> list[Path]:
    from stable_coresets.io import check_output

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error
    paths = [folder / f"experiment-{name}.{kind}" for kind in ("csv", "json", "png")]
    for path in paths:
        check_output(path, inputs)
    return paths


def _write(report: _Report, paths: Sequence[Path], request: _Request) -> None:
    from coreset_checks.experiments.tables import write_csv
    from coreset_checks.reporting.plotting import save_figure
    from stable_coresets.io import write_atomically

    (table, record, picture), inputs = paths, request.files
    with write_atomically(table, inputs=inputs) as draft:
        write_csv(draft, report.rows, request.seed)
    with (
        write_atomically(record, inputs=inputs) as draft,
        draft.open("w", encoding="utf-8") as file,
        contextlib.redirect_stdout(file),
    ):
        print_json(report.record)
    save_figure(report.figure, picture, inputs)


def _as_json(results: Results) -> dict[str, object]:
    from coreset_checks.experiments.sources import StandIn, load
    from coreset_checks.experiments.tables import VERSION

    data = []
    for source in results.sources:
        read = load(source)
        n, d = read.points.shape
        is_generated = isinstance(source, StandIn)
        data += [{"name": source.name, "stand_in": is_generated, "n": n, "d": d, **data_json(read)}]
    return {
        "version": VERSION,
        "experiment": results.experiment.name,
        "title": results.experiment.title,
        "notes": results.experiment.notes,
        "runs": results.runs,
        "seed": results.seed,
        "data": data,
        "rows": [asdict(row) for row in results.rows],
    }


def _lines(results: Results) -> Iterator[str]:
    from coreset_checks.experiments.sources import load

    chosen = results.experiment
    yield f"Experiment {chosen.name}: {chosen.title}; {results.runs} runs, seed {results.seed}"
    yield from chosen.notes
    for source in results.sources:
        n, d = load(source).points.shape
        yield from ("", f"data: {source.name}, n = {n:,}, d = {d:,}", *data_lines(load(source)))
        yield f"  {'':<22}{'d':>7}{'size':>6}{'error':>10}{'sd':>10}{'largest':>10}   worst case"
        for row in (row for row in results.rows if row.data == source.name):
            errors = "".join(f"{e:>10.3%}" for e in (row.error_mean, row.error_sd, row.error_max))
            worst = f"{row.worst_lower:.2%} to {row.worst_upper:.2%}"
            yield f"  {row.series:<22}{row.d:>7,}{row.size:>6}{errors}   {worst}"
    yield ""
    yield "error: the mean excess cost, on the data, of the coreset's answer over the data's."
    yield "worst case: the audit's mean η at ε = 0, over every pair of centers."
