"""The options of every command that works in any metric."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import click

from coreset_cli.options.data import FILE

# Written out so that --help loads no NumPy. A test holds the list to the metrics that exist.
METRICS = ("l1", "l2", "linf", "hamming", "jaccard", "kendall", "footrule", "breakpoint")
_CHOICE = click.Choice([*METRICS, "tree", "matrix"], case_sensitive=False)


def metric_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command takes them as `metric`, a `MetricOptions` for `io.spaces.read_in_metric`."""

    @click.option("--metric", type=_CHOICE, default="l1", show_default=True)
    @click.option("--tree", metavar="EDGES", type=FILE, help="Rows u,v or u,v,length.")
    @click.option("--distances", metavar="FILE", type=FILE, help="The matrix. [default: DATA]")
    @click.option("--baskets/--no-baskets", default=None, help="Lines of items, or a 0/1 table.")
    @functools.wraps(command)
    def with_metric(**given: Any) -> None:
        from stable_coresets.io import MetricOptions

        fields = (given.pop(name) for name in ("metric", "tree", "distances", "baskets"))
        command(metric=MetricOptions(*fields), **given)

    return with_metric
