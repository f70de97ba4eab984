"""`coresets tighten`: the best constant in a user's claim."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coreset_cli.reports.output import json_option, print_json, printable
from coreset_cli.reports.searches import showing_progress
from coreset_cli.reports.verdicts import in_full, run_options, wrapped
from coreset_theory import Claim, InputError

if TYPE_CHECKING:
    from coreset_checks.tightening.bracket import Bracket

_STATUS = {"never": 1, "vacuous": 1, "error": 2, "unknown": 3}


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--parameter", required=True, help="The Real argument to tighten.")
@click.option("--claim", "name", help="The claim, if several have that argument.")
@click.option("--against", help="Also find the best constant at five values of this argument.")
@click.option("--plot", type=click.Path(path_type=Path), help="Draw those five (.png, .svg, .pdf).")
@run_options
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
    from coreset_checks.tightening.probing import Prober

    claim = _chosen(file, name, parameter)
    if plot or against:
        against = curve.other_parameter(claim, parameter, against)
    if plot:
        from coreset_checks.reporting.plotting import check_plot_path, save_figure
        from coreset_checks.tightening.plot import curve_figure

        check_plot_path(plot, [file])
    with showing_progress() as progress:
        bracket = search.tighten(claim, parameter, timeout, seed, progress=progress)
    if not as_json:
        click.echo("\n".join(_report(bracket)))
    points = {}
    if against and bracket.outcome not in ("error", "vacuous", "unknown"):
        with showing_progress() as progress:
            points = curve.curve(claim, parameter, against, Prober(timeout, seed, progress))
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


def _report(bracket: Bracket) -> Iterator[str]:
    from coreset_checks.tightening.bracket import exactly
    from coreset_theory import Verdict

    name = bracket.parameter
    yield f"{printable(bracket.id)}   {click.style(printable(bracket.summary), bold=True)}\n"
    entries = [(str(v), ", ".join(map(exactly, bracket.values(v)))) for v in Verdict]
    entries += [("other values", _other_values(bracket))] * (bracket.outcome != "error")
    yield from (wrapped(text, f"  {label:<16}", 18) for label, text in entries if text)
    yield ""
    for value in dict.fromkeys((bracket.proved, bracket.best, bracket.refuted)):
        if value is not None:
            yield in_full(replace(bracket.probes[value], id=f"{name} = {exactly(value)}"))
    if (beyond := bracket.beyond) and (not bracket.ends or beyond.result.counterexample):
        yield in_full(replace(beyond.result, id=beyond.text))


def _other_values(bracket: Bracket) -> str:
    if not (beyond := bracket.beyond):
        return "not checked; the claim need not be monotone"
    if beyond.result.verdict == "proved":
        return f"proved for {beyond.text} that the hypotheses allow"
    if beyond.result.verdict == "refuted":
        return f"it does not hold for {beyond.text}; a counterexample is below"
    return f"not proved for {beyond.text}, where the verdict is {beyond.result.verdict}"


def _table(against: str, points: Mapping[Fraction, Bracket]) -> Iterator[str]:
    for value, bracket in points.items():
        yield printable(f"{against} = {value!s:<8}{bracket.summary}")
