"""`coresets median`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from coreset_cli.options.data import FILE, data_options
from coreset_cli.options.fairness import FairnessOptions, fairness_options
from coreset_cli.options.metric import metric_options
from coreset_cli.options.numbers import NUMBER
from coreset_cli.reports.data import data_json, data_lines
from coreset_cli.reports.median import median_lines
from coreset_cli.reports.output import json_option, print_json, printable
from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from stable_coresets.io import Dataset, MetricOptions, ReadOptions
    from stable_coresets.metrics import Metric

# Written out so that --help loads no NumPy. A test holds the list to the methods that exist.
METHODS = ("kemeny", "borda", "mc1", "mc2", "mc3", "mc4", "footrule")


@dataclass(frozen=True)
class Loaded:
    """What `median` takes, and the way back to the file's names. PrefLib files have no `table`."""

    points: Any
    metric: str | Metric
    weights: Any
    n: float
    spell: Callable[[Any], Any]
    table: Dataset | None


@click.command()
@click.argument("data_file", metavar="DATA", type=FILE)
@click.option("--size", metavar="M", type=click.IntRange(min=1), help="Solve on a sample of M.")
@click.option("--eta", metavar="H", type=NUMBER, help="Sample until 1 + H is proved.")
@click.option("--seed", metavar="S", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--method", type=click.Choice(METHODS, False), help="For kendall. [default: kemeny]")
@click.option("--time-limit", metavar="S", type=NUMBER, help="Seconds, for kemeny. [default: 60]")
@fairness_options
@metric_options
@data_options
@json_option
def median(
    data_file: Path, metric: MetricOptions, fairness: FairnessOptions, as_json: bool, **given: Any
) -> None:
    """Find the center of DATA with the least average distance, and a proved lower bound.

    DATA is any file that `audit` reads, or PrefLib's .soc, .soi, .toc or .toi, for which the
    metric is kendall unless you choose another.
    """
    import stable_coresets as sc
    from stable_coresets.io import ReadOptions
    from stable_coresets.io.formats.preflib import is_preflib

    asked = {name: given.pop(name) for name in ("size", "eta", "seed", "method", "time_limit")}
    asked = {name: value for name, value in asked.items() if value is not None}
    source = click.get_current_context().get_parameter_source("metric")
    if is_preflib(data_file) and source is ParameterSource.DEFAULT:
        metric = replace(metric, name="kendall")
    _refuse_conflicts(asked, metric, fairness)
    options = ReadOptions(**given)
    data = (_ballots if is_preflib(data_file) else _table)(data_file, metric, options)
    if fairness.groups is not None:
        asked["fairness"] = fairness.constraints(data.points.items, options.encoding)
    found = sc.median(data.points, data.metric, data.weights, **asked)
    center = data.spell(found.center)
    if as_json:
        heading = {"metric": metric.name, "n": data.n, "seed": asked["seed"]}
        read = {} if data.table is None else data_json(data.table)
        fields = {name: value for name, value in asdict(found).items() if name != "names"}
        print_json({**heading, **read, **fields, "center": center, "gap": found.gap})
        return
    lines = [f"data: {data_file}, n = {data.n:,}, in {metric.name}"]
    lines += [] if data.table is None else data_lines(data.table)
    lines += ["", *median_lines(found, center, fairness.groups is not None)]
    if "eta" in asked and found.guarantee is None:
        lines += ["It was solved on all of the data: no smaller sample proved --eta."]
    click.echo("\n".join(map(printable, lines)))


def _refuse_conflicts(asked: dict[str, Any], metric: MetricOptions, fair: FairnessOptions) -> None:
    if {"size", "eta"} <= asked.keys():
        raise InputError("give either --size or --eta, not both")
    if metric.name != "kendall" and (fair.groups or {"method", "time_limit"} & asked.keys()):
        raise InputError(
            f"--method, --time-limit and --groups go with --metric kendall, not {metric.name}"
        )


def _ballots(path: Path, metric: MetricOptions, options: ReadOptions) -> Loaded:
    from stable_coresets.io.formats.preflib import read_preflib

    if options != type(options)(encoding=options.encoding):
        raise InputError("of the options for reading, a PrefLib file takes only --encoding")
    profile = read_preflib(path, None if options.encoding == "utf-8" else options.encoding)
    items = profile.items
    return Loaded(profile, metric.name, None, profile.n, lambda at: [items[k] for k in at], None)


def _table(path: Path, metric: MetricOptions, options: ReadOptions) -> Loaded:
    from stable_coresets.io.spaces import read_in_metric
    from stable_coresets.solvers.rankings.profile import Profile

    read = read_in_metric(path, metric, options)
    data, points = read.data, read.data.points
    named = (
        Profile(points, read.spell(range(points.shape[1]))) if metric.name == "kendall" else None
    )
    return Loaded(named or points, read.metric, data.weights, points.shape[0], read.spell, data)
