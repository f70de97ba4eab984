"""`coresets check`: the claims in a user's file."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from coreset_cli.options.cluster import sweep_options
from coreset_cli.options.exporting import Exports, export_options
from coreset_cli.reports.output import json_option, print_json
from coreset_cli.reports.verdicts import checked, exit_status, in_full, run_options


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--thorough", is_flag=True, help="Search further, and have cvc5 confirm proofs.")
@run_options
@sweep_options
@export_options
@json_option
def check(
    file: Path,
    thorough: bool,
    timeout: float | None,
    seed: int,
    effort: int,
    resume: Path | None,
    scheduler: str | None,
    as_json: bool,
    **forms: Path | None,
) -> None:
    """Prove or refute each @claim in FILE, which is run as Python."""
    from coreset_checks.loading import claims_in

    exports = Exports.requested(forms, as_json, file)
    claims, results = claims_in(file, timeout or 0), []
    for result in checked(claims, timeout, seed, thorough, effort, resume, scheduler):
        results.append(result)
        if not as_json:
            click.echo(in_full(result))
    if as_json:
        print_json([result.as_json() for result in results])
    exports.write(claims, results)
    sys.exit(exit_status(claims, results))
