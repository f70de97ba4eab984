"""Draws counterexamples: the space with its weights, and what each center costs."""

from __future__ import annotations

import itertools
import textwrap
from fractions import Fraction
from typing import cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coreset_checks.reporting.plotting import new_figure
from coreset_checks.reporting.results import Result
from coreset_theory import Centers, Claim
from coreset_theory.evaluation.continuum import Continuum
from coreset_theory.evaluation.counterexample import Counterexample
from coreset_theory.evaluation.example import Example
from coreset_theory.logic import tree
from coreset_theory.logic.notation import TEXT

MAX_DRAWN = 12
MAX_POINTS = 12
_DASHES = ("-", "--", ":")


def drawing(refuted: list[tuple[Claim, Result]]) -> Figure:
    """A row for each of the first few counterexamples."""
    shown = refuted[:MAX_DRAWN]
    heights = [4 if _has_picture(result) else 1.5 for _, result in shown]
    figure = new_figure(12, sum(heights))
    if len(refuted) > len(shown):
        figure.supxlabel(f"{len(refuted) - len(shown)} more counterexamples are not drawn")
    for row, (claim, result) in zip(
        figure.subfigures(len(shown), squeeze=False, height_ratios=heights)[:, 0],
        shown,
        strict=True,
    ):
        found = result.counterexample
        assert found
        row.suptitle(f"{result.id} is refuted", fontweight="bold")
        example = found.example
        if example and _has_picture(result):
            space, costs, words = row.subplots(1, 3, width_ratios=[1, 1, 1.15])
            _space(space, example, found)
            _costs(costs, example, claim)
        else:
            words = row.subplots()
        lines = [*found.setting(TEXT), "", *("  " * f.depth + f.text for f in found.facts)]
        wrapped = (
            textwrap.fill(line, 52, subsequent_indent="      ", max_lines=3) for line in lines
        )
        words.text(0, 0.5, "\n".join(wrapped), va="center", fontsize=9)
        words.axis("off")
    return figure


def _has_picture(result: Result) -> bool:
    example = result.counterexample.example if result.counterexample else None
    return example is not None and 0 < len(example.rows) <= MAX_POINTS


def _space(axes: Axes, example: Example, found: Counterexample) -> None:
    size = len(example.rows)
    flat = example.space.has_coordinates and len(example.rows[0]) <= 2
    if flat:
        places = np.array([[*map(float, row), 0.0][:2] for row in example.rows])
    else:
        angles = np.pi / 2 + 2 * np.pi * np.arange(size) / size
        places = np.column_stack([np.cos(angles), np.sin(angles)])
        distance = example.world().distance
        for a, b in itertools.combinations(range(size), 2):
            axes.plot(*places[[a, b]].T, color="0.8", zorder=0)
            label = str(distance(a, b))
            x, y = 0.62 * places[a] + 0.38 * places[b]
            axes.text(
                x,
                y,
                label,
                ha="center",
                va="center",
                backgroundcolor="w",
            )
        axes.axis("off")
    for number, (name, weights) in enumerate(example.weights.items()):
        areas = 1500 * np.array(weights, dtype=float)
        axes.scatter(
            places[:, 0],
            places[:, 1],
            s=areas,
            label=name,
            facecolors="none",
            edgecolors=f"C{number}",
            linewidths=2,
            linestyle=_DASHES[number % 3],
        )
    axes.scatter(places[:, 0], places[:, 1], s=8, color="k")
    for a, place in enumerate(places):
        names = [name for name, center in found.centers.items() if a in center]
        label = " = ".join(names + ([] if flat else [f"p{a}"]))
        axes.annotate(label, tuple(place), xytext=(0, 22), textcoords="offset points", ha="center")
    if flat and len(example.rows[0]) == 1:
        axes.set_yticks([])
    axes.margins(0.3)
    axes.legend(markerscale=0.3, loc="lower right", frameon=False)
    axes.set_title("the points, with area for weight", fontsize=10)


def _costs(axes: Axes, example: Example, claim: Claim) -> None:
    world = example.world(1, claim.power)
    sites: list[int] = list(range(len(example.rows)))
    on_line = isinstance(world, Continuum) and len(example.rows[0]) == 1
    if isinstance(world, Continuum) and on_line:
        low, high = min(example.rows)[0], max(example.rows)[0]
        sites += [world.site([low + (high - low or 1) * Fraction(t, 40)]) for t in range(-10, 51)]
        sites.sort(key=lambda site: cast(Fraction, world.rows[site][0]))
    regions = {name for name, kind in claim.arguments.items() if kind is Centers}
    names = [name for name in example.counts if name not in regions]
    for number, name in enumerate(names):
        costs = [float(cast(Fraction, world.cost(tree.Set(name), (site,)))) for site in sites]
        if on_line:
            axes.plot(
                [float(cast(Fraction, world.rows[s][0])) for s in sites],
                costs,
                _DASHES[number % 3],
                label=name,
            )
        else:
            width = 0.8 / len(names)
            axes.bar(np.array(sites) + (number + 0.5) * width - 0.4, costs, width, label=name)
            rows = example.rows if example.space.has_coordinates else [None] * len(sites)
            axes.set_xticks(sites, [TEXT.point(a, row) for a, row in enumerate(rows)])
    axes.legend(frameon=False)
    axes.margins(y=0.25)
    axes.set_title("the cost of a single center", fontsize=10)
