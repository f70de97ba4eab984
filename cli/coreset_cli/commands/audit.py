"""`coresets audit`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coreset_cli.options.common import is_given, json_option, seed_option
from coreset_cli.options.data import FILE, data_options
from coreset_cli.options.grouping import option_group
from coreset_cli.options.metric import metric_for_file, metric_options
from coreset_cli.reports.data import data_json, data_lines
from coreset_cli.reports.output import print_json, print_lines
from coreset_theory.certificates.certificate import NOTIONS
from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from stable_coresets.core.report import Report
    from stable_coresets.io import Dataset, DatasetOnDisk, MetricOptions, ReadOptions
    from stable_coresets.metrics import Metric

MAX_SAMPLE = 50_000_000


@dataclass(frozen=True)
class AuditRequest:
    """The options that say what to audit, and what to write."""

    data_file: Path
    metric: MetricOptions
    size: int | None
    seed: int
    coreset_file: Path | None
    coreset_weights: str | None
    rescale: bool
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
    """What was read. `spell` gives a center in the file's own names."""

    data: Dataset | DatasetOnDisk
    coreset: Dataset
    centers: Dataset | None = None
    metric: str | Metric = "l1"
    spell: Callable[[Any], Any] = lambda center: center


@click.command()
@click.argument("data_file", metavar="DATA", type=FILE)
@click.option("--size", metavar="M", type=int, help="Audit a uniform sample of M points.")
@seed_option
@click.option("--coreset", "coreset_file", metavar="FILE", type=FILE, help="Audit these points.")
@click.option("--coreset-weights", metavar="COLUMN", help="The column of the coreset's weights.")
@click.option("--rescale", is_flag=True, help="Scale the coreset's weights to the data's total.")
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
@option_group("request", AuditRequest)
def audit(request: AuditRequest, reading: ReadOptions, eps: float, as_json: bool) -> None:
    """Bound how good a coreset of DATA is, over every center.

    DATA is CSV or TSV (plain or gzip), Parquet, .npy or Matrix Market, with a row for each point:
    numbers, symbols, a ranking from best to worst, a basket, a tree's vertex or a matrix's point.
    """
    request = replace(request, metric=metric_for_file(request.metric, request.data_file))
    _refuse_conflicts(request)
    _check_outputs(request)
    sets = _load(request, reading)
    report = _audit(request, sets, eps)
    if (path := request.certificate) is not None:
        _write_certificate(path, request.inputs, report, sets.data, sets.coreset, reading)
    if as_json:
        print_json(_as_json(request, sets, report))
    else:
        lines = [*_heading(request, sets, report), "", *_findings(request, sets, report)]
        print_lines(lines)


def _refuse_conflicts(request: AuditRequest) -> None:
    if (request.size is None) == (request.coreset_file is None):
        raise InputError("give either --size, to draw a sample, or --coreset")
    if is_given("seed") and request.size is None:
        raise InputError("--seed goes with --size, not with --coreset")
    if request.coreset_weights is not None and request.coreset_file is None:
        raise InputError("--coreset-weights goes with --coreset, not with --size")
    if request.rescale and request.coreset_file is None:
        raise InputError("--rescale goes with --coreset, not with --size")
    if request.by_column and (request.plot or not request.all_of_l1):
        raise InputError("--by-column goes with l1 only, and not with --centers or --plot")
    if request.certificate is not None and not request.all_of_l1:
        other = "--centers" if request.metric.name == "l1" else f"--metric {request.metric.name}"
        raise InputError(
            f"--certificate does not go with {other}: a certificate proves bounds over all of ℝᵈ "
            "in l1, and `recheck` knows no other space"
        )


def _check_outputs(request: AuditRequest) -> None:
    from stable_coresets.io import check_output

    if request.certificate is not None:
        check_output(request.certificate, request.inputs)
    if request.plot is not None:
        from coreset_checks.reporting.plotting import check_plot_path

        check_plot_path(request.plot, request.inputs)
        if request.certificate and request.certificate.resolve() == request.plot.resolve():
            raise InputError("--certificate and --plot name the same file")


def _load(request: AuditRequest, options: ReadOptions) -> Sets:
    from stable_coresets.io import read_by_column, read_coreset
    from stable_coresets.io.points.rankings import refuse_ties
    from stable_coresets.io.spaces import read_in_metric

    files = [(request.coreset_file, request.coreset_weights), (request.centers_file, None)]
    footer = 0 if options.skip_footer == 0 else None
    own = replace(options, columns=None, skip_lines=None, skip_footer=footer)
    others = [(file, replace(own, weights=weights)) for file, weights in files if file is not None]
    if _goes_by_column(request, options):
        on_disk = read_by_column(request.data_file, options)
        if others:
            file, how = others[0]
            return Sets(on_disk, read_coreset(file, on_disk, how))
        return Sets(on_disk, _sample(on_disk, request))
    read = read_in_metric(request.data_file, request.metric, options, others)
    coreset = read.others[0] if request.size is None else _sample(read.data, request)
    centers = read.others[-1] if request.centers_file else None
    refuse_ties(centers, "--centers")
    return Sets(read.data, coreset, centers, read.metric, read.spell)


