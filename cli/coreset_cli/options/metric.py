"""The options of every command that works in any metric."""

from __future__ import annotations

import click

from coreset_cli.options.data import FILE
from coreset_cli.options.grouping import option_group

# Written out so that --help loads no NumPy. A test holds the list to the metrics that exist.
METRICS = ("l1", "l2", "linf", "hamming", "jaccard", "kendall", "footrule", "breakpoint")
_CHOICE = click.Choice([*METRICS, "tree", "matrix"], case_sensitive=False)

metric_options = option_group(
    "metric",
    "stable_coresets.io:MetricOptions",
    click.option("--metric", "name", type=_CHOICE, default="l1", show_default=True),
    click.option("--tree", metavar="EDGES", type=FILE, help="Rows u,v or u,v,length."),
    click.option("--distances", metavar="FILE", type=FILE, help="The matrix. [default: DATA]"),
    click.option("--baskets/--no-baskets", default=None, help="Lines of items, or a 0/1 table."),
)
