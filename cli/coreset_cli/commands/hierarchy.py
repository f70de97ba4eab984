"""`coresets hierarchy`: which definition implies which."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coreset_cli.reports.output import json_option, print_json, printable
from coreset_cli.reports.searches import showing_progress
from coreset_cli.reports.verdicts import in_full, wrapped
from coreset_theory import Definition, InputError

if TYPE_CHECKING:
    from coreset_checks.hierarchy.placement import Arrow, Unplaced

MAX_DEFINITIONS = 25


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--plot", type=click.Path(path_type=Path), help="Draw it (.png, .svg, .pdf).")
@click.option("--details", is_flag=True, help="Print every scope and counterexample in full.")
@click.option("--timeout", type=float, help="Seconds for each value of K.  [default: 3]")
@click.option("--seed", type=click.IntRange(0), default=0, help="Seed of every random choice.")
@json_option
def hierarchy(
    file: Path | None,
    plot: Path | None,
    details: bool,
    timeout: float | None,
    seed: int,
    as_json: bool,
) -> None:
    """Show which definition implies which, and with what constant.

    With FILE, which is run as Python, place each of its @definitions among the built-in ones.
    """
    from coreset_checks.hierarchy.implications import READING
    from coreset_checks.hierarchy.placement import TIMEOUT, Arrow, Unplaced, place

    inputs = [file] if file else []
    if plot:
        from coreset_checks.hierarchy.plot import hierarchy_figure
        from coreset_checks.reporting.plotting import check_plot_path, save_figure

        check_plot_path(plot, inputs)
    definitions = _definitions(file) if file else []
    found: list[Arrow | Unplaced] = []
    with showing_progress() as progress:
        for finding in place(definitions, TIMEOUT if timeout is None else timeout, seed, progress):
            progress("")
            if not as_json:
                click.echo(f"{READING}\n\n" * (not found) + _text(finding, details))
            found.append(finding)
    arrows = [finding for finding in found if isinstance(finding, Arrow)]
    if as_json:
        unplaced = [finding.result.as_json() for finding in found if isinstance(finding, Unplaced)]
        rows = [arrow.as_json() for arrow in arrows]
        print_json({"reading": READING, "arrows": rows, "unplaced": unplaced})
    elif arrows and not details:
        click.echo("\n--details prints the counterexamples.")
    if plot and arrows:
        save_figure(hierarchy_figure(arrows), plot, inputs)
    elif plot:
        click.echo("No plot was drawn, as no definition could be placed.", err=True)
    verdicts = {finding.result.verdict for finding in found}
    sys.exit(2 if "error" in verdicts else 3 if "unknown" in verdicts else 0)


def _definitions(file: Path) -> list[Definition]:
    from coreset_checks.loading import load

    definitions = load(file).definitions
    if not definitions:
        raise InputError(
            f"{file}:1: the file has no definitions; import definition from coreset_theory, "
            "and put @definition above a function of an Instance and one or two Reals"
        )
    if len(definitions) > MAX_DEFINITIONS:
        raise InputError(f"{file} has more than {MAX_DEFINITIONS} definitions; split the file")
    return definitions


def _text(finding: Arrow | Unplaced, details: bool) -> str:
    from coreset_checks.hierarchy.placement import Unplaced
    from coreset_checks.tightening.bracket import exactly

    if isinstance(finding, Unplaced):
        cause = f"not placed: {finding.result.scope}"
        return wrapped(cause, f"{printable(finding.name):<34}  ", 36)
    bracket = finding.bracket
    title = bracket.id + " (in ℓ1)" * (finding.space == "l1")
    lines = [wrapped(finding.summary, f"{printable(title):<34}  ", 36)]
    if not details and finding.result.verdict in ("holds-in-scope", "sampled"):
        late = [note for note in finding.result.notes if note.startswith("time ran out")]
        lines.append(wrapped("; ".join([f"scope: {finding.result.scope}", *late]), " " * 36, 36))
    for value in dict.fromkeys((finding.constant, bracket.best, bracket.refuted)):
        if details and value is not None:
            lines += ["", in_full(replace(bracket.probes[value], id=f"K = {exactly(value)}"))]
    return "\n".join(lines)
