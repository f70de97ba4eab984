"""The options that commands of every kind have."""

from __future__ import annotations

import click
from click.core import ParameterSource

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON value and nothing else."
)
seed_option = click.option(
    "--seed",
    metavar="S",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    help="Seed of every random choice.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the jobs on this Dask cluster, which you trust."
)


def is_given(parameter: str) -> bool:
    """Whether the user gave this option of the running command, even with its default value."""
    source = click.get_current_context().get_parameter_source(parameter)
    return source is not ParameterSource.DEFAULT
