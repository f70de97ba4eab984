"""`coresets check`: the claims in a user's file."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from coreset_checks.reporting.status import exit_status
from coreset_cli.options.checking import CheckOptions, check_options
from coreset_cli.options.common import json_option
from coreset_cli.options.exporting import Exports, export_options
from coreset_cli.reports.output import print_json
from coreset_cli.reports.verdicts import coloured_in_full


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@check_options
@export_options
@json_option
def check(file: Path, checking: CheckOptions, exports: Exports, as_json: bool) -> None:
    """Prove or refute each @claim in FILE, which is run as Python."""
    from coreset_checks.loading import claims_in
    from coreset_checks.running.launching import launcher

    launcher()  # it warms up while the file runs
    exports.check_paths(as_json, file)
    claims = claims_in(file, checking.timeout or 0)
    results = []
    for result in checking.results(claims):
        results.append(result)
        if not as_json:
            click.echo(coloured_in_full(result))
    if as_json:
        print_json([result.as_json() for result in results])
    exports.write(claims, results, file)
    sys.exit(exit_status(claims, results))
