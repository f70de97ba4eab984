"""`coresets size`."""

from __future__ import annotations

from dataclasses import asdict
from fractions import Fraction

import click

from coreset_cli.options.common import json_option
from coreset_cli.options.numbers import NUMBER
from coreset_cli.reports.output import print_json
from stable_coresets.sampling.planning import SizePlan, paper_size, plan


@click.command()
@click.option("--eps", metavar="E", type=NUMBER, required=True, help="Slack on the coreset.")
@click.option("--eta", metavar="H", type=NUMBER, help="Error on the data, for a stable coreset.")
@click.option("--dispersion", metavar="C", type=NUMBER, help="For a strong coreset.")
@click.option(
    "--delta", metavar="D", type=NUMBER, help="Chance of failure. [default: 1/5; strong, 1/4]"
)
@click.option("--metric", metavar="NAME", default="l1", show_default=True)
@click.option(
    "--dimension",
    metavar="D",
    type=click.IntRange(1, 10**12),
    help="Only the paper's size depends on it. [default: 1]",
)
@json_option
def size(
    eps: Fraction,
    eta: Fraction | None,
    dispersion: Fraction | None,
    delta: Fraction | None,
    metric: str,
    dimension: int | None,
    as_json: bool,
) -> None:
    """The least size of a uniform sample that is proved to be enough, for any data."""
    planned = plan(eps=eps, eta=eta, delta=delta, dispersion=dispersion, metric=metric.lower())
    d = dimension or 1
    paper = paper_size(planned, d)
    if as_json:
        extras = {"metric": metric.lower(), "dimension": d, "paper_size": paper}
        print_json({**asdict(planned), **extras})
        return
    lines = [f"m = {planned.size:,}", *_guarantee(planned), _paper(planned, paper, d)]
    if dimension is None and paper is not None:
        lines[-1] += "; it grows with --dimension"
    click.echo("\n".join(lines))


def _guarantee(planned: SizePlan) -> list[str]:
    eps = float(planned.eps)
    if planned.eta is None:
        kind = (
            f"strong for ε = {eps:g}, if the data is {float(planned.dispersion or 0):g}-dispersed"
        )
    else:
        kind = f"stable (ε = {eps:g}, η = {float(planned.eta):g})"
    lines = [
        f"A uniform sample of m points is {kind},",
        f"except with probability at most {float(planned.delta):g}, for every n and dimension.",
        f"Theorem: {planned.theorem}",
    ]
    if planned.line is not None:
        a, b = float(planned.line.a), float(planned.line.b)
        lines += [f"  with a ≈ {a:.6g} and b ≈ {b:.6g}, checked in exact arithmetic"]
    return lines


def _paper(planned: SizePlan, paper: int | None, d: int) -> str:
    if paper is not None:
        name = "Theorem 5.5" if planned.eta is None else "Theorem 1.4"
        return f"The paper's proof of {name} needs {paper:,} in ℓ1 of dimension {d:,}"
    if planned.eta is None:
        return "The paper gives no size here: Theorem 5.5 needs ε < 1/5 and δ ≥ 1/4"
    return "The paper gives no size here: Theorem 1.4 needs ε ≤ η/24, ε ≤ 1/30 and δ ≥ 1/5"
