"""Coresets of files whose points are words: rankings, strings, sets and a finite space's points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from stable_coresets.core.arrays import is_sparse
from stable_coresets.core.sample import Sample
from stable_coresets.io.coreset_file import StoredCoreset, formatted
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.formats.parts import is_matrix
from stable_coresets.io.large.samples import FileSample, require_storable
from stable_coresets.io.options import MetricOptions, ReadOptions
from stable_coresets.io.points.rankings import Ballots
from stable_coresets.io.spaces import MetricPoints, read_in_metric


def choose_in_metric(
    path: Path,
    metric: MetricOptions,
    options: ReadOptions,
    choose: Callable[[Dataset, Any], Sample],
) -> FileSample:
    """The rows that `choose` picks, given the points and their metric, in the file's own words."""
    read = read_in_metric(path, metric, options)
    data = read.data
    chosen = choose(data, read.metric)
    baskets = is_sparse(data.points) and (metric.baskets or not is_matrix(path))
    if metric.name == "jaccard" and baskets:
        names, rows = _baskets(chosen.points, data.columns)
    else:
        names = data.columns or ["point"]
        if isinstance(data, Ballots) and (metric.ranks or len(data.columns) != data.shape[1]):
            names = data.places
        require_storable(chosen.indices.size, len(names))
        points = chosen.points.toarray() if is_sparse(chosen.points) else chosen.points
        rows = [_cells(point, read, metric.name) for point in points]
    coreset = StoredCoreset(data.file_rows[chosen.indices].tolist(), chosen.weights, names, rows)
    return FileSample(coreset, data, data.points.shape[0])


def _cells(point: Any, read: MetricPoints, metric: str) -> list[str]:
    if metric == "jaccard":
        return formatted(point)
    if metric in ("tree", "matrix"):
        return [str(read.spell(point[0]))]
    return list(map(str, read.spell(point)))


def _baskets(points: Any, items: Sequence[str]) -> tuple[Sequence[str], list[list[str]]]:
    """A basket's items side by side, and empty cells up to the width of the largest."""
    width = max(int(np.diff(points.indptr).max()), 1)
    require_storable(points.shape[0], width)
    baskets = ([items[k] for k in row] for row in np.split(points.indices, points.indptr[1:-1]))
    rows = [basket + [""] * (width - len(basket)) for basket in baskets]
    return [f"item {k + 1}" for k in range(width)], rows