def _goes_by_column(request: AuditRequest, options: ReadOptions) -> bool:
    from stable_coresets.io.large.columnwise import is_large

    if request.by_column is not None:
        return request.by_column
    return request.all_of_l1 and request.plot is None and is_large(request.data_file, options)


def _sample(data: Dataset | DatasetOnDisk, request: AuditRequest) -> Dataset:
    import numpy as np

    import stable_coresets as sc
    from stable_coresets.io import Dataset, DatasetOnDisk
    from stable_coresets.io.limits import MAX_VALUES

    (n, d), size, seed = data.shape, request.size, request.seed
    assert size is not None
    values = n * d if isinstance(data, DatasetOnDisk) else data.points.size
    limit = min(MAX_SAMPLE, MAX_VALUES * n // max(values, 1))
    if size > limit:
        raise InputError(f"--size is past the limit of {limit:,} points for this data")
    rows = sc.sample(np.arange(n), size=size, seed=seed, weights=data.weights).indices
    points = data.read_rows(rows) if isinstance(data, DatasetOnDisk) else data.points[rows]
    # Every draw counts the same, whatever the data's weights.
    return Dataset(points, data.columns, data.named)


def _audit(request: AuditRequest, sets: Sets, eps: float) -> Report:
    """Also draws the plot, which shares the prepared data."""
    from stable_coresets import Auditor, ColumnwiseAuditor
    from stable_coresets.io import DatasetOnDisk

    data, metric, coreset = sets.data, sets.metric, sets.coreset
    centers = None if sets.centers is None else sets.centers.points
    auditor = (
        ColumnwiseAuditor(data)
        if isinstance(data, DatasetOnDisk)
        else Auditor(data.points, metric, weights=data.weights, centers=centers)
    )
    report = auditor.audit(
        coreset.points, eps, coreset_weights=coreset.weights, rescale=request.rescale
    )
    if request.plot is not None:
        from coreset_checks.reporting.plotting import save_figure
        from coreset_cli.reports.audit_plot import CostPairs, audit_figure

        assert not isinstance(data, DatasetOnDisk)  # A plot is never made by column.
        costs = CostPairs(metric, data, coreset, sets.centers, report.totals.ratio)
        figure = audit_figure(auditor, coreset, report, costs, report.witnesses())
        save_figure(figure, request.plot, request.inputs)
    return report


def _write_certificate(
    path: Path,
    inputs: list[Path],
    report: Report,
    data: Dataset | DatasetOnDisk,
    coreset: Dataset,
    options: ReadOptions,
) -> None:
    from coreset_theory.certificates import dumps
    from stable_coresets.certifying import certify, point_set_of
    from stable_coresets.io import write_atomically

    certificate = certify(
        report,
        point_set_of(data),
        point_set_of(coreset),
        asdict(options),
        columns=data.columns,
        weights_column=coreset.weights_column,
    )
    with write_atomically(path, inputs=inputs) as draft:
        draft.write_text(dumps(certificate), encoding="utf-8")


def _as_json(request: AuditRequest, sets: Sets, report: Report) -> dict[str, object]:
    spell = sets.spell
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
        **data_json(sets.data),
        "eps": report.eps,
        "totals": asdict(report.totals),
        **bounds,
        "methods": report.notes,
        "reference": spell(report.reference),
        "coreset": {"seed": request.seed} if drawn else data_json(sets.coreset),
        "centers": sets.centers
        and {"count": sets.centers.points.shape[0], **data_json(sets.centers)},
    }


def _heading(request: AuditRequest, sets: Sets, report: Report) -> Iterator[str]:
    yield f"data: {request.data_file}, n = {report.n:,}, d = {report.d:,}"
    yield from data_lines(sets.data)
    if request.coreset_file is None:
        yield f"coreset: a sample with replacement, m = {report.m:,}, seed {request.seed}"
    else:
        yield f"coreset: {request.coreset_file}, m = {report.m:,}"
        yield from data_lines(sets.coreset)
    if sets.centers is not None:
        yield f"centers: {request.centers_file}, {sets.centers.points.shape[0]:,} allowed"
        yield from data_lines(sets.centers)


def _findings(request: AuditRequest, sets: Sets, report: Report) -> list[str]:
    lines = report.lines(sets.spell, "--json prints")
    if request.certificate is not None:
        lines += [
            f"Wrote {request.certificate}. `coresets recheck` confirms it in exact arithmetic."
        ]
    if request.plot is not None:
        lines.append(f"Wrote {request.plot}.")
    return lines
