"""The fair experiment as a figure and as a summary."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, fields

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coreset_checks.experiments.fair.errors import (
    CORESET,
    OBJECTIVES,
    UNIFORM,
    FairRow,
    GroupedSource,
    K,
)
from coreset_checks.experiments.figures import data_title
from coreset_checks.experiments.protocol import Section, Summary
from coreset_checks.reporting.plotting import new_figure
from coreset_checks.reporting.tables import aligned
from stable_coresets.core.rounding import percent_up

TITLE = f"error against size, k = {K}"
_CURVES = {
    "bound": ("proved bound", "^:"),
    "attack_error": ("attack", "o-"),
    "random_error": ("random test", "s--"),
}


def heading(rows: Sequence[FairRow], seed: int) -> str:
    trials = f"{rows[0].random_trials:,} random trials, {rows[0].attack_trials:,} of the attack"
    return f"Experiment fair: {TITLE}; {trials}, seed {seed}"


def errors_figure(data: GroupedSource, rows: Sequence[FairRow], seed: int) -> Figure:
    figure = new_figure(8, 4.4)
    title = data_title(data.name, *data.dataset.points.shape)
    figure.suptitle(f"{heading(rows, seed)}\n{title}", fontsize=10)
    panels = figure.subplots(1, 2, sharey=True, squeeze=False)[0]
    for axes, objective in zip(panels, OBJECTIVES.values(), strict=True):
        _draw(axes, [row for row in rows if row.objective == objective])
        axes.set_title(objective, fontsize=10)
    if any(0 < row.attack_error < np.inf for row in rows):
        panels[0].set_yscale("log", nonpositive="mask")
    panels[0].set_ylabel("largest relative error (%)")
    entries = panels[0].get_legend_handles_labels()
    figure.legend(*entries, loc="outside lower center", ncols=2, fontsize=8, frameon=False)
    return figure


def _draw(axes: Axes, rows: Sequence[FairRow]) -> None:
    for series, colour in ((CORESET, "C0"), (UNIFORM, "C1")):
        own = [row for row in rows if row.series == series]
        for field, (name, style) in _CURVES.items():
            if getattr(own[0], field) is not None:
                sizes, errors = np.array([(row.size, 100 * getattr(row, field)) for row in own]).T
                axes.plot(sizes, errors, style, color=colour, ms=4, label=f"{series}: {name}")
    axes.set(xscale="log", xlabel="size")
    axes.grid(color="0.92")


def errors_summary(data: GroupedSource, rows: Sequence[FairRow], seed: int) -> Summary:
    groups = f"  groups: {len(data.group_names)}, by {', '.join(data.group_columns)}"
    about: dict[str, object] = {"group_columns": data.group_columns, "groups": data.group_names}
    return Summary(
        heading=[heading(rows, seed)],
        sections=[Section(data, [groups, *_table(rows)], about)],
        legend=[
            "random, attack: the largest |K(S)/K(X) − 1| that each found; both are lower bounds.",
            "bound: proved by the construction, for all centers and constraints.",
        ],
        settings={"k": K},
        rows=[asdict(row) for row in rows],
        columns=[field.name for field in fields(FairRow) if field.name != "witness"],
    )


def _table(rows: Sequence[FairRow]) -> list[str]:
    table = [["", "", "size", "random", "attack", "bound"]]
    for row in rows:
        errors = f"{row.random_error:.3%}", f"{row.attack_error:.3%}"
        bound = "none" if row.bound is None else percent_up(row.bound)
        table.append([row.objective, row.series, f"{row.size:,}", *errors, bound])
    return aligned(table, labels=2, indent=2)
