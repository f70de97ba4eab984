"""`coresets hierarchy`: which definition implies which."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coreset_cli.options.common import json_option, seed_option
from coreset_cli.reports.output import print_json
from coreset_cli.reports.progress import numbering_checks, status_line
from coreset_cli.reports.verdicts import styled
from coreset_theory import Definition, InputError

if TYPE_CHECKING:
    from coreset_checks import Arrow, Unplaced

MAX_DEFINITIONS = 25


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--plot", type=click.Path(path_type=Path), help="Draw it (.png, .svg, .pdf).")
@click.option("--details", is_flag=True, help="Print every scope and counterexample in full.")
@click.option("--timeout", type=float, help="Seconds for each value of K.  [default: 3]")
@seed_option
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
    import coreset_checks
    from coreset_checks.hierarchy.placement import TIMEOUT
    from coreset_checks.hierarchy.text import HEADING, finding_text

    inputs = [file] if file else []
    if plot:
        from coreset_checks.hierarchy.plot import hierarchy_figure
        from coreset_checks.reporting.plotting import check_plot_path, save_figure

        check_plot_path(plot, inputs)
    definitions = _definitions(file) if file else []
    if timeout is None:
        timeout = TIMEOUT
    printed: list[Arrow | Unplaced] = []
    with status_line() as show:

        def print_finding(finding: Arrow | Unplaced) -> None:
            show("")
            if not printed:
                click.echo(HEADING)
            click.echo(finding_text(finding, details, styled))
            printed.append(finding)

        found = coreset_checks.hierarchy(
            definitions, timeout, seed, numbering_checks(show), None if as_json else print_finding
        )
    arrows = found.arrows
    if as_json:
        print_json(found.as_json())
    elif arrows and not details:
        click.echo("\n--details prints the counterexamples.")
    if plot and arrows:
        save_figure(hierarchy_figure(arrows), plot, inputs)
    elif plot:
        click.echo("No plot was drawn, as no definition could be placed.", err=True)
    verdicts = {finding.result.verdict for finding in found.findings}
    if "error" in verdicts:
        sys.exit(2)
    sys.exit(3 if "unknown" in verdicts else 0)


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
