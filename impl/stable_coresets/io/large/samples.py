"""Rows drawn from a file or a byte stream, in the form in which they are stored."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.sample import Sample
from stable_coresets.io.coreset_file import (
    INDEX,
    WEIGHT,
    StoredCoreset,
    formatted,
    refuse_own_columns,
)
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.large.batches import Batch, Row, batch_of
from stable_coresets.io.large.streaming import scan, scan_stream
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.reading import blamed_on, open_source
from stable_coresets.sampling.reservoir import Reservoir

MAX_ROWS = 5_000_000
MAX_CELLS = 200_000_000


@dataclass(frozen=True)
class FileSample:
    """A coreset of the `n` points of a file. `data` says which columns and rows those were."""

    coreset: StoredCoreset
    data: Dataset
    n: int


def sample_file(
    source: Path | IO[bytes], size: int, seed: int, replace: bool, options: ReadOptions
) -> FileSample:
    """A uniform sample in one pass, with one part of the file in memory at a time."""
    reservoir: Reservoir[Row] = Reservoir(size, seed, replace)
    require_storable(size, 1)
    others: list[str] = []

    def visit(batch: Batch) -> None:
        refuse_own_columns(batch.data)
        require_storable(size, len(batch.data.columns) + len(batch.others))
        others[:] = batch.others
        reservoir.offer(batch.kept.size, batch.take, batch.data.weights)

    if isinstance(source, Path):
        data = scan(source, options, visit)
    else:
        data = scan_stream(source, options, visit)
    weights = np.full(size, reservoir.total_weight / size)
    return FileSample(stored(reservoir.rows(), weights, data, others), data, reservoir.n)


def choose_from_file(
    path: Path, options: ReadOptions, choose: Callable[[Dataset], Sample]
) -> FileSample:
    """The rows that `choose` picks from all the points, which must fit in memory."""
    with blamed_on(path), open_source(path, options) as source:
        batch = batch_of(source, options)
        refuse_own_columns(batch.data)
        chosen = choose(batch.data)
        require_storable(chosen.indices.size, len(batch.data.columns) + len(batch.others))
        coreset = stored(batch.take(chosen.indices), chosen.weights, batch.data, batch.others)
    return FileSample(coreset, batch.data, batch.kept.size)


def stored(
    rows: Sequence[Row], weights: Array, data: Dataset, others: Sequence[str]
) -> StoredCoreset:
    """Coordinates come first. A coreset that is sampled again loses its old index and weights."""
    kept = [k for k, name in enumerate(others) if name not in (INDEX, WEIGHT)]
    return StoredCoreset(
        indices=[row.number for row in rows],
        weights=weights,
        names=[*data.columns, *(others[k] for k in kept)],
        rows=([*formatted(row.point), *(row.others[k] for k in kept)] for row in rows),
        numeric=len(data.columns),
    )


def require_storable(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        raise InputError(
            f"a sample of {rows:,} rows is past the limit of {MAX_ROWS:,} rows "
            f"or {MAX_CELLS:,} cells in a coreset file"
        )
