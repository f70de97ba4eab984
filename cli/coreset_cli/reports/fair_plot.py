"""A fair clustering: the rows by cluster, and each group's shares within its bounds."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coreset_checks.reporting.plotting import new_figure
from stable_coresets.fair.clustering import FairClustering
from stable_coresets.io import GroupedDataset

_MAX_POINTS = 4_000
_MAX_IN_LEGEND = 10


def fair_figure(read: GroupedDataset, result: FairClustering, objective: str) -> Figure:
    figure = new_figure(12, min(max(4.8, 1.5 + 0.25 * len(read.names)), 40))
    left, right = figure.subplots(1, 2)
    _draw_rows(left, read, result)
    _draw_shares(right, read.names, result)
    figure.suptitle(
        f"Fair k-{objective}: average cost {result.cost:.6g}, balance {result.balance:.3f}"
    )
    figure.legend(loc="outside lower center", ncols=7, frameon=False)
    return figure


def _draw_rows(axes: Axes, read: GroupedDataset, result: FairClustering) -> None:
    """On the two columns that vary most. With one column, the other axis is the cluster."""
    n, clusters = len(result.labels), np.arange(len(result.centers))
    rows = np.random.default_rng(0).permutation(n)[:_MAX_POINTS]
    points, centers, names = read.points[rows], result.centers, read.data.columns
    by_spread = np.argsort(-points.std(axis=0))
    x = by_spread[0]
    y = by_spread[1] if len(by_spread) > 1 else -1
    points = np.column_stack([points, result.labels[rows]])
    centers = np.column_stack([centers, clusters])
    colours = [f"C{j}" for j in result.labels[rows]]
    axes.scatter(points[:, x], points[:, y], s=7, c=colours, alpha=0.5, linewidths=0)
    axes.scatter(centers[:, x], centers[:, y], s=90, c="black", marker="X", label="centers")
    axes.set(xlabel=names[x][:40], ylabel=(*names, "cluster")[y][:40])
    axes.set_title(f"{len(rows):,} of {n:,} rows")
    axes.locator_params(axis="x", nbins=5)


def _draw_shares(axes: Axes, names: Sequence[str], result: FairClustering) -> None:
    shares, places, k = result.shares, np.arange(len(names)), len(result.centers)
    least, most = shares.lower / shares.population, shares.upper / shares.population
    axes.barh(places, most - least, left=least, height=0.7, color="0.88", label="allowed")
    axes.axvline(1, color="0.4", linewidth=0.8)
    for j in np.flatnonzero(result.sizes):
        ratios = result.counts[j] / result.sizes[j] / shares.population
        label = f"cluster {j}" if k <= _MAX_IN_LEGEND else None
        axes.plot(ratios, places + 0.6 * (j + 0.5) / k - 0.3, "o", color=f"C{j}", label=label)
    labels = [f"{name[:40]} ({p:.2%})" for name, p in zip(names, shares.population, strict=True)]
    axes.set_yticks(places, labels)
    axes.use_sticky_edges = False
    axes.invert_yaxis()
    axes.set(xlabel="share in the cluster ÷ share in the data", title="Shares of the groups")
