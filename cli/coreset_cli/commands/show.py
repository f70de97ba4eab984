"""`coresets show`: one statement of the ledger, in full."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from coreset_cli.options.exporting import Exports, export_options
from coreset_cli.reports.output import json_option, print_json
from coreset_cli.reports.verdicts import checked, exit_status, in_full, run_options, styled, wrapped


@click.command()
@click.argument("id")
@run_options
@export_options
@json_option
def show(id: str, timeout: float | None, seed: int, as_json: bool, **forms: Path | None) -> None:
    """Explain one statement: its verdict, its steps and any counterexample."""
    from coreset_checks.ledger import family, slips, statements

    exports = Exports.requested(forms, as_json)
    claims = family(*statements([id]))
    results = list(checked(claims, timeout, seed))
    (claim, *_), (result, *related) = claims, results
    steps = [step for step in related if step.id != claim.step_of]
    if as_json:
        about = {"source": claim.source, "statement": claim.description, "step_of": claim.step_of}
        print_json(result.as_json() | about | {"steps": [step.as_json() for step in steps]})
    else:
        click.echo(wrapped(f"{claim.source}: {' '.join(claim.description.split())}", "", 0) + "\n")
        click.echo(in_full(result))
        for step in steps:
            click.echo(f"  step      {styled(step.verdict, 16)}{step.id}")
        for slip in slips(claims, results):
            click.echo(f"  {slip}")
    exports.write(claims[:1], results[:1])
    sys.exit(exit_status(claims, results))
