"""`coresets median`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coreset_cli.options.common import json_option, seed_option
from coreset_cli.options.data import FILE, data_options
from coreset_cli.options.fairness import FairnessOptions, fairness_options
from coreset_cli.options.grouping import option_group
from coreset_cli.options.metric import metric_for_file, metric_options
from coreset_cli.options.numbers import NUMBER
from coreset_cli.reports.data import data_json, data_lines
from coreset_cli.reports.median import median_lines
from coreset_cli.reports.output import print_json, print_lines
from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from stable_coresets.io import Dataset, MetricOptions, ReadOptions
    from stable_coresets.metrics import Metric

# Written out so that --help loads no NumPy. A test holds the list to the methods that exist.
METHODS = ("kemeny", "borda", "mc1", "mc2", "mc3", "mc4", "footrule")


@dataclass(frozen=True)
class MedianRequest:
    """The options that are arguments of `sc.median`. None leaves one at its default."""

    size: int | None
    eta: Fraction | None
    seed: int
    method: str | None
    time_limit: Fraction | None


@dataclass(frozen=True)
class Loaded:
    """What `median` takes, and the way back to the file's names."""

    points: Any
    metric: str | Metric
    weights: Any
    n: float
    spell: Callable[[Any], Any]
    table: Dataset


@click.command()
@click.argument("data_file", metavar="DATA", type=FILE)
@click.option("--size", metavar="M", type=click.IntRange(min=1), help="Solve on a sample of M.")
@click.option("--eta", metavar="H", type=NUMBER, help="Sample until 1 + H is proved.")
@seed_option
@click.option("--method", type=click.Choice(METHODS, False), help="For kendall. [default: kemeny]")
@click.option("--time-limit", metavar="S", type=NUMBER, help="Seconds, for kemeny. [default: 60]")
@fairness_options
@metric_options
@data_options
@json_option
@option_group("request", MedianRequest)
def median(
    data_file: Path,
    request: MedianRequest,
    metric: MetricOptions,
    fairness: FairnessOptions,
    reading: ReadOptions,
    as_json: bool,
) -> None:
    """Find the center of DATA with the least average distance, and a proved lower bound.

    DATA is any file that `audit` reads, or PrefLib's .soc, .soi, .toc or .toi, for which the
    metric is kendall unless you choose another.
    """
    import stable_coresets as sc

    asked = {name: value for name, value in asdict(request).items() if value is not None}
    metric = metric_for_file(metric, data_file)
    _refuse_conflicts(asked, metric, fairness)
    data = _loaded(data_file, metric, reading)
    if fairness.groups is not None:
        asked["fairness"] = fairness.constraints(data.points.items, reading)
    found = sc.median(data.points, data.metric, data.weights, **asked)
    center = data.spell(found.center)
    if as_json:
        heading = {"metric": metric.name, "n": data.n, "seed": asked["seed"]}
        read = data_json(data.table)
        fields = {name: value for name, value in asdict(found).items() if name != "names"}
        print_json({**heading, **read, **fields, "center": center, "gap": found.gap})
        return
    lines = [f"data: {data_file}, n = {data.n:,}, in {metric.name}"]
    lines += data_lines(data.table)
    lines += ["", *median_lines(found, center, fairness.groups is not None)]
    if "eta" in asked and found.guarantee is None:
        lines += ["It was solved on all of the data: no smaller sample proved --eta."]
    print_lines(lines)


def _refuse_conflicts(asked: dict[str, Any], metric: MetricOptions, fair: FairnessOptions) -> None:
    if {"size", "eta"} <= asked.keys():
        raise InputError("give either --size or --eta, not both")
    if metric.name != "kendall" and (fair.groups or {"method", "time_limit"} & asked.keys()):
        raise InputError(
            f"--method, --time-limit and --groups go with --metric kendall, not {metric.name}"
        )


def _loaded(path: Path, metric: MetricOptions, options: ReadOptions) -> Loaded:
    from stable_coresets.io.points.rankings import Ballots
    from stable_coresets.io.spaces import read_in_metric

    read = read_in_metric(path, metric, options)
    data = read.data
    if not isinstance(data, Ballots):
        return Loaded(data.points, read.metric, data.weights, data.shape[0], read.spell, data)
    n = len(data.profile.positions) if data.weights_column else data.profile.n
    if metric.name == "kendall":
        return Loaded(data.profile, read.metric, None, n, read.spell, data)
    return Loaded(data.points, read.metric, data.weights, n, read.spell, data)
