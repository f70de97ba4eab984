"""`coresets fair`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coreset_cli.options.common import json_option, seed_option
from coreset_cli.options.data import FILE, data_options, split_names
from coreset_cli.options.grouping import option_group
from coreset_cli.reports.data import data_json, data_lines
from coreset_cli.reports.fair import fair_json, fair_lines
from coreset_cli.reports.labels import check_labels_path, write_labels
from coreset_cli.reports.output import print_json, print_lines
from coreset_theory.errors import InputError
from coreset_theory.text import printable

if TYPE_CHECKING:
    from stable_coresets.io import ReadOptions

_POWERS = {"median": 1, "means": 2}


@dataclass(frozen=True)
class FairRequest:
    """The options that are arguments of `sc.fair_clustering`."""

    k: int
    slack: float | None
    eps: float | None
    size: int | None
    seed: int


@click.command()
@click.argument("data_file", metavar="DATA", type=FILE)
@click.option(
    "--groups", metavar="A,B", required=True, callback=split_names, help="Each value is a group."
)
@click.option("-k", "k", metavar="K", type=int, required=True, help="The number of centers.")
@click.option("--objective", type=click.Choice(list(_POWERS)), default="median", show_default=True)
@click.option(
    "--slack",
    metavar="D",
    type=float,
    help="A group with the share p of the data gets from p(1 − D) to p/(1 − D) of each cluster. "
    "[default: 0.2]",
)
@click.option(
    "--share",
    metavar="GROUP LOW HIGH",
    type=(str, float, float),
    multiple=True,
    help="One group's own shares, as in --share sex=Female 0.3 0.4. Repeatable.",
)
@click.option("--eps", metavar="E", type=float, help="Build a coreset with this proved error.")
@click.option("--size", metavar="M", type=int, help="Or of this size. [default: 10 K per class]")
@seed_option
@click.option("--output", metavar="LABELS", type=FILE, help="Write each row's cluster, as CSV.")
@click.option("--plot", metavar="OUT", type=FILE, help="Draw the clusters and their shares.")
@data_options
@json_option
@option_group("request", FairRequest)
def fair(
    data_file: Path,
    groups: tuple[str, ...],
    objective: str,
    share: Sequence[tuple[str, float, float]],
    output: Path | None,
    plot: Path | None,
    request: FairRequest,
    reading: ReadOptions,
    as_json: bool,
) -> None:
    """Cluster DATA so that every cluster holds a fair share of each group.

    The centers are found on a fair coreset, by a local search with no proved factor. Then every
    row is assigned, and the shares are met up to a rounding that the report states.
    """
    import stable_coresets as sc
    from stable_coresets.io import read_grouped

    _check_outputs(data_file, output, plot)
    read = read_grouped(data_file, groups, reading)
    solving = asdict(request) | _own_shares(share, read.names)
    solving |= {"z": _POWERS[objective], "names": read.names}
    result = sc.fair_clustering(read.points, read.groups, weights=read.data.weights, **solving)
    found = {"objective": objective, "seed": request.seed, **data_json(read.data)}
    found |= fair_json(result, read.names)
    if output is not None:
        write_labels(output, result.labels, read.data, [data_file])
    if plot is not None:
        from coreset_checks.reporting.plotting import save_figure
        from coreset_cli.reports.fair_plot import fair_figure

        data = replace(read.data, columns=tuple(map(printable, read.data.columns)))
        shown = replace(read, data=data, names=tuple(map(printable, read.names)))
        save_figure(fair_figure(shown, result, objective), plot, [data_file])
    if as_json:
        print_json({**found, "labels": result.labels})
        return
    lines = [f"data: {data_file}, n = {len(result.labels):,}", *data_lines(read.data), ""]
    lines += [*fair_lines(found), *(f"Wrote {path}." for path in (output, plot) if path)]
    print_lines(lines)


def _check_outputs(data_file: Path, output: Path | None, plot: Path | None) -> None:
    if output is not None:
        check_labels_path(output, [data_file])
    if plot is not None:
        from coreset_checks.reporting.plotting import check_plot_path

        check_plot_path(plot, [data_file])
        if output is not None and output.resolve() == plot.resolve():
            raise InputError("--output and --plot name the same file")


def _own_shares(own: Sequence[tuple[str, float, float]], names: Sequence[str]) -> dict[str, Any]:
    from stable_coresets.io.tables.names import folded, listed

    bounds: dict[str, tuple[float | None, float | None]] = dict.fromkeys(names, (None, None))
    for written, least, most in own:
        alike = [name for name in names if folded(name) == folded(written)]
        name = alike[0] if len(alike) == 1 else written
        if name not in bounds:
            raise InputError(f"group {name!r} is empty or unknown; the groups are {listed(names)}")
        if bounds[name] != (None, None):
            raise InputError(f"--share names group {name!r} twice")
        bounds[name] = least, most
    lower, upper = zip(*bounds.values(), strict=True)
    return {"lower": lower, "upper": upper}
