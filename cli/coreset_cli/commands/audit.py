"""`coresets audit`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coreset_cli.options.data import FILE, data_options
from coreset_cli.options.metric import metric_options
from coreset_cli.reports.audit import bounds_lines, method_lines, witness_lines, witnesses
from coreset_cli.reports.data import data_json, data_lines
from coreset_cli.reports.output import json_option, print_json, printable
from coreset_theory.certificates.certificate import NOTIONS
from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from stable_coresets.core.report import Report
    from stable_coresets.io import Dataset, MetricOptions, ReadOptions
    from stable_coresets.io.spaces import MetricPoints

MAX_SAMPLE = 50_000_000


@dataclass(frozen=True)
class Request:
    """The options that say what to audit, and what to write."""

    data_file: Path
    metric: MetricOptions
    size: int | None
    seed: int | None
    coreset_file: Path | None
    coreset_weights: str | None
    centers_file: Path | None
    certificate: Path | None
    plot: Path | None
    by_column: bool | None

    @property
    def inputs(self) -> list[Path]:
        files = [self.data_file, self.coreset_file, self.centers_file, *self.metric.files]
        return [file for file in files if file is not None]

    @property
    def all_of_l1(self) -> bool:
        return self.metric.name == "l1" and self.centers_file is None


@dataclass(frozen=True)
class Sets:
    read: MetricPoints
    coreset: Dataset
    centers: Dataset | None


@click.command()
@click.argument("data_file", metavar="DATA", type=FILE)
@click.option("--size", metavar="M", type=int, help="Audit a uniform sample of M points.")
@click.option("--seed", metavar="S", type=click.IntRange(min=0), help="For --size. [default: 0]")
@click.option("--coreset", "coreset_file", metavar="FILE", type=FILE, help="Audit these points.")
@click.option("--coreset-weights", metavar="COLUMN", help="The column of the coreset's weights.")
@click.option("--eps", metavar="E", default=0.1, show_default=True, help="Slack on the coreset.")
@click.option("--centers", "centers_file", metavar="FILE", type=FILE, help="Allow only these.")
@click.option("--certificate", metavar="OUT", type=FILE, help="Write a file for `recheck`.")
@click.option("--plot", metavar="OUT", type=FILE, help="Draw a .png, .svg or .pdf file.")
@click.option(
    "--by-column/--in-memory",
    default=None,
    help="Hold one column of a Parquet file at a time. [default: if it is large]",
)
@metric_options
@data_options
@json_option
def audit(eps: float, as_json: bool, **given: Any) -> None:
    """Bound how good a coreset of DATA is, over every center.

    DATA is CSV or TSV (plain or gzip), Parquet, .npy or Matrix Market, with a row for each point:
    numbers, symbols, a ranking from best to worst, a basket, a tree's vertex or a matrix's point.
    """
    request = Request(**{name: given.pop(name) for name in Request.__dataclass_fields__})
    _refuse_conflicts(request)
    _check_outputs(request)
    from stable_coresets.io import ReadOptions

    options = ReadOptions(**given)
    sets = _load(request, options)
    report = _audit(request, sets, eps)
    if (path := request.certificate) is not None:
        _write_certificate(path, request.inputs, report, sets.read.data, sets.coreset, options)
    if as_json:
        print_json(_as_json(request, sets, report))
    else:
        lines = [*_heading(request, sets, report), "", *_findings(request, sets, report)]
        click.echo("\n".join(map(printable, lines)))


def _refuse_conflicts(request: Request) -> None:
    if (request.size is None) == (request.coreset_file is None):
        raise InputError("give either --size, to draw a sample, or --coreset")
    if request.seed is not None and request.size is None:
        raise InputError("--seed goes with --size, not with --coreset")
    if request.coreset_weights is not None and request.coreset_file is None:
        raise InputError("--coreset-weights goes with --coreset, not with --size")
    if request.by_column and (request.plot or not request.all_of_l1):
        raise InputError("--by-column goes with l1 only, and not with --centers or --plot")
    if request.certificate is not None and not request.all_of_l1:
        other = "--centers" if request.metric.name == "l1" else f"--metric {request.metric.name}"
        raise InputError(
            f"--certificate does not go with {other}: a certificate proves bounds over all of ℝᵈ "
            "in l1, and `recheck` knows no other space"
        )


def _check_outputs(request: Request) -> None:
    from stable_coresets.io import check_output

    if request.certificate is not None:
        check_output(request.certificate, request.inputs)
    if request.plot is not None:
        from coreset_checks.reporting.plotting import check_plot_path

        check_plot_path(request.plot, request.inputs)
        if request.certificate and request.certificate.resolve() == request.plot.resolve():
            raise InputError("--certificate and --plot name the same file")


def _load(request: Request, options: ReadOptions) -> Sets:
    from stable_coresets.io import read_by_column, read_coreset
    from stable_coresets.io.spaces import MetricPoints, read_in_metric

    files = [(request.coreset_file, request.coreset_weights), (request.centers_file, None)]
    own = replace(options, columns=None, skip_lines=None, skip_footer=None)
    others = [(file, replace(own, weights=weights)) for file, weights in files if file is not None]
    if _goes_by_column(request, options):
        data = read_by_column(request.data_file, options)
        read = MetricPoints(data, [read_coreset(file, data, how) for file, how in others], "l1")
    else:
        read = read_in_metric(request.data_file, request.metric, options, others)
    size, seed = request.size, request.seed or 0
    coreset = read.others[0] if size is None else _sample(read.data, size, seed)
    return Sets(read, coreset, read.others[-1] if request.centers_file else None)


def _goes_by_column(request: Request, options: ReadOptions) -> bool:
    from stable_coresets.io.large.columnwise import is_large

    if request.by_column is not None:
        return request.by_column
    return request.all_of_l1 and request.plot is None and is_large(request.data_file, options)


def _sample(data: Dataset, size: int, seed: int) -> Dataset:
    import numpy as np

    import stable_coresets as sc
    from stable_coresets.io import Dataset
    from stable_coresets.io.large.columnwise import DatasetOnDisk
    from stable_coresets.io.limits import MAX_VALUES

    n = data.points.shape[0]
    most = min(MAX_SAMPLE, MAX_VALUES * n // max(data.points.size, 1))
    if size > most:
        raise InputError(f"--size is past the limit of {most:,} points for this data")
    rows = sc.sample(np.arange(n), size=size, seed=seed, weights=data.weights).indices
    points = data.file.rows(rows) if isinstance(data, DatasetOnDisk) else data.points[rows]
    # Every draw counts the same, whatever the data's weights.
    return Dataset(points, data.columns, data.named)


def _audit(request: Request, sets: Sets, eps: float) -> Report:
    """Also draws the plot, which shares the prepared data."""
    from stable_coresets import Auditor, ColumnwiseAuditor
    from stable_coresets.io.large.columnwise import DatasetOnDisk

    data, metric, coreset = sets.read.data, sets.read.metric, sets.coreset
    centers = None if sets.centers is None else sets.centers.points
    auditor = (
        ColumnwiseAuditor(data)
        if isinstance(data, DatasetOnDisk)
        else Auditor(data.points, metric, weights=data.weights, centers=centers)
    )
    report = auditor.audit(coreset.points, eps, coreset_weights=coreset.weights)
    if request.plot is not None:
        from coreset_checks.reporting.plotting import save_figure
        from coreset_cli.reports.audit_plot import CostPairs, audit_figure

        costs = CostPairs(metric, data, coreset, sets.centers)
        figure = audit_figure(auditor, coreset, report, costs, witnesses(report))
        save_figure(figure, request.plot, request.inputs)
    return report


def _write_certificate(
    path: Path,
    inputs: list[Path],
    report: Report,
    data: Dataset,
    coreset: Dataset,
    options: ReadOptions,
) -> None:
    from coreset_theory.certificates import dumps
    from stable_coresets.certifying import certify, point_set_of
    from stable_coresets.io import write_atomically

    text = dumps(certify(report, point_set_of(data), point_set_of(coreset), asdict(options)))
    with write_atomically(path, inputs=inputs) as draft:
        draft.write_text(text, encoding="utf-8")


def _as_json(request: Request, sets: Sets, report: Report) -> dict[str, object]:
    spell = sets.read.spell
    bounds = {notion: (b := getattr(report, notion)) and asdict(b) for notion in NOTIONS}
    bounds["stable"]["witness"] = [spell(center) for center in report.stable.witness]
    for notion in ("weak", "strong", "rcda"):
        bounds[notion]["witness"] = spell(bounds[notion]["witness"])
    drawn = request.coreset_file is None
    return {
        "metric": request.metric.name,
        "n": report.n,
        "m": report.m,
        "d": report.d,
        **data_json(sets.read.data),
        "eps": report.eps,
        **bounds,
        "methods": report.notes,
        "reference": spell(report.reference),
        "coreset": {"seed": request.seed or 0} if drawn else data_json(sets.coreset),
        "centers": sets.centers
        and {"count": sets.centers.points.shape[0], **data_json(sets.centers)},
    }


def _heading(request: Request, sets: Sets, report: Report) -> Iterator[str]:
    yield f"data: {request.data_file}, n = {report.n:,}, d = {report.d:,}"
    yield from data_lines(sets.read.data)
    if request.coreset_file is None:
        yield f"coreset: a sample with replacement, m = {report.m:,}, seed {request.seed or 0}"
    else:
        yield f"coreset: {request.coreset_file}, m = {report.m:,}"
        yield from data_lines(sets.coreset)
    if sets.centers is not None:
        yield f"centers: {request.centers_file}, {sets.centers.points.shape[0]:,} allowed"
        yield from data_lines(sets.centers)


def _findings(request: Request, sets: Sets, report: Report) -> list[str]:
    from stable_coresets.metrics import metric_for

    bounds = {notion: bound for notion in NOTIONS if (bound := getattr(report, notion))}
    eps = Fraction(repr(report.eps))
    if request.all_of_l1:
        lines = [*bounds_lines(bounds, eps), ""]
        lines += ["Each lower bound is reached by a witness, which --json prints."]
    else:
        kind = "allowed centers" if sets.centers else metric_for(sets.read.metric).centers_are
        lines = [*bounds_lines(bounds, eps, False, f"all {kind}, in {report.metric}"), ""]
        lines += [*method_lines({notion: report.notes[notion] for notion in bounds}), ""]
        lines += witness_lines(
            {**witnesses(report), "reference": report.reference}, sets.read.spell
        )
    if request.certificate is not None:
        lines += [
            f"Wrote {request.certificate}. `coresets recheck` confirms it in exact arithmetic."
        ]
    return lines + [f"Wrote {request.plot}."] * (request.plot is not None)
