"""`coresets show`: one statement of the ledger, in full."""

from __future__ import annotations

import sys

import click

from coreset_checks.reporting.status import exit_status
from coreset_checks.reporting.text import wrapped
from coreset_cli.options.checking import CheckOptions, timeout_option
from coreset_cli.options.common import json_option, seed_option
from coreset_cli.options.exporting import Exports, export_options
from coreset_cli.reports.output import print_json
from coreset_cli.reports.verdicts import coloured_in_full, styled


@click.command()
@click.argument("id")
@timeout_option
@seed_option
@export_options
@json_option
def show(id: str, timeout: float | None, seed: int, exports: Exports, as_json: bool) -> None:
    """Explain one statement: its verdict, lemmas and steps, and its proof or counterexample."""
    from coreset_checks.ledger import family, refuted_steps, statements

    exports.check_paths(as_json)
    claims = family(*statements([id]))
    results = list(CheckOptions(timeout, seed).results(claims))
    claim = claims[0]
    result, *related = results
    steps = [step for step in related if step.id != claim.step_of]
    if as_json:
        about = {"source": claim.source, "statement": claim.description, "step_of": claim.step_of}
        parts = {"lemmas": claim.lemma_ids, "steps": [step.as_json() for step in steps]}
        print_json(result.as_json() | about | parts)
    else:
        click.echo(wrapped(f"{claim.source}: {' '.join(claim.description.split())}", "", 0) + "\n")
        click.echo(coloured_in_full(result))
        for lemma in claim.lemma_ids:
            click.echo(f"  lemma     {lemma}")
        for step in steps:
            click.echo(f"  step      {styled(step.verdict, 16)}{step.id}")
        for sentence in refuted_steps(claims, results):
            click.echo(f"  {sentence}")
    exports.write(claims[:1], results[:1])
    sys.exit(exit_status(claims, results))
