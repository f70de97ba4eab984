"""Uniform sampling, the paper's construction of a stable coreset."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import (
    Array,
    as_numbers,
    as_table,
    as_weights,
    column_names,
    is_sparse,
    require_finite,
)
from stable_coresets.core.draws import Seed, draw, require_size
from stable_coresets.core.sample import Sample
from stable_coresets.sampling.reservoir import Reservoir

_ROWS_PER_BLOCK = 1024
_DRAWN = "the sample of the data"


def sample(
    P: Any,
    size: int,
    seed: Seed = 0,
    replace: bool = True,
    *,
    weights: Any = None,
) -> Sample:
    """Draw `size` rows uniformly, or in proportion to `weights`. Only those rows are read.

    P may be an iterator of rows, or of blocks of rows (2-D arrays or data frames). It is read once.
    """
    size = require_size(size)
    if isinstance(P, Iterator):
        if weights is not None:
            raise InputError("weights need an array, not an iterator")
        drawn = _from_stream(P, Reservoir(size, seed, replace))
    else:
        if column_names(P) is None and not isinstance(P, np.ndarray) and not is_sparse(P):
            P = as_numbers(P, "the data")
        drawn = sample_rows(P, size, seed, replace, weights)
    require_finite(as_table(drawn.points, "the data").matrix, _DRAWN, drawn.indices)
    return drawn


def sample_rows(P: Any, size: int, seed: Seed, replace: bool, weights: Any) -> Sample:
    """A sample of the points of any metric, which need not be numbers."""
    n = row_count(P)
    weights = as_weights(weights, n, "weights")
    indices = draw(n, size, seed, replace, weights)
    total = n if weights is None else weights.sum()
    return Sample(indices, rows_at(P, indices), np.full(size, total / size))


def row_count(P: Any) -> int:
    shape = P.shape if hasattr(P, "shape") else (len(P),)
    if len(shape) == 0 or shape[0] == 0:
        raise InputError(f"the data is empty: its shape is {shape}")
    return int(shape[0])


def rows_at(P: Any, indices: Array) -> Any:
    if isinstance(P, list | tuple):
        return [P[k] for k in indices]
    if is_sparse(P):
        return P.tocsr()[indices]
    if isinstance(P, np.ndarray):  # `take` is faster, but would copy an array of another layout.
        return P.take(indices, axis=0) if P.flags.c_contiguous else P[indices]
    return P.take(indices) if hasattr(P, "take") else P[indices]


def _from_stream(stream: Iterator[Any], reservoir: Reservoir[tuple[int, Array]]) -> Sample:
    layout = None
    for block in _blocks(stream):
        table = as_table(block, "the data")
        if is_sparse(table.matrix):
            raise InputError("the blocks of a stream must be dense")
        count, d = table.matrix.shape
        layout = layout or (d, table.names)
        if layout != (d, table.names):
            raise InputError(f"the stream's columns change at row {reservoir.n}")
        reservoir.offer(count, partial(_numbered, table.matrix, reservoir.n))
    indices, rows = zip(*reservoir.rows(), strict=True)
    points = np.array(rows)
    if len({row.dtype for row in rows}) > 1:
        points = as_numbers(np.array([list(row) for row in rows], dtype=object), "the data")
    return Sample(np.array(indices), points, np.full(len(rows), reservoir.n / len(rows)))


def _blocks(stream: Iterator[Any]) -> Iterator[Any]:
    """Rows are copied as they arrive, since a producer may use one buffer for them all."""
    for item in stream:
        if len(getattr(item, "shape", ())) != 2:
            yield [copy.copy(item), *map(copy.copy, islice(stream, _ROWS_PER_BLOCK - 1))]
        elif item.shape[0]:
            yield item


def _numbered(matrix: Array, start: int, chosen: Array) -> list[tuple[int, Array]]:
    return [(start + k, matrix[k].copy()) for k in chosen.tolist()]
