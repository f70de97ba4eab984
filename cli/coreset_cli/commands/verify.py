"""`coresets verify`: the ledger."""

from __future__ import annotations

import sys
import time
from collections import Counter
from typing import TYPE_CHECKING

import click

from coreset_checks.reporting.status import exit_status
from coreset_checks.reporting.text import wrapped
from coreset_cli.options.checking import CheckOptions, check_options
from coreset_cli.options.common import json_option
from coreset_cli.options.exporting import Exports, export_options
from coreset_cli.reports.output import print_json
from coreset_cli.reports.verdicts import styled

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result
    from coreset_theory import Claim


@click.command()
@click.argument("ids", nargs=-1)
@check_options
@export_options
@json_option
def verify(ids: tuple[str, ...], checking: CheckOptions, exports: Exports, as_json: bool) -> None:
    """Compute the verdict of every statement in the ledger, or of IDS."""
    from coreset_checks.ledger import refuted_steps, statements

    exports.check_paths(as_json)
    started = time.monotonic()
    claims = statements(ids)
    width = max(len(claim.id) for claim in claims) + 4
    results = []
    for claim, result in zip(claims, checking.results(claims), strict=True):
        results.append(result)
        if not as_json:
            click.echo(_row(claim, result, width))
    if as_json:
        rows = zip(claims, results, strict=True)
        print_json([r.as_json() | {"source": c.source, "step_of": c.step_of} for c, r in rows])
    else:
        tally = ", ".join(f"{n} {v}" for v, n in Counter(r.verdict for r in results).most_common())
        surprises = sum(c.expect != r.verdict for c, r in zip(claims, results, strict=True))
        outcome = f"{surprises} not as expected" if surprises else "All as expected"
        summary = f"{tally}, in {time.monotonic() - started:.0f} s. {outcome}."
        click.echo(
            "\n".join(
                ["", *refuted_steps(claims, results), summary, "`coresets show ID` explains one."]
            )
        )
    exports.write(claims, results)
    sys.exit(exit_status(claims, results))


def _row(claim: Claim, result: Result, width: int) -> str:
    name = ("  " if claim.step_of else "") + claim.id
    head = f"{name:<{width}}{styled(result.verdict, 16)}{claim.source}"
    if result.verdict != claim.expect:
        head += click.style(f"  EXPECTED {claim.expect}", fg="red")
    lines = [head]
    for detail in (result.scope, *result.key_notes):
        lines.append(click.style(wrapped(detail, " " * width, width), dim=True))
    return "\n".join(lines)
