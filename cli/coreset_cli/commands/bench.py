"""`coresets bench`: our time beside a baseline's."""

from __future__ import annotations

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from coreset_cli.reports.output import json_option, print_json, printable
from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from coreset_cli.benchmarks.measurement import Measurement

_HEADER = "| name | work | ours | baseline | ratio | at a tenth | growth | peak | target | status |"


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--timeout", type=float, help="Seconds for each conjecture and side.  [default: 20]")
@click.option("--seed", type=click.IntRange(0), help="Which conjectures are made.  [default: 0]")
@click.option("--subset", "size", type=int, metavar="N", help="Take only N conjectures, at random.")
@click.option(
    "--skip-unreachable",
    is_flag=True,
    default=None,
    help="Count a true conjecture as undecided by a baseline that cannot prove it, without a run.",
)
@click.option("--markdown", is_flag=True, help="Print the rows as a Markdown table.")
@json_option
def bench(names: tuple[str, ...], as_json: bool, markdown: bool, **options: Any) -> None:
    """Time the product beside its baselines.

    A NAME is a benchmark or an area; with none, all of them run. A missed target does not change
    the exit status, because times depend on what else the machine is doing. A row that fails
    is reported, the others still run, and the exit status is 1.

    `coresets bench conjectures` runs only when named, and alone: it checks conjectures of known
    truth beside Hypothesis and z3, and exits with 1 if a verdict of ours is wrong.
    """
    given = {name: value for name, value in options.items() if value is not None}
    if markdown and (as_json or "conjectures" in names):
        raise InputError("--markdown goes with neither --json nor conjectures")
    if names == ("conjectures",):
        from coreset_cli.reports.conjectures import report

        sys.exit(report(as_json, **given))
    if "conjectures" in names:
        raise InputError("conjectures cannot be run together with other benchmarks")
    if given:
        raise InputError(
            "every option but --json and --markdown is for `coresets bench conjectures` only"
        )

    from coreset_cli.benchmarks import find
    from coreset_cli.benchmarks.measurement import measure

    benchmarks, rows = find(names), []
    if markdown:
        click.echo(f"{_HEADER}\n{'|---' * _HEADER.count('| ')}|")
    for benchmark in benchmarks:
        rows.append(measure(benchmark))
        if not as_json:
            click.echo((_table_row if markdown else _describe)(rows[-1]))
    if as_json:
        print_json([asdict(row) for row in rows])
    if any(row.status == "failed" for row in rows):
        sys.exit(1)


def _describe(row: Measurement) -> str:
    heading = f"{row.name:<24} {row.status:<8} {row.work}"
    if row.reason is not None:
        return f"{heading}\n  {printable(row.reason)}"
    ours, baseline, ratio, small, growth, peak, targets = _figures(row)
    parts = (
        f"{ours} against {baseline}: {ratio}",
        small and f"at a tenth {small}, growth {growth}",
        f"peak {peak}",
        targets and f"target {targets}",
    )
    return f"{heading}\n  {'; '.join(filter(None, parts))}"


def _table_row(row: Measurement) -> str:
    if row.reason is None:
        cells = [*_figures(row), row.status]
    else:
        cells = ["", row.baseline, *[""] * 5, f"{row.status}: {printable(row.reason)}"]
    escaped = (cell.replace("|", r"\|") for cell in (f"`{row.name}`", row.work, *cells))
    return f"| {' | '.join(escaped)} |"


def _figures(row: Measurement) -> tuple[str, ...]:
    targets = (
        _ratio(row.target),
        row.small_target and f"{_ratio(row.small_target)} at a tenth",
        row.most_growth and f"growth {_ratio(row.most_growth)}",
        row.most_seconds and f"{row.most_seconds:g} s",
        row.most_bytes and _megabytes(row.most_bytes),
        row.costs and "cost {:.6g} ≤ {:.6g}".format(*row.costs),
    )
    return (
        f"{row.seconds:.3g} s",
        f"{row.baseline_seconds:.3g} s for {row.baseline}",
        *map(_ratio, (row.ratio, row.small_ratio, row.growth)),
        _megabytes(row.peak_bytes or 0),
        ", ".join(str(target) for target in targets if target),
    )


def _megabytes(count: int) -> str:
    return f"{count / 1e6:,.{0 if count >= 1e7 else 1}f} MB"


def _ratio(ratio: float | None) -> str:
    if ratio is None:
        return ""
    if ratio <= 0.02:
        return f"{1 / ratio:,.0f}× faster"
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"
