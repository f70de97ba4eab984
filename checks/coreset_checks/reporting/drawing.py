"""Draws counterexamples: the space with its weights, and what each center costs."""

from __future__ import annotations

import itertools
import textwrap
from fractions import Fraction
from typing import cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from coreset_checks.reporting.plotting import new_figure
from coreset_checks.reporting.results import Result
from coreset_theory import Centers, Claim
from coreset_theory.evaluation.continuum import Continuum
from coreset_theory.evaluation.counterexample import Counterexample
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.interpretation import Sites
from coreset_theory.evaluation.intervals import Known
from coreset_theory.evaluation.numerals import numeral, rough_point
from coreset_theory.logic import tree
from coreset_theory.logic.notation import TEXT

MAX_DRAWN = 12
MAX_POINTS = 12
MAX_IN_PLANE = 60
_MARKERS = ("x", "+", "1", "2", "3", "4")
_ORDERS = {"l1": 1.0, "l2": 2.0, "linf": np.inf}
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
            if _is_planar(example):
                _plane(space, example, found, claim)
            else:
                _space(space, example, found)
            if (claim.k > 1 or _is_planar(example)) and (found.centers or found.optima):
                _named_costs(costs, example, found, claim)
            else:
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
    if example is None or not example.rows:
        return False
    return len(example.rows) <= (MAX_IN_PLANE if _is_planar(example) else MAX_POINTS)


def _is_planar(example: Example) -> bool:
    return example.space.has_coordinates and len(example.rows[0]) == 2


def _named_centers(found: Counterexample) -> dict[str, Sites]:
    return {**found.centers, **{f"center of {name}": c for name, c in found.optima.items()}}


def _sets(example: Example, claim: Claim) -> list[str]:
    return [name for name in example.counts if claim.arguments.get(name) is not Centers]


def _plane(axes: Axes, example: Example, found: Counterexample, claim: Claim) -> None:
    places = np.array(example.rows, dtype=float)
    middle = (places.min(axis=0) + places.max(axis=0)) / 2
    reach = 0.75 * np.ptp(places, axis=0).max() or 1.0
    title = f"the plane, in {example.space.name}, with area for weight"
    if claim.k == 1 and (names := _sets(example, claim)):
        xs, ys = np.meshgrid(*(np.linspace(m - reach, m + reach, 121) for m in middle))
        gaps = np.stack([xs, ys], axis=-1)[:, :, None, :] - places
        distances = np.linalg.norm(gaps, _ORDERS[example.space.name], axis=-1)
        costs = distances**claim.power @ np.array(example.weights[names[0]], dtype=float)
        axes.contour(
            xs, ys, costs ** (1 / claim.power), 10, colors="0.85", linewidths=0.8, zorder=0
        )
        title += f";\ngrey lines join centers of equal cost on {names[0]}"
    _weights(axes, example, places)
    for number, (name, center) in enumerate(_named_centers(found).items()):
        marker, colour = _MARKERS[number % len(_MARKERS)], f"C{len(example.counts) + number}"
        across, up = places[list(center)].T
        axes.scatter(across, up, s=110, marker=marker, color=colour, label=name)
    axes.set(xlim=middle[0] + [-reach, reach], ylim=middle[1] + [-reach, reach], aspect="equal")
    legend = axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.08), ncols=3, frameon=False)
    for handle in legend.legend_handles:
        cast(PathCollection, handle).set_sizes([60])
    axes.set_title(title, fontsize=10)


def _weights(axes: Axes, example: Example, places: NDArray[np.float64]) -> None:
    for number, (name, weights) in enumerate(example.weights.items()):
        axes.scatter(
            places[:, 0],
            places[:, 1],
            s=1500 * np.array(weights, dtype=float),
            label=name,
            facecolors="none",
            edgecolors=f"C{number}",
            linewidths=2,
            linestyle=_DASHES[number % 3],
        )
    axes.scatter(places[:, 0], places[:, 1], s=8, color="k")


def _space(axes: Axes, example: Example, found: Counterexample) -> None:
    size = len(example.rows)
    flat = example.space.has_coordinates and len(example.rows[0]) == 1
    if flat:
        places = np.array([[*map(float, row), 0.0][:2] for row in example.rows])
    else:
        angles = np.pi / 2 + 2 * np.pi * np.arange(size) / size
        places = np.column_stack([np.cos(angles), np.sin(angles)])
        distance = example.world().distance
        for a, b in itertools.combinations(range(size), 2):
            axes.plot(*places[[a, b]].T, color="0.8", zorder=0)
            label = numeral(TEXT, cast(Known, distance(a, b)))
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
    _weights(axes, example, places)
    for a, place in enumerate(places):
        names = [name for name, center in _named_centers(found).items() if a in center]
        label = "\n".join(names + ([] if flat else [_point_name(example, a)]))
        axes.annotate(label, tuple(place), xytext=(0, 22), textcoords="offset points", ha="center")
    if flat:
        axes.set_yticks([])
    axes.margins(0.3)
    axes.legend(markerscale=0.3, loc="lower right", frameon=False)
    axes.set_title("the points, with area for weight", fontsize=10)


def _point_name(example: Example, site: int) -> str:
    if example.labels:
        return example.space.spelling(example.labels[site])
    row = example.rows[site]
    if not example.space.has_coordinates:
        return TEXT.point(site, None)
    return min(TEXT.point(site, row), rough_point(TEXT, row), key=len)


def _named_costs(axes: Axes, example: Example, found: Counterexample, claim: Claim) -> None:
    world, names = example.world(claim.k, claim.power), _sets(example, claim)
    centers = _named_centers(found)
    if claim.k == 1 and len(example.rows) <= MAX_POINTS and not found.centers:
        weighted = {a for counts in example.counts.values() for a, c in enumerate(counts) if c}
        centers = {_point_name(example, a): (a,) for a in sorted(weighted)} | centers
    for number, name in enumerate(names):
        costs = [float(cast(Known, world.cost(tree.Set(name), c))) for c in centers.values()]
        width = 0.8 / len(names)
        axes.bar(np.arange(len(costs)) + (number + 0.5) * width - 0.4, costs, width, label=name)
    axes.set_xticks(range(len(centers)), list(centers), rotation=30, ha="right")
    axes.legend(frameon=False)
    axes.margins(y=0.25)
    axes.set_title("what these centers cost", fontsize=10)


def _costs(axes: Axes, example: Example, claim: Claim) -> None:
    world = example.world(1, claim.power)
    sites: list[int] = list(range(len(example.rows)))
    on_line = isinstance(world, Continuum) and len(example.rows[0]) == 1
    if isinstance(world, Continuum) and on_line:
        low, high = min(example.rows)[0], max(example.rows)[0]
        sites += [world.site([low + (high - low or 1) * Fraction(t, 40)]) for t in range(-10, 51)]
        sites.sort(key=lambda site: cast(Fraction, world.rows[site][0]))
    names = _sets(example, claim)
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
            labels = [_point_name(example, site) for site in sites]
            axes.set_xticks(sites, labels, rotation=30, ha="right")
    axes.legend(frameon=False)
    axes.margins(y=0.25)
    axes.set_title("the cost of a single center", fontsize=10)
