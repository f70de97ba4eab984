"""The options for long work."""

from __future__ import annotations

from pathlib import Path

import click

from coreset_cli.reports.verdicts import Command

scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the jobs on this Dask cluster, which you trust."
)


def sweep_options(command: Command) -> Command:
    """--effort, --resume and --scheduler."""
    effort = click.option(
        "--effort",
        metavar="N",
        type=click.IntRange(0),
        default=0,
        help="Add a long exhaustive sweep, of a size from 1 to 1000. The timeout becomes a week.",
    )
    resume = click.option(
        "--resume",
        metavar="FILE",
        type=click.Path(path_type=Path),
        help="Keep the progress of exhaustive sweeps in FILE, and go on from it.",
    )
    return effort(resume(scheduler_option(command)))
