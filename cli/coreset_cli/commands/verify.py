"""`coresets verify`: the ledger."""

from __future__ import annotations

import sys
import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coreset_cli.options.cluster import sweep_options
from coreset_cli.options.exporting import Exports, export_options
from coreset_cli.reports.output import json_option, print_json
from coreset_cli.reports.verdicts import checked, exit_status, run_options, styled, wrapped

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result
    from coreset_theory import Claim


@click.command()
@click.argument("ids", nargs=-1)
@click.option("--thorough", is_flag=True, help="Search further, and have cvc5 confirm proofs.")
@run_options
@sweep_options
@export_options
@json_option
def verify(
    ids: tuple[str, ...],
    thorough: bool,
    timeout: float | None,
    seed: int,
    effort: int,
    resume: Path | None,
    scheduler: str | None,
    as_json: bool,
    **forms: Path | None,
) -> None:
    """Compute the verdict of every statement in the ledger, or of IDS."""
    from coreset_checks.ledger import slips, statements

    exports = Exports.requested(forms, as_json)
    started, claims, results = time.monotonic(), statements(ids), []
    width = max(len(claim.id) for claim in claims) + 4
    for claim, result in zip(
        claims, checked(claims, timeout, seed, thorough, effort, resume, scheduler), strict=True
    ):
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
            "\n".join(["", *slips(claims, results), summary, "`coresets show ID` explains one."])
        )
    exports.write(claims, results)
    sys.exit(exit_status(claims, results))


def _row(claim: Claim, result: Result, width: int) -> str:
    name = ("  " if claim.step_of else "") + claim.id
    surprise = (
        ""
        if result.verdict == claim.expect
        else click.style(f"  EXPECTED {claim.expect}", fg="red")
    )
    head = f"{name:<{width}}{styled(result.verdict, 16)}{claim.source}{surprise}"
    details = [
        result.scope,
        *(note for note in result.notes if note.startswith(("the least size", "cvc5"))),
    ]
    return "\n".join(
        [head, *(click.style(wrapped(d, " " * width, width), dim=True) for d in details)]
    )
