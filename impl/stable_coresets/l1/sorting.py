"""Each coordinate of a weighted set of points, dense or sparse, in ascending order."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from stable_coresets.core.arrays import LARGEST, Array, is_sparse, require_finite

_THREADED_FROM = 1 << 19
_CACHED_VALUES = 1 << 16
_TILE = 256


@dataclass(frozen=True)
class Block:
    """Row k of `values` is coordinate `columns[k]`, ascending. No `weights` means all are 1.

    The weights are exact. Some may be zero, but never all those of one value.
    """

    columns: Array
    values: Array
    weights: Array | None


def sorted_blocks(matrix: Any, weights: Array | None, label: str) -> list[Block]:
    """Sort each column, and group columns of equal length. Rows of weight zero are left out."""
    if weights is not None or is_sparse(matrix):
        require_finite(matrix, label)
    if weights is not None:
        if not weights.all():
            kept = np.flatnonzero(weights)
            matrix, weights = matrix[kept], weights[kept]
        if weights.min() == weights.max():
            weights = None
    if is_sparse(matrix):
        return _sparse_blocks(matrix, np.ones(matrix.shape[0]) if weights is None else weights)
    block = _dense_block(matrix, weights)
    # Sorting moves NaN and infinity to the ends, which saves a pass over the data.
    if not (np.abs(block.values[:, [0, -1]]) <= LARGEST).all():
        require_finite(matrix, label)
    return [block]


def in_slices(work: Callable[[slice], None], count: int, values_each: int) -> None:
    """Cover range(count) with slices that fit the cache, on every core if there is much to do."""
    step = max(1, _CACHED_VALUES // values_each)
    slices = [slice(start, start + step) for start in range(0, count, step)]
    if count * values_each < _THREADED_FROM:
        for part in slices:
            work(part)
        return
    with ThreadPoolExecutor(_cores()) as pool:
        list(pool.map(work, slices))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def transposed(matrix: Array) -> Array:
    """A copy in floats with a row for each column."""
    n, d = matrix.shape
    values = np.empty((d, n), np.result_type(matrix, float))

    def transpose(rows: slice) -> None:
        for first in range(0, d, _TILE):
            values[first : first + _TILE, rows] = matrix[rows, first : first + _TILE].T

    in_slices(transpose, n, min(d, _TILE))
    return values


def _dense_block(matrix: Array, weights: Array | None) -> Block:
    n, d = matrix.shape
    tiled = None if weights is None else np.tile(weights, (d, 1))
    block = Block(np.arange(d), transposed(matrix), tiled)
    if weights is not None or n < _THREADED_FROM:
        return _sort(block)
    _sort_long_rows(block.values)
    return block


def _sort_long_rows(values: Array) -> None:
    """Rows that would leave half the cores idle at the end are split at their medians first."""
    (count, length), cores = values.shape, _cores()
    spare = count % cores if 2 * (count % cores) <= cores else 0
    half, split = length // 2, values[:spare]
    in_slices(lambda part: split[part].partition(half), spare, length)
    runs = [*values[spare:], *split[:, :half], *split[:, half:]]
    in_slices(lambda part: runs[part.start].sort(), len(runs), length)


def _sort(block: Block) -> Block:
    values, weights = block.values, block.weights

    def sort(part: slice) -> None:
        if weights is None:
            values[part].sort()
            return
        order = values[part].argsort()
        values[part] = np.take_along_axis(values[part], order, 1)
        weights[part] = np.take_along_axis(weights[part], order, 1)

    in_slices(sort, *values.shape)
    return block


def _sparse_blocks(matrix: Any, weights: Array) -> list[Block]:
    """A column is its stored values and a zero that weighs as much as the other rows."""
    stored = np.diff(matrix.indptr)
    pattern = type(matrix)((np.ones(matrix.nnz), matrix.indices, matrix.indptr), matrix.shape)
    zeros = np.array([part.sum() - pattern.T @ part for part in summable_parts(weights)]).T
    del pattern
    # Columns within a fifth of each other's length share a block, and are padded to it.
    size_class = np.ceil(4 * np.log2(stored + 1))
    blocks = []
    for size in np.unique(size_class):
        columns = np.flatnonzero(size_class == size)
        part, longest = matrix[:, columns], stored[columns].max()
        shape = (len(columns), longest + zeros.shape[1])
        values, masses = np.zeros(shape, np.result_type(matrix.dtype, float)), np.zeros(shape)
        filled = np.arange(shape[1]) < stored[columns, None]
        values[filled], masses[filled] = part.data, weights[part.indices]
        masses[:, longest:] = zeros[columns]
        full = stored[columns] == matrix.shape[0]
        values[full, matrix.shape[0] :] = values[full, :1]
        blocks.append(_sort(Block(columns, values, masses)))
    return blocks


def summable_parts(weights: Array) -> Iterator[Array]:
    """Non-negative vectors that add up to `weights`, each short enough to sum exactly."""
    bits = 52 - len(weights).bit_length()
    while weights.any():
        unit = max(math.ldexp(1.0, math.frexp(weights.max())[1] - bits), math.ulp(0.0))
        head = np.floor(weights / unit) * unit
        yield head
        weights = weights - head
