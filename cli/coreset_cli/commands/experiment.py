"""`coresets experiment`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coreset_cli.options.common import json_option, scheduler_option, seed_option
from coreset_cli.options.data import FILE, data_options, split_names
from coreset_cli.reports.data import data_json, data_lines
from coreset_cli.reports.output import json_text, print_json, print_lines
from coreset_cli.reports.progress import status_line
from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from coreset_checks.experiments.protocol import Results, Summary
    from stable_coresets.io import ReadOptions


@click.command()
@click.argument("name")
@click.option("--data", "files", metavar="FILE", type=FILE, multiple=True, help="May be repeated.")
@click.option("--output", metavar="FOLDER", type=FILE, default="results", show_default=True)
@click.option("--runs", metavar="N", type=int, help="[default: 20; for fair, 30 random trials]")
@click.option("--groups", metavar="A,B", callback=split_names, help="For fair: the group columns.")
@seed_option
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
    reading: ReadOptions,
    as_json: bool,
) -> None:
    """Rerun an experiment of the papers, with the worst case beside its error.

    NAME is 1 (sensitivity sampling), 2 (ranking heuristics), 3 (fair rankings) or 4 (dimension)
    of "Stable Coresets", or fair (coresets for fair clustering). Without --data it runs on
    generated stand-ins, which are not the papers' data. It writes experiment-NAME.csv, .json and
    .png in FOLDER.
    """
    from coreset_checks.experiments import find
    from coreset_checks.experiments.running import require_runs, run_experiment
    from coreset_checks.running.cluster import cluster_at
    from stable_coresets.io import ReadOptions

    chosen = find(name)
    if runs is not None:
        require_runs(runs)
    if not files and reading != ReadOptions():
        raise InputError("the options for reading a file go with --data")
    sources = chosen.sources(files, reading, groups)
    with status_line() as show, cluster_at(scheduler) as executor:
        paths = _outputs(output, name, files)
        results = run_experiment(chosen, sources, runs, seed, executor, show)
    summary = chosen.summary(results)
    record = _as_json(results, summary)
    _write(results, summary, record, paths, files)
    if as_json:
        print_json(record)
    else:
        print_lines([*_lines(summary), "", f"Wrote {', '.join(map(str, paths))}."])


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


def _write(
    results: Results,
    summary: Summary,
    record: dict[str, object],
    paths: Sequence[Path],
    inputs: Sequence[Path],
) -> None:
    from coreset_checks.experiments.tables import write_csv
    from coreset_checks.reporting.plotting import save_figure
    from stable_coresets.io import write_atomically

    csv_path, json_path, png_path = paths
    with write_atomically(csv_path, inputs=inputs) as draft:
        write_csv(draft, summary, results.seed)
    with write_atomically(json_path, inputs=inputs) as draft:
        draft.write_text(json_text(record) + "\n", encoding="utf-8")
    save_figure(results.experiment.figure(results), png_path, inputs)


def _as_json(results: Results, summary: Summary) -> dict[str, object]:
    from coreset_checks.experiments.protocol import VERSION
    from coreset_checks.experiments.sources import load

    data = []
    for section in summary.sections:
        source, dataset = section.source, load(section.source)
        n, d = dataset.points.shape
        described = {"name": source.name, "stand_in": source.is_stand_in, "n": n, "d": d}
        data.append({**described, **data_json(dataset), **section.about})
    return {
        "version": VERSION,
        "experiment": results.experiment.name,
        "title": results.experiment.title,
        **summary.settings,
        "seed": results.seed,
        "data": data,
        "rows": summary.rows,
    }


def _lines(summary: Summary) -> Iterator[str]:
    from coreset_checks.experiments.sources import load

    yield from summary.heading
    for section in summary.sections:
        dataset = load(section.source)
        n, d = dataset.points.shape
        yield ""
        yield f"data: {section.source.name}, n = {n:,}, d = {d:,}"
        yield from data_lines(dataset)
        yield from section.lines
    yield ""
    yield from summary.legend
