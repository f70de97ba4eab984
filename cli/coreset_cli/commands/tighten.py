"""`coresets tighten`: the best constant in a user's claim."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coreset_cli.options.checking import timeout_option
from coreset_cli.options.common import json_option, seed_option
from coreset_cli.reports.output import print_json
from coreset_cli.reports.progress import numbering_checks, status_line
from coreset_cli.reports.verdicts import styled
from coreset_theory import Claim, InputError
from coreset_theory.text import printable

if TYPE_CHECKING:
    from coreset_checks.tightening.bracket import Bracket

_STATUS = {"never": 1, "vacuous": 1, "error": 2, "unknown": 3}


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--parameter", required=True, help="The Real argument to tighten.")
@click.option("--claim", "name", help="The claim, if several have that argument.")
@click.option("--against", help="Also find the best constant at five values of this argument.")
@click.option("--plot", type=click.Path(path_type=Path), help="Draw those five (.png, .svg, .pdf).")
@timeout_option
@seed_option
@json_option
def tighten(
    file: Path,
    parameter: str,
    name: str | None,
    against: str | None,
    plot: Path | None,
    timeout: float | None,
    seed: int,
    as_json: bool,
) -> None:
    """Find the best constant in a @claim of FILE, which is run as Python.

    The claim is checked at several values, and --timeout is for each.
    """
    from coreset_checks.tightening import curve, search
    from coreset_checks.tightening.checker import Checker
    from coreset_checks.tightening.text import bracket_text

    claim = _chosen(file, name, parameter)
    if plot or against:
        against = curve.other_parameter(claim, parameter, against)
    if plot:
        from coreset_checks.reporting.plotting import check_plot_path, save_figure
        from coreset_checks.tightening.plot import curve_figure

        check_plot_path(plot, [file])
    with status_line() as show:
        bracket = search.tighten(claim, parameter, timeout, seed, progress=numbering_checks(show))
    if not as_json:
        click.echo(bracket_text(bracket, styled))
    points = {}
    if against and bracket.outcome not in ("error", "vacuous", "unknown"):
        with status_line() as show:
            points = curve.curve(
                claim, parameter, against, Checker(timeout, seed, numbering_checks(show))
            )
    if as_json:
        rows = [{"value": value, **b.as_json()} for value, b in points.items()]
        print_json({**bracket.as_json(), "against": against, "curve": rows})
    elif against and points:
        click.echo("\n".join(_table(against, points)))
    if plot and against and points:
        save_figure(curve_figure(bracket, against, points), plot, [file])
    elif plot:
        click.echo(f"No plot was drawn, as the outcome is {bracket.outcome}.", err=True)
    sys.exit(_STATUS.get(bracket.outcome, 0))


def _chosen(file: Path, name: str | None, parameter: str) -> Claim:
    from coreset_checks.loading import claims_in
    from coreset_checks.tightening.search import constants

    claims = claims_in(file)
    if name is None:
        fitting = [claim for claim in claims if parameter in constants(claim)]
        lacking = f"no claim with a Real argument named {parameter}"
    else:
        fitting = [claim for claim in claims if claim.id == name]
        lacking = f"no claim named {name}"
    if len(fitting) == 1:
        return fitting[0]
    names = ", ".join(claim.id for claim in fitting or claims)
    if fitting:
        raise InputError(f"several claims have {parameter}; choose one with --claim: {names}")
    raise InputError(f"{file} has {lacking}; its claims are {names}")


def _table(against: str, points: Mapping[Fraction, Bracket]) -> Iterator[str]:
    for value, bracket in points.items():
        yield printable(f"{against} = {value!s:<8}{bracket.summary}")
