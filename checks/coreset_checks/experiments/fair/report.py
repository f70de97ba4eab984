"""The fair experiment as a figure, a JSON record and lines of text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coreset_checks.experiments.fair.errors import CORESET, OBJECTIVES, UNIFORM, Data, K, Row
from coreset_checks.experiments.figures import data_title
from coreset_checks.experiments.tables import VERSION
from coreset_checks.reporting.plotting import new_figure
from stable_coresets.fair.errors.sets import Witness

TITLE = f"error against size, k = {K}"
_CURVES = {
    "bound": ("proved bound", "^:"),
    "attack_error": ("attack", "o-"),
    "random_error": ("random test", "s--"),
}


def heading(rows: Sequence[Row], seed: int) -> str:
    trials = f"{rows[0].random_trials:,} random trials, {rows[0].attack_trials:,} of the attack"
    return f"Experiment fair: {TITLE}; {trials}, seed {seed}"


def errors_figure(data: Data, rows: Sequence[Row], seed: int) -> Figure:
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


def _draw(axes: Axes, rows: Sequence[Row]) -> None:
    for series, colour in ((CORESET, "C0"), (UNIFORM, "C1")):
        own = [row for row in rows if row.series == series]
        for field, (name, style) in _CURVES.items():
            if getattr(own[0], field) is not None:
                sizes, errors = np.array([(row.size, 100 * getattr(row, field)) for row in own]).T
                axes.plot(sizes, errors, style, color=colour, ms=4, label=f"{series}: {name}")
    axes.set(xscale="log", xlabel="size")
    axes.grid(color="0.92")


def as_record(
    data: Data, found: Sequence[tuple[Row, Witness]], seed: int, reading: dict[str, object]
) -> dict[str, object]:
    n, d = data.dataset.points.shape
    source = {"name": data.name, "stand_in": data.is_stand_in, "n": n, "d": d, **reading}
    return {
        "version": VERSION,
        "experiment": "fair",
        "title": TITLE,
        "k": K,
        "seed": seed,
        "data": [{**source, "group_columns": data.group_columns, "groups": data.group_names}],
        "rows": [{**asdict(row), "witness": _plain(witness)} for row, witness in found],
    }


def _plain(witness: Witness) -> dict[str, object]:
    return {name: np.asarray(value).tolist() for name, value in asdict(witness).items()}


def as_lines(data: Data, rows: Sequence[Row], seed: int, reading: Iterable[str]) -> Iterator[str]:
    n, d = data.dataset.points.shape
    yield from (heading(rows, seed), "", f"data: {data.name}, n = {n:,}, d = {d:,}", *reading)
    yield f"  groups: {len(data.group_names)}, by {', '.join(data.group_columns)}"
    yield f"  {'':<29}{'size':>7}{'random':>11}{'attack':>11}{'bound':>11}"
    for row in rows:
        errors = f"{row.random_error:>11.3%}{row.attack_error:>11.3%}"
        bound = "none" if row.bound is None else f"{np.ceil(row.bound * 1e5) / 1e5:.3%}"
        yield f"  {row.objective:<10}{row.series:<19}{row.size:>7,}{errors}{bound:>11}"
    yield ""
    yield "random, attack: the largest |K(S)/K(X) − 1| that each found; both are lower bounds."
    yield "bound: proved by the construction, for all centers and constraints."
