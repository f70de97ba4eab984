"""Draws the best constant against another parameter."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from matplotlib.figure import Figure

from coreset_checks.reporting.plotting import new_figure
from coreset_checks.tightening.bracket import Bracket
from coreset_checks.tightening.text import exactly
from coreset_theory.logic.notation import TEXT


def curve_figure(overall: Bracket, against: str, brackets: Mapping[Fraction, Bracket]) -> Figure:
    """Both ends of each bracket. The points are not joined: nothing between them was checked."""
    figure = new_figure(7, 4.5)
    axes = figure.subplots()
    name, other = TEXT.name(overall.parameter), TEXT.name(against)
    found = {float(x): b for x, b in brackets.items() if b.ends}
    scoped = {x: b.best for x, b in found.items() if b.best != b.proved}
    for label, points, marker, colour, size in (
        ("proved", {x: b.proved for x, b in found.items()}, "o", "tab:green", 11),
        ("not refuted, not proved", scoped, "s", "tab:blue", 11),
        ("refuted", {x: b.refuted for x, b in found.items()}, "x", "tab:red", 6),
    ):
        if shown := {x: float(y) for x, y in points.items() if y is not None}:
            xs, ys = list(shown), list(shown.values())
            axes.plot(xs, ys, marker, color=colour, ms=size, mfc="none", mew=1.6, label=label)
    for x, bracket in brackets.items():
        if bracket.best is None:
            where = axes.get_xaxis_transform()
            axes.text(float(x), 0.03, "no bracket", transform=where, ha="center", color="grey")
        else:
            point = (float(x), float(bracket.best))
            text = exactly(bracket.best)
            axes.annotate(text, point, (0, 10), textcoords="offset points", ha="center")
    if overall.proved is not None:
        label = f"proved for every allowed {other}"
        axes.axhline(float(overall.proved), color="grey", ls="--", lw=1, label=label, zorder=0)
    axes.set_xticks([float(x) for x in brackets], [exactly(x) for x in brackets])
    axes.set(xlabel=other, ylabel=f"best {name}", title=overall.id)
    axes.margins(0.1, 0.15)
    if labels := len(axes.get_legend_handles_labels()[0]):
        figure.legend(loc="outside lower center", ncols=labels, frameon=False, fontsize=9)
    return figure
